// The editor's paytables: by hand, by lines that name cards, and several of either as options.

import { handsFor, idOf, keysIn, slotOf } from "../draft.js";
import { handName } from "../format.js";
import { Select } from "../parts.js";
import { Fragment, html, useState } from "../preact.js";
import { ImportButton } from "./importer.js";
import { firstLine } from "./starters.js";

// How to speak of the tables that a wager may have beside its `pays`, where their labels will not do.
const EXTRAS = {
  pays_on_loss: { offer: "pays for a bad beat", title: "on a loss", headings: ["Beaten with", "Pays, to 1"], imports: true },
  envy: { headings: ["Envy, for a winner's", "Pays the others"] },
};
const COSTS = "What one more unit on this line takes off the house edge, with the strategy held";

const spoken = (line) => line.replaceAll("_", " ");
const bestFirst = (pays, hands) => Object.keys(pays).sort((a, b) => hands.indexOf(a) - hands.indexOf(b));

/** Worst first, without the line that any hand reaches. */
export const handChoices = (hands) => hands.slice(0, -1).reverse().map((line) => [spoken(line), handName(line)]);

/** Arrow keys change a closed list at once, so a hand is chosen first and added by the button. */
function AddHand({ form, path, title, unused, add }) {
  const [picked, pick] = useState();
  const hand = unused.includes(picked) ? picked : unused[0];
  return html`<div class="table-tools">
    <${Select} id=${idOf([...path, "add"])} aria-label="${title}: hand to add" value=${hand} choose=${pick}
      choices=${unused.map((line) => [line, handName(line)])} />
    ${form.button("Add", [...path, "new"], () => add(hand), `${title}: add the line`)}
  </div>`;
}

/** `optional`: the table goes with its last line. `floor`: lines that come with its first. */
function byHand(form, path, title, { hands, headings, optional, floor }) {
  const pays = form.at(path) ?? {};
  const lines = bestFirst(pays, hands);
  const row = (line) => {
    const at = [...path, line];
    const remove = () => form.change(optional && lines.length === 1 ? path : at, undefined, [...path, "add"]);
    return html`<${Fragment} key=${line}>
      <div class="pay">
        <label for=${idOf(at)}>${handName(line)}</label>
        ${form.input(at, { "aria-label": `${title}: ${handName(line)}` })}${form.note(at)}
        ${form.button("×", [...at, "remove"], remove, `${title}: remove ${handName(line)}`)}
      </div>
      ${form.fault(at)}
    <//>`;
  };
  const add = (line) => {
    const near = lines.find((other) => hands.indexOf(other) > hands.indexOf(line)) ?? lines.at(-1);
    form.change(path, { ...(lines.length ? pays : floor), [line]: pays[near] ?? 1 }, [...path, line]);
  };
  const unused = hands.filter((line) => !(line in pays));
  return html`
    ${lines.length > 0 && html`<div class="pay headings" aria-hidden="true">
      ${headings.map((text, n) => html`<span title=${n === 2 ? COSTS : null}>${text}</span>`)}
    </div>`}
    ${lines.map(row)}${form.fault(path)}
    ${unused.length > 0 && html`<${AddHand} form=${form} path=${path} title=${title} unused=${unused} add=${add} />`}`;
}

function byLine(form, path, title, hands) {
  const lines = form.at(path);
  const conditions = keysIn("side_bets[].lines[]").filter(({ type }) => type !== "pay");
  const row = (line, n) => {
    const at = [...path, n];
    const named = (part) => `${title}: line ${n + 1}: ${part}`;
    const condition = ({ name, type, label, labels }) => {
      const attributes = { "aria-label": named(label.toLowerCase()) };
      const choices = type === "hand" ? handChoices(hands) : Object.entries(labels);
      if (choices.length === 0) return form.input([...at, name], { placeholder: "Any", ...attributes });
      return form.select([...at, name], [["", "Any"], ...choices], attributes);
    };
    const raise = () => form.change(path, lines.toSpliced(n - 1, 2, line, lines[n - 1]), [...path, n - 1, n > 1 ? "up" : "pays"]);
    return html`<div class="line">
      <div class="cards">${conditions.map(condition)}</div>
      <div class="pay">
        <span class="hint">${n > 0 && form.button("↑", [...at, "up"], raise, named("move up"))}pays</span>
        ${form.input([...at, "pays"], { "aria-label": named("pays") })}${form.note(at)}
        ${form.button("×", [...at, "remove"], () => form.change(path, lines.toSpliced(n, 1), [...path, "new"]), named("remove"))}
      </div>
      ${conditions.map(({ name }) => form.fault([...at, name]))}${form.fault([...at, "pays"])}${form.fault(at)}
    </div>`;
  };
  const add = () => form.change(path, [...lines, { pays: 1 }], [...path, lines.length, conditions[0].name]);
  return html`
    <div class="cards headings" aria-hidden="true">
      ${conditions.map(({ type, label, help }) => html`<span title=${help}>${type === "hand" ? `${label} or better` : label}</span>`)}
    </div>
    ${lines.map(row)}${form.fault(path)}
    <p class="hint">The first line that matches is paid. Cards are ranges: AKs, JJ+, A2s-A5s, AsKs.</p>
    <div class="table-tools">${form.button("Add a line", [...path, "new"], add, `${title}: add a line`)}</div>`;
}

/** A wager with these tables, as [name, table] pairs, of which the one named `inPlay` is shown. */
function withTables({ pays, lines, options, in_play, ...wager }, tables, inPlay) {
  if (tables.length > 1) return { ...wager, options: Object.fromEntries(tables), in_play: inPlay };
  const [[, only]] = tables;
  return { ...wager, [Array.isArray(only) ? "lines" : "pays"]: only };
}

/** A name is a key of the draft, so one that is blank or taken stays here until it is mended. */
function OptionName({ id, title, names, inPlay, rename, children }) {
  const [typed, setTyped] = useState({});
  const text = typed.over === inPlay ? typed.text : inPlay;
  const isFree = (name) => name !== "" && (name === inPlay || !names.includes(name));
  const onInput = ({ target: { value } }) => {
    const name = value.trim();
    setTyped({ text: value, over: isFree(name) ? name : inPlay });
    if (isFree(name)) rename(name);
  };
  const free = isFree(text.trim());
  return html`
    <div class="field"><label for=${id}>Option in play</label><div class="with-button">
      <input id=${id} value=${text} onInput=${onInput} autocomplete="off" aria-label="${title}: option's name"
        aria-invalid=${!free} aria-describedby="${id}:taken ${id}:fault" />
      ${children}
    </div></div>
    <p id="${id}:taken" class="fault">${!free && "Give each option a name of its own."}</p>`;
}

function optionStrip(form, path, title, tables, inPlay) {
  const [at, names] = [[...path, "in_play"], tables.map(([name]) => name)];
  const pick = (name, n) => html`<button type="button" id=${idOf([...at, n])} aria-pressed=${name === inPlay}
    aria-label="${title}: option ${name}" onClick=${() => form.change(at, name)}>${name}</button>`;
  const rename = (name) => {
    const renamed = tables.map(([old, table]) => [old === inPlay ? name : old, table]);
    form.type(path, { ...form.at(path), options: Object.fromEntries(renamed), in_play: name }, at);
  };
  const others = tables.filter(([name]) => name !== inPlay);
  const remove = () => form.change(path, withTables(form.at(path), others, others[0][0]), [...path, "copy"]);
  return html`
    <div class="options" title="The option that is shown is the one in play">${names.map(pick)}</div>
    <${OptionName} id=${idOf(at)} title=${title} names=${names} inPlay=${inPlay} rename=${rename}>
      ${others.length > 0 && form.button("Remove", [...at, "remove"], remove, `${title}: remove option ${inPlay}`)}
    <//>
    ${form.fault(at)}${form.fault([...path, "options"])}`;
}

/** A wager's `pays`, `lines` or `options`, whichever it has. */
export function wagerTable(form, path, title) {
  const [wager, side] = [form.at(path) ?? {}, path[0] === "side_bets"];
  const place = [...path, ...slotOf(wager)];
  const [table, hands, inPlay] = [form.at(place), handsFor(form.draft, wager), wager.options ? place.at(-1) : "A"];
  const tables = Object.entries(wager.options ?? { A: table });
  const anyHand = hands.at(-1);
  const copy = () => {
    const name = [..."BCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => !wager.options?.[letter]);
    form.change(path, withTables(wager, [...tables, [name, table]], name));
  };
  const nameCards = () => {
    const lines = bestFirst(table, hands).map((line) => (line === anyHand ? { pays: table[line] } : { hand: spoken(line), pays: table[line] }));
    const named = withTables(wager, tables.map(([name, one]) => [name, name === inPlay ? lines : one]), inPlay);
    form.change(path, named, [...path, ...slotOf(named), 0, "hole"]);
  };
  const byHandAs = {
    hands,
    headings: ["Hand or better", wager.stake ? "Pays" : "Pays, to 1", "+1 costs"],
    optional: !side && !wager.options,
    floor: side ? {} : { [anyHand]: 1 }, // or a main wager's first line would make its other wins push
  };
  return html`<div class=${wager.stake ? "paytable money" : "paytable"} role="group" aria-label="${title} paytable">
    ${wager.options && optionStrip(form, path, title, tables, inPlay)}
    ${!table && !side && html`<p class="hint">Every win pays 1 to 1.</p>`}
    ${Array.isArray(table) ? byLine(form, place, title, hands) : byHand(form, place, title, byHandAs)}
    <div class="table-tools more">
      ${table && form.button("+ Option", [...path, "copy"], copy, `${title}: add an option`)}
      ${side && table && !Array.isArray(table) && form.button("Name cards", [...path, "name-cards"], nameCards, `${title}: name cards`)}
      <${ImportButton} form=${form} path=${[...path, "pays"]} title=${title} />
    </div>
  </div>`;
}

export function extraTable(form, { name, label }, path, wagerTitle) {
  const words = label.toLowerCase();
  const { offer = words, title = words, headings = [label, "Pays"], imports } = EXTRAS[name] ?? {};
  const wager = form.at(path.slice(0, -1)) ?? {};
  const [hands, named] = [handsFor(form.draft, wager), `${wagerTitle} ${title}`];
  if (!form.at(path)) {
    const start = firstLine(name, hands);
    const begin = () => form.change(path, start, [...path, ...Object.keys(start)]);
    return html`<div class="table-tools">${form.button(`Add ${offer}`, [...path, "start"], begin, `${wagerTitle}: add ${offer}`)}</div>`;
  }
  return html`<div class=${wager.stake ? "paytable money" : "paytable"} role="group" aria-label=${named}>
    ${byHand(form, path, named, { hands, headings, optional: true })}
    ${imports && html`<div class="table-tools more"><${ImportButton} form=${form} path=${path} title=${named} /></div>`}
  </div>`;
}
