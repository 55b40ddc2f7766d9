// What the Compare and Report tabs share: an earlier revision of the design, and a theme.
// Neither is part of the design, so neither is in its link.

import { Refusal, upload } from "./api.js";
import { capital } from "./format.js";
import { Action, FileButton } from "./parts.js";
import { html, useLayoutEffect, useState } from "./preact.js";
import { presets } from "./presets.js";

const MOST_FILE_BYTES = 700_000; // in base64 it must fit in one request

let kept = {};
const listeners = new Set();

function keep(changes) {
  kept = { ...kept, ...changes };
  listeners.forEach((listener) => listener(kept));
}

/** Gives `earlier`, a game, and `theme`, whose `content` is what the API takes. */
export function useKept() {
  const [, redraw] = useState();
  useLayoutEffect(() => {
    listeners.add(redraw);
    return () => listeners.delete(redraw);
  }, []);
  return kept;
}

/** `attempt(work)` does it, and `fault` shows why it was refused. */
function useAttempt() {
  const [problem, setProblem] = useState(null);
  const attempt = async (work) => {
    try {
      setProblem(null);
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setProblem(capital(error.message));
    }
  };
  return { attempt, fault: html`<p class="fault" role="alert">${problem}</p>` };
}

/** `game` is the design as the server spells it, if it has no mistake. */
export function Earlier({ id, game }) {
  const { earlier } = useKept();
  const { attempt, fault } = useAttempt();
  const choose = (find) => attempt(async () => keep({ earlier: await find() }));
  return html`<div class="picker">
    <button type="button" id="${id}-now" disabled=${!game} onClick=${() => choose(() => game)}>The design as it is now</button>
    <${FileButton} id="${id}-file" label="Open an earlier game file" use=${(file) => choose(async () => (await upload("import/game", file)).game)}>A file…<//>
    <select id="${id}-preset" aria-label="A preset as the earlier revision" value=""
      onChange=${({ target }) => choose(() => presets.find((one) => one.id === target.value).game)}>
      <option value="" disabled>A preset…</option>
      ${presets.map((one) => html`<option value=${one.id}>${one.name}</option>`)}
    </select>
    ${earlier && html`<span id="${id}-name" class="hint">Since ${earlier.name} · <${Action} onClick=${() => choose(() => undefined)}>Forget it<//></span>`}
  </div>${fault}`;
}

async function base64(file) {
  if (file.size > MOST_FILE_BYTES) throw new Refusal({ error: `${file.name} is larger than this page's limit of ${MOST_FILE_BYTES / 1000} kB; save it smaller.` });
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}

/** A page cannot follow a theme's path to its logo, so the two files are chosen one by one. */
export function ThemePicker({ id }) {
  const { theme } = useKept();
  const { attempt, fault } = useAttempt();
  const add = (part) => (file) => attempt(async () => {
    const content = { ...theme?.content, [part]: await base64(file) };
    keep({ theme: { id: Date.now(), names: { ...theme?.names, [part]: file.name }, content } });
  });
  return html`<div class="picker">
    <${FileButton} id=${id} label="Open a theme file" use=${add("file")}>Theme file…<//>
    ${theme && html`<${FileButton} id="${id}-logo" label="Open the theme's logo" use=${add("logo")}>Its logo…<//>`}
    <span class="hint">${theme
      ? html`${Object.values(theme.names).join(", ")} · <${Action} onClick=${() => keep({ theme: undefined })}>No theme<//>`
      : "For a casino's logo, colours and contact line"}</span>
  </div>${fault}`;
}
