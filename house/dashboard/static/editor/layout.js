// The editor's cards. Their fields follow from the declarations of the game file's keys: a control
// is chosen by the key's type, and a type with none of its own is typed as text.

import { hasHoldemBoard, rankingOf } from "../deal.js";
import { STREETS, keysIn } from "../draft.js";
import { Hands } from "../hands.js";
import { Card } from "../parts.js";
import { Fragment, html } from "../preact.js";
import { choicesOf, isShown } from "./applies.js";
import { handField } from "./hand.js";
import { extraTable, wagerTable } from "./paytable.js";
import * as starters from "./starters.js";
import { board, decision, sizesTyped } from "./streets.js";

const FIRST_CARDS = ["ante", "blind"];
const THE_DEAL = ["board", "ranking"];
const DRAWN_WITH_PAYS = ["lines", "options", "in_play"];
const AFTER_THE_PAYS = ["if_unqualified", "fold_loses", "envy"];
const ABSENT = { dealer: "None: the paytables decide" };
const PLACEHOLDERS = { name: "The usual", fold_loses: "All of it" };

// Each is called with the form, the key's declaration, its path, and the title of its card.
const CONTROLS = {
  text,
  prose: (form, key, path) => form.field(key, path, form.input(path, { as: "textarea", rows: 4 })),
  choice,
  flag: (form, key, path) => form.check(key, path),
  hand(form, key, path) {
    if (key.name === "qualifies") return qualifier(form, key, path);
    return handField(form, key, path, { hands: new Hands(form.draft), first: [["", "None"]] });
  },
  board,
  calls,
  paytable: (form, key, path, title) => (key.name === "pays" ? wagerTable(form, path.slice(0, -1), title) : extraTable(form, key, path, title)),
  section(form, key, path, title) {
    if (STREETS.includes(key)) return decision(form, key, path, (keys, street) => fields(form, keys, path, street));
    return fields(form, keysIn(key.path), path, title);
  },
  list: rows,
};

function fields(form, keys, path, title) {
  const place = ({ name, type, since }) => {
    if (type === "flag") return 2;
    const ownName = name === "name" && since > 1;
    return ownName || AFTER_THE_PAYS.includes(name) ? 1 : 0;
  };
  const control = (key) => (CONTROLS[key.type] ?? CONTROLS.text)(form, key, [...path, key.name], title);
  return keys.filter((key) => !DRAWN_WITH_PAYS.includes(key.name) && isShown(key, form.draft, form.at(path)))
    .sort((a, b) => place(a) - place(b))
    .map((key) => html`<${Fragment} key=${key.name}>${control(key)}<//>`);
}

function text(form, key, path) {
  const placeholder = (path.length > 1 && PLACEHOLDERS[key.name]) || key.default || "None";
  return form.field(key, path, form.input(path, { placeholder: key.required ? null : placeholder }));
}

/** What leaving a key out means, where that is a choice of its own. */
function leftOut(form, key, path) {
  if (key.path === "player.hand") return { 2: "Both cards", 3: "Set in a V" }[form.draft.player.cards];
  if (key.path !== "side_bets[].ranking") return undefined;
  return `The usual: ${rankingOf(form.draft, { ...form.at(path.slice(0, -1)), ranking: undefined })}`;
}

function choice(form, key, path) {
  const blank = leftOut(form, key, path);
  const implied = key.path === "player.hand" && !blank ? "any" : key.default;
  const value = form.at(path) ?? implied;
  const choices = choicesOf(key, form.draft, value);
  // Going back to a default gives the same draft as never having left it. Format 1 wrote its own out.
  const choose = (word) => form.change(path, word === "" || (key.since > 1 && word === String(key.default)) ? undefined : word);
  return form.field(key, path, form.select(path, blank ? [["", blank], ...choices] : choices, { value, choose }));
}

/** The dealer goes by a final hand or by hole cards, so one list sets `qualifies` or `calls`. */
function qualifier(form, key, path) {
  const ranges = ["dealer", "calls"];
  const choose = (word) => {
    if (word === "calls") form.changeAll([[path, undefined], [ranges, form.recall(ranges) ?? starters.CALLING_RANGE]]);
    else form.changeAll([[path, word], [ranges, undefined]]);
  };
  const first = [["always", "Always"], ["calls", hasHoldemBoard(form.draft) ? "By hole cards…" : "By the cards dealt…"]];
  return handField(form, key, path, { hands: new Hands(form.draft), first, value: form.at(path) ?? "calls", choose });
}

/** A range for each of `sizes`. A size that is new takes over the range of one that has gone, in
 *  order. If none has gone, it starts as a copy of the last. */
function rangesFor(sizes, ranges) {
  const spare = Object.keys(ranges).filter((size) => !sizes.includes(size)).map((size) => ranges[size]);
  return Object.fromEntries(sizes.map((size) => [size, ranges[size] ?? spare.shift() ?? Object.values(ranges).at(-1)]));
}

/** One range, or one for each size of raise. */
function calls(form, key, path) {
  const ranges = form.at(path);
  const sizes = sizesTyped(STREETS.flatMap(({ name }) => form.at(["raises", name, "bet"]) ?? []));
  const box = (label, at) => form.field({ ...key, label }, at, form.input(at, { as: "textarea", rows: 2 }));
  if (typeof ranges !== "object") {
    const split = () => form.change(path, Object.fromEntries(sizes.map((size) => [size, ranges])), [...path, sizes[0]]);
    return html`${box(key.label, path)}
      <div class="table-tools">${sizes.length > 1 && form.button("A range for each size", [...path, "split"], split)}</div>`;
  }
  return html`${Object.keys(ranges).map((size) => box(`Calls a raise of ${size} with`, [...path, size]))}${form.fault(path)}
    <div class="table-tools">
      ${sizes.length > 0 && form.button("Match the raise's sizes", [...path, "match"], () => form.change(path, rangesFor(sizes, ranges)))}
      ${form.button("One range for all", [...path, "join"], () => form.change(path, Object.values(ranges)[0] ?? "", path))}
    </div>`;
}

/** Add `item` to the list at `path`, under a name that no other item has. */
function addNamed(form, path, noun, item) {
  const items = form.at(path) ?? [];
  let number = items.length + 1;
  while (items.some(({ name }) => name === `${noun} ${number}`)) number++;
  form.change(path, [...items, { name: `${noun} ${number}`, ...item }], [...path, items.length, "name"]);
}

/** A list inside a card, such as a bet's meters: one row for each item. */
function rows(form, key, path, title) {
  const [items, keys, noun] = [form.at(path) ?? [], keysIn(`${key.path}[]`), key.label.replace(/s$/, "")];
  const small = noun.toLowerCase();
  const row = (_, n) => html`
    <div class="row">
      ${keys.map(({ name, label }) => form.input([...path, n, name], { "aria-label": `${title}: ${noun} ${n + 1}: ${label}` }))}
      ${form.button("×", [...path, n, "remove"], () => form.remove(path, n, [...path, "new"]), `${title}: remove ${small} ${n + 1}`)}
    </div>
    ${keys.map(({ name }) => form.fault([...path, n, name]))}${form.fault([...path, n])}`;
  const add = () => addNamed(form, path, noun, starters.ITEMS[key.name]);
  return html`<div class=${items.length ? "paytable" : null}>
    ${items.length > 0 && html`<div class="row headings" aria-hidden="true">
      ${keys.map(({ name, label, help }) => html`<span title=${help}>${name === "name" ? noun : label}</span>`)}<span />
    </div>`}
    ${items.map(row)}${form.fault(path)}
    <div class="table-tools">${form.button(`Add a ${small}`, [...path, "new"], add, `${title}: add a ${small}`)}</div>
  </div>`;
}

function sectionCard(form, { name, label, required, default: fallback }) {
  const optional = !required && !fallback;
  const toggle = (text, value) => form.button(text, [name, "toggle"], () => form.change([name], value), `${text} the ${label.toLowerCase()}`);
  if (optional && !form.at([name])) {
    return html`<${Card} key=${name} title=${label} tools=${toggle("Add", form.recall([name]) ?? starters.section(name, form.draft))} hint=${ABSENT[name]}>
      ${form.fault([name])}
    <//>`;
  }
  return html`<${Card} key=${name} title=${label} tools=${optional && toggle("Remove", undefined)}>
    ${fields(form, keysIn(name), [name], label)}${form.fault([name])}
  <//>`;
}

function sideBetCards(form) {
  const list = ["side_bets"];
  const bets = (form.at(list) ?? []).map((_, n) => {
    const [path, title] = [[...list, n], `Side bet ${n + 1}`];
    const remove = form.button("Remove", [...path, "remove"], () => form.remove(list, n, [...list, "new", 0]), `Remove side bet ${n + 1}`);
    return html`<${Card} title=${title} tools=${[form.note(path), remove]}>${fields(form, keysIn("side_bets[]"), path, title)}${form.fault(path)}<//>`;
  });
  const offer = ({ text, what, bet }, n) => form.button(`+ ${text}`, [...list, "new", n], () => addNamed(form, list, "Side bet", bet), `Add ${what}`);
  return html`${bets}<${Card} title=${bets.length ? "Another side bet" : "Side bets"}>
    <div class="table-tools">${starters.sideBets(form.draft).map(offer)}</div>${form.fault(list)}
  <//>`;
}

export function layOutEditor(form) {
  const keys = keysIn("").filter(({ name }) => name !== "format" && name !== "side_bets");
  const [sections, others] = [keys.filter(({ type }) => type === "section"), keys.filter(({ type }) => type !== "section")];
  const split = (all, names) => [true, false].map((is) => all.filter(({ name }) => names.includes(name) === is));
  const [[first, later], [dealt, general]] = [split(sections, FIRST_CARDS), split(others, THE_DEAL)];
  return html`<div class="sections">
    ${form.fault([])}
    ${first.map((key) => sectionCard(form, key))}
    <${Card} title="The deal">${fields(form, dealt, [], "")}<//>
    ${later.map((key) => sectionCard(form, key))}
    ${sideBetCards(form)}
    <${Card} title="The whole game">${fields(form, general, [], "")}<//>
  </div>`;
}
