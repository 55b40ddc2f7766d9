// Buttons and dialogs that carry out actions.

import { createContext, html, useContext, useLayoutEffect, useMemo, useRef, useState } from "/web/vendor/preact.js";
import { newRequestId } from "./server.js";

/** The event's `state`, with `send(path, json)`, `toast(text, failed)` and `open(Dialog, props)`; `open()` closes. */
export const Desk = createContext();
export const useDesk = () => useContext(Desk);

export const summary = (lines) => (lines.length > 1 ? `${lines[0]} (${lines.length - 1} more in the log)` : lines[0]);

/** For an action with nothing to ask. If the rules refuse it, a dialog offers the override. */
export function useAction() {
  const { send, open, toast } = useDesk();
  return async (request, action, fields, title) => {
    try {
      await send("/api/actions", { request, action, fields });
      return true;
    } catch (error) {
      if (error.mayOverride) open(Dialog, { title, action, fields: () => fields, refusal: error });
      else toast(error.message, true);
      return false;
    }
  };
}

export const Button = (props) => html`<button type="button" ...${props} />`;

/** A second click repeats the first one's request, until the event has moved on. */
export function ActionButton({ action, fields = {}, label, ...props }) {
  const act = useAction();
  const request = useMemo(newRequestId, [useDesk().state, JSON.stringify(fields)]);
  return html`<${Button} onClick=${() => act(request, action, fields, label)} ...${props}>${label}<//>`;
}

export function DialogButton({ opens, about, ...props }) {
  const { open } = useDesk();
  return html`<${Button} onClick=${() => open(opens, about)} ...${props} />`;
}

export const Field = ({ label, children }) => html`<label class="field"><span>${label}</span>${children}</label>`;
export const TextField = ({ label, ...props }) => html`<${Field} label=${label}><input required ...${props} /><//>`;
export const NumberField = (props) => html`<${TextField} type="number" min="0" step="1" ...${props} />`;
export const Check = ({ label, ...props }) =>
  html`<label class="check"><input type="checkbox" ...${props} /><span>${label}</span></label>`;

export function Modal({ title, wide, children }) {
  const { open } = useDesk();
  const box = useRef();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    box.current.showModal();
    document.activeElement.select?.();
    return () => queueMicrotask(() => opener.focus({ preventScroll: true }));
  }, []);
  return html`<dialog ref=${box} class=${wide ? "wide" : ""} aria-label=${title} onCancel=${(event) => event.target === box.current && open()}>
    <h2>${title}</h2>
    ${children}
  </dialog>`;
}

/**
 * A form for one action. `fields(inputs, submitter)` reads it; `submit(request)` replaces the action.
 * With `override` it asks for a reason at once, and otherwise only when the rules refuse.
 */
export function Dialog({ title, wide, confirm = "OK", others, action, fields = () => ({}), submit, override, refusal, children }) {
  const { send, open } = useDesk();
  const request = useMemo(newRequestId, []);
  const busy = useRef(false);
  const [problem, setProblem] = useState(refusal);
  const overriding = problem?.mayOverride && !override;

  async function onSubmit(event) {
    event.preventDefault();
    if (busy.current) return;
    busy.current = true;
    const inputs = event.target.elements;
    try {
      if (submit) await submit(request);
      else await send("/api/actions", { request, action, fields: fields(inputs, event.submitter), override: inputs.reason?.value ?? "" });
      open();
    } catch (error) {
      // A lost answer must not take away the reason that has been typed.
      setProblem({ message: error.message, mayOverride: error.mayOverride || problem?.mayOverride });
    }
    busy.current = false;
  }

  function forgetProblem({ target }) {
    if (problem && target.name !== "reason") setProblem(null);
  }

  return html`<${Modal} title=${title} wide=${wide}>
    <form autocomplete="off" onSubmit=${onSubmit} onInput=${forgetProblem}>
      ${children}
      <p class="problem" role="alert">${problem?.message}</p>
      ${(override || overriding) && html`<${TextField} label="Reason for the override, for the log" name="reason" maxlength="300" />`}
      <div class="buttons">
        <button class=${overriding ? "primary danger" : "primary"}>${overriding ? "Override" : confirm}</button>
        ${others}
        <${Button} onClick=${() => open()}>Cancel<//>
      </div>
    </form>
  <//>`;
}

// The second click of a double click would land on whatever has taken the first one's place.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest("button")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
