// The small parts that every tab is built from. Text only ever enters the page as text.

import { capital } from "./format.js";
import { html } from "./preact.js";

export const Action = ({ onClick, children }) => html`<button type="button" class="link" onClick=${onClick}>${children}</button>`;

export const Tag = ({ kind = "", children }) => html`<span class="tag ${kind}">${children}</span>`;

/** Those past the first `most` are folded away. */
export function Warnings({ id, warnings, most = 3 }) {
  const items = [...new Set(warnings)].map((text) => html`<li>${text}</li>`);
  const more = items.length - most;
  return html`<div id=${id} class="warnings">
    <ul>${items.slice(0, most)}</ul>
    ${more > 0 && html`<details><summary>${more} more ${more > 1 ? "warnings" : "warning"}</summary><ul>${items.slice(most)}</ul></details>`}
  </div>`;
}

export function Card({ id, title, hint, tools, class: kind = "", children }) {
  return html`<section id=${id} class="card ${kind}">
    <div class="card-head"><h2>${title}</h2>${hint && html`<p class="hint">${hint}</p>`}${tools}</div>
    ${children}
  </section>`;
}

/** Enter in any of its fields presses its button. */
export function Controls({ onSubmit, children }) {
  const submit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return html`<form class="controls" novalidate onSubmit=${submit}>${children}</form>`;
}

/** `choices` are [value, text]. A value that they lack is listed too. */
export function Select({ choices, value, choose, ...attributes }) {
  const chosen = String(value ?? "");
  const known = choices.some(([one]) => String(one) === chosen);
  const listed = known ? choices : [[chosen, chosen || "Choose…"], ...choices];
  return html`<select ...${attributes} value=${chosen} onChange=${({ target }) => choose(target.value)}>
    ${listed.map(([one, text]) => html`<option key=${one} value=${one}>${text}</option>`)}
  </select>`;
}

export function Check({ id, checked, set, title, label, children }) {
  return html`<label class="check" title=${title}>
    <input type="checkbox" id=${id} aria-label=${label} checked=${checked} onChange=${({ target }) => set(target.checked)} />${children}
  </label>`;
}

export function FileButton({ id, label, use, children }) {
  const chosen = ({ target }) => {
    const [file] = target.files;
    target.value = ""; // so that the same file can be chosen again
    if (file) use(file);
  };
  return html`<label class="button">${children}<input type="file" id=${id} aria-label=${label} onChange=${chosen} /></label>`;
}

/** A typed field of a request. It explains the faults of `error` that are in its field, `name`. */
export function Setting({ id, name = id, label, value, set, placeholder, error }) {
  const problems = (error?.faults ?? []).filter(({ field }) => field[0] === name).map(({ problem }) => capital(problem));
  return html`<div class="setting">
    <label class="stack">${label}
      <input id=${id} value=${value} placeholder=${placeholder} autocomplete="off" onInput=${({ target }) => set(target.value)}
        aria-invalid=${problems.length > 0} aria-describedby="${id}:fault" />
    </label>
    <p id="${id}:fault" class="fault" role="alert">${problems.join(" ") || null}</p>
  </div>`;
}

export function Tiles({ id, figures, class: kind = "" }) {
  return html`<dl id=${id} class="tiles ${kind}">
    ${figures.map(({ label, value, note }) => html`<div><dt>${label}</dt><dd>${value}</dd><dd class="note">${note}</dd></div>`)}
  </dl>`;
}

const MOST_COLUMNS_ON_A_PHONE = 3;

/** A row is its cells, or {cells, kind}. A row of one cell heads those below it. The columns listed
 *  in `words` hold words, and the rest figures. On a phone, each row of a wide table becomes a block
 *  of labelled figures. */
export function Table({ headings, rows, words = [0], stacking = headings.length > MOST_COLUMNS_ON_A_PHONE }) {
  const kindOf = (column) => (words.includes(column) ? null : "figure");
  const row = (given) => {
    const { cells, kind } = Array.isArray(given) ? { cells: given } : given;
    if (cells.length === 1) return html`<tr class="group"><th colspan=${headings.length}>${cells[0]}</th></tr>`;
    return html`<tr class=${kind}>${cells.map((cell, n) => html`<td class=${kindOf(n)} data-label=${headings[n]}>${cell === "" ? null : cell}</td>`)}</tr>`;
  };
  return html`<div class="scroll"><table class=${stacking ? "stacking" : null}>
    <thead><tr>${headings.map((heading, n) => html`<th class=${kindOf(n)}>${heading}</th>`)}</tr></thead>
    <tbody>${rows.map(row)}</tbody>
  </table></div>`;
}
