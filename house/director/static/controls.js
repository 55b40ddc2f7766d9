// Buttons and dialogs that carry out actions.

import { byId, el, fill } from "./common.js";
import { call, newRequestId } from "./server.js";

/** The console sets `feed`, through which every answer reaches the page. An open dialog may set `onState`. */
export const live = { feed: null, onState: null };

let toastTimer;

export function toast(text, failed = false) {
  Object.assign(byId("toast"), { textContent: text, hidden: false, className: failed ? "failed" : "" });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), failed ? 9000 : 3500);
}

export async function send(path, json) {
  const answer = await (await call(path, { json })).json();
  live.feed.accept(answer);
  const { lines } = answer.state.log[0];
  toast(summary(lines));
}

export const summary = (lines) => lines[0] + (lines.length > 1 ? ` (${lines.length - 1} more in the log)` : "");

export const act = (request, action, fields, override = "") =>
  send("/api/actions", { request, action, fields, override });

export const button = (label, onclick, kind = "") =>
  el(`button${kind && `.${kind}`}`, { type: "button", onclick }, label);

/** An action with nothing to ask. If the rules refuse it, a dialog offers the override. */
export async function actNow(request, action, fields, title) {
  try {
    await act(request, action, fields);
    return true;
  } catch (error) {
    if (error.mayOverride) dialog({ title, action, fields: () => fields, refusal: error });
    else toast(error.message, true);
    return false;
  }
}

export function actionButton(label, action, fields = {}, kind = "") {
  const request = newRequestId();
  return button(label, () => actNow(request, action, fields, label), kind);
}

export const field = (label, input) => el("label.field", el("span", label), input);
export const check = (label, input) => el("label.check", input, el("span", label));
export const hint = (text) => el("p.hint", text);
export const option = (value, label, selected = false) => el("option", { value, selected }, label);
export const checkbox = (checked = false) => el("input", { type: "checkbox", checked });
export const numberInput = (value, options = {}) =>
  el("input", { type: "number", min: 0, step: 1, required: true, value, ...options });

export function modal(title, ...content) {
  const box = el("dialog", { onclose: () => box.remove() }, el("h2", title), ...content);
  box.setAttribute("aria-label", title);
  document.querySelector("dialog[open]")?.close();
  live.onState = null;
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * A form for one action. `fields(submitter)` reads it; `submit(request)` replaces the action.
 * With `override` it asks for a reason at once, and otherwise only when the rules refuse.
 */
export function dialog({ title, body, confirm = "OK", others, action, fields, submit, override, refusal }) {
  const request = newRequestId();
  const problem = el("p.problem", { role: "alert" });
  const reason = el("input", { maxLength: 300, autocomplete: "off" });
  const reasonField = field("Reason for the override, for the log", reason);
  const ok = el("button.primary");
  let busy = false;

  function askReason(asked) {
    reasonField.hidden = !asked;
    reason.required = Boolean(asked);
    if (!asked) reason.value = "";
    fill(ok, asked && !override ? "Override" : confirm);
    ok.classList.toggle("danger", Boolean(asked && !override));
  }

  function refuse(error) {
    problem.textContent = error.message;
    if (error.mayOverride) askReason(true);
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await (submit ? submit(request) : act(request, action, fields(event.submitter), reason.value));
      box.close();
    } catch (error) {
      refuse(error);
    }
    busy = false;
  }

  function oninput(event) {
    if (event.target === reason) return;
    problem.textContent = "";
    askReason(override);
  }

  askReason(override);
  if (refusal) refuse(refusal);
  const buttons = el("div.buttons", ok, others, button("Cancel", () => box.close()));
  const box = modal(title, el("form", { onsubmit, oninput }, body, problem, reasonField, buttons));
  document.activeElement.select?.();
  return box;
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
