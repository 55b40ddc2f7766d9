// Building the page. Text only ever enters it as text nodes, so a game's name stays text.

import { capital } from "./format.js";

export const $ = (selector) => document.querySelector(selector);

/** h("td.figure", {title: "…", onclick}, "text", child). Whatever is null or false is left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (present(value)) node.setAttribute(name, value === true ? "" : value);
  }
  return put(node, content);
}

const present = (value) => value !== null && value !== undefined && value !== false;

export function put(node, ...content) {
  node.replaceChildren(...content.flat(Infinity).filter(present));
  return node;
}

/** Like `put`, but the focus stays on the control with the same id. */
export function redraw(node, ...content) {
  const focused = document.activeElement;
  const fresh = h("div", content);
  const twin = focused.id ? fresh.querySelector(`#${CSS.escape(focused.id)}`) : null;
  if (twin?.matches("select") && node.contains(focused)) return graft(node, fresh, focused, twin);
  put(node, [...fresh.childNodes]);
  if (twin) twin.focus({ preventScroll: true });
}

/** Put `fresh`'s content in `node` without moving the list `kept`, which takes its `twin`'s place.
 *  A list that was replaced would forget the letters typed into it so far. */
function graft(node, fresh, kept, twin) {
  if (node === kept) {
    if (kept.textContent !== twin.textContent) put(kept, [...twin.cloneNode(true).childNodes]);
    Object.assign(kept, { value: twin.value, onchange: twin.onchange });
    return;
  }
  const [old, wanted] = [[...node.childNodes], [...fresh.childNodes]];
  const [holder, place] = [old.find((child) => child.contains(kept)), wanted.findIndex((child) => child.contains(twin))];
  for (const child of old) if (child !== holder) child.remove();
  holder.before(...wanted.slice(0, place));
  holder.after(...wanted.slice(place + 1));
  graft(holder, wanted[place], kept, twin);
}

export function options(choices, chosen) {
  return choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
}

/** The first `words` columns hold words and the rest figures. A row is its cells, or a <tr>.
 *  On a phone, each row of a "stacking" table becomes a block of labelled figures. */
export function table(headings, rows, words = 1, kind = null) {
  const row = (cells, tag) => h("tr", cells.map((cell, n) => h(n < words ? tag : `${tag}.figure`, cell)));
  const body = rows.map((cells) => (Array.isArray(cells) ? row(cells, "td") : cells));
  if (kind) for (const { cells } of body) [...cells].forEach((cell, n) => (cell.dataset.label = headings[n]));
  return h("div.scroll", h("table", { class: kind }, h("thead", row(headings, "th")), h("tbody", body)));
}

/** A table whose text the server wrote. */
export function grid({ headings, rows, note }, words = 1, kind = null) {
  const row = ([first, ...rest]) => [capital(first), ...rest].map((text) => (first === "House edge" ? h("b", text) : text));
  return [table(headings, rows.map(row), words, kind), note && h("p.hint.note", note)];
}

export const action = (text, onclick) => h("button.link", { type: "button", onclick }, text);

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function figureList(figures) {
  return h("dl.figures", figures.map(({ label, value, note }) =>
    h("div", h("dt", label, " ", note && h("small", note)), h("dd", value))));
}

export function tiles(figures) {
  return figures.map(({ label, value, note }) => h("div", h("dt", label), h("dd", value), h("dd.note", note)));
}

/** Explain a fault beside its field, or clear the explanation. */
export function explain(note, field, message = "") {
  note.textContent = message;
  field?.setAttribute("aria-invalid", Boolean(message));
}

/** Mark the one of `inputs` that a refusal names, and say whether there was one. With no refusal,
 *  clear them all. An input's `name` is its field in the request. */
export function explainIn(note, inputs, { field = [], problem } = {}) {
  for (const input of inputs) explain(note, input);
  const atFault = inputs.find(({ name }) => field[0]?.startsWith(name));
  if (atFault) explain(note, atFault, capital(problem));
  return Boolean(atFault);
}

export function saveFile(name, blob) {
  const link = h("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Save the file that a job made. */
export function saveResult({ name, media_type, content }) {
  saveFile(name, new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))], { type: media_type }));
}

export function whenFileChosen(input, use) {
  input.onchange = () => {
    const [file] = input.files;
    input.value = ""; // so that the same file can be chosen again
    if (file) use(file);
  };
}
