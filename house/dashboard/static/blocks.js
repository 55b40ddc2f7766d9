// The tables and sentences that the server writes for every screen, drawn for the page.

import { capital } from "./format.js";
import { Table } from "./parts.js";
import { html } from "./preact.js";

const title = (text) => text && html`<h3>${text}</h3>`;
const note = (text) => text && html`<p class="hint note">${text}</p>`;

function table({ headings, rows, text_columns, total }) {
  const row = ([first, ...rest], n) => ({ cells: [capital(first.trim()), ...rest], kind: total && n === rows.length - 1 ? "total" : null });
  return rows.length > 0 && html`<${Table} headings=${headings} rows=${rows.map(row)} words=${text_columns} />`;
}

function steps({ items, numbered }) {
  return html`<${numbered ? "ol" : "ul"} class="steps">${items.map((item) => html`<li>${item}</li>`)}<//>`;
}

const paint = ({ fill, stroke }) => ({ fill: fill ?? "none", stroke: stroke ?? "none", "stroke-width": 0.7 });

const MARKS = {
  Box: (box) => html`<rect x=${box.x} y=${box.y} width=${box.width} height=${box.height} rx=${box.radius} ...${paint(box)} />`,
  Trace: (trace) => html`<polyline points=${trace.points.join(" ")} ...${paint(trace)} />`,
  Caption: ({ x, y, text, size, colour, anchor, bold }) => html`<text x=${x} y=${y} font-size=${size} fill=${colour}
    text-anchor=${anchor} font-weight=${bold ? 650 : null}>${text}</text>`,
};

function drawing({ label, width, height, marks }) {
  return html`<div class="scroll"><svg class="drawing" viewBox="0 0 ${width} ${height}" role="img" aria-label=${label}>
    ${marks.map((mark) => MARKS[mark.kind](mark))}
  </svg></div>`;
}

const KINDS = {
  text: ({ text }) => note(text),
  heading: ({ text }) => title(text),
  callout: ({ text }) => html`<p><b>${text}</b></p>`,
  steps: (block) => html`${title(block.title)}${note(block.lead)}${steps(block)}`,
  table: (block) => html`${title(block.title)}${table(block)}${note(block.note)}`,
  listing: ({ lines }) => html`<pre>${lines.join("\n")}</pre>`,
  drawing,
  panels: ({ panels }) => html`<div class="pair">${panels.map((blocks) => html`<${Blocks} blocks=${blocks} />`)}</div>`,
};

/** `blocks` are as `house.present.json_form` gives them. */
export function Blocks({ id, blocks = [] }) {
  return html`<div id=${id} class="blocks">${blocks.map((block) => KINDS[block.kind](block))}</div>`;
}
