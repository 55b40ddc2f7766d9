// The editor's cards. Their fields follow from the declarations of the game file's keys: a control
// is chosen by the key's type, and a type with none of its own is typed as text.

import { STREETS, dealerCards, handsFor, hasPoint, isBlank, keysIn } from "../draft.js";
import { Card } from "../parts.js";
import { Fragment, html } from "../preact.js";
import { extraTable, handChoices, wagerTable } from "./paytable.js";
import * as starters from "./starters.js";

const FIRST_CARDS = ["ante", "blind"];
const DRAWN_WITH_PAYS = ["lines", "options", "in_play"];
const AFTER_THE_PAYS = ["if_unqualified", "envy"];

// Keys that mean nothing in some games are then not shown.
const APPLIES = {
  sets_point: hasPoint,
  if_unqualified: ({ dealer }) => Boolean(dealer) && dealer.qualifies !== "always",
  calls: (_, dealer) => "calls" in dealer,
  uses: (draft, bet) => "uses" in bet || Math.max(draft.player.cards, dealerCards(draft) ?? 0) > 2,
  envy: (_, bet) => "envy" in bet || bet.meters?.length > 0,
};

// Each is called with the form, the key's declaration, its path, and the title of its card.
const CONTROLS = {
  text: (form, key, path) => form.field(key, path, form.input(path, { placeholder: key.required ? null : key.default || "None" })),
  prose: (form, key, path) => form.field(key, path, form.input(path, { as: "textarea", rows: 4 })),
  choice: (form, key, path) => form.field(key, path, form.select(path, Object.entries(key.labels), { value: form.at(path) ?? key.default })),
  flag: (form, key, path) => form.check(key, path),
  hand(form, key, path) {
    if (key.name === "qualifies") return qualifier(form, key, path);
    return form.field(key, path, form.select(path, [["", "None"], ...handChoices(handsFor(form.draft))]));
  },
  calls,
  paytable: (form, key, path, title) => (key.name === "pays" ? wagerTable(form, path.slice(0, -1), title) : extraTable(form, key, path, title)),
  section: (form, key, path, title) => (STREETS.includes(key) ? decision(form, key, path) : fields(form, keysIn(key.path), path, title)),
  list: rows,
};

function fields(form, keys, path, title) {
  const applies = ({ name }) => APPLIES[name]?.(form.draft, form.at(path)) ?? true;
  const place = ({ name, type }) => {
    if (type === "flag") return 2;
    return AFTER_THE_PAYS.includes(name) ? 1 : 0;
  };
  const control = (key) => (CONTROLS[key.type] ?? CONTROLS.text)(form, key, [...path, key.name], title);
  return keys.filter((key) => !DRAWN_WITH_PAYS.includes(key.name) && applies(key))
    .sort((a, b) => place(a) - place(b))
    .map((key) => html`<${Fragment} key=${key.name}>${control(key)}<//>`);
}

/** The dealer goes by a final hand or by hole cards, so one list sets `qualifies` or `calls`. */
function qualifier(form, key, path) {
  const ranges = ["dealer", "calls"];
  const choose = (word) => {
    if (word === "calls") form.changeAll([[path, undefined], [ranges, form.recall(ranges) ?? starters.CALLING_RANGE]]);
    else form.changeAll([[path, word], [ranges, undefined]]);
  };
  const choices = [["always", "Always"], ["calls", "By hole cards…"], ...handChoices(handsFor(form.draft))];
  return form.field(key, path, form.select(path, choices, { value: form.at(path) ?? "calls", choose }));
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
  const typed = STREETS.flatMap(({ name }) => form.at(["raises", name, "bet"]) ?? []).filter((size) => !isBlank(size));
  const sizes = [...new Set(typed.map((size) => String(size).trim()))];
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

/** One street: whether there is a decision at all, and its sizes. */
function decision(form, key, path) {
  const [present, bet, street] = [form.at(path), [...path, "bet"], key.label];
  const keys = keysIn(key.path);
  const ways = Object.entries(keys.find(({ name }) => name === "otherwise").labels);
  const kinds = [["", "No decision"], ...ways.map(([word, label]) => [word, `Bet or ${label.toLowerCase()}`])];
  const choose = (otherwise) => form.change(path, otherwise ? { bet: [1], ...form.recall(path), otherwise } : undefined);
  const addSize = () => form.change(bet, [...present.bet, ""], [...bet, present.bet.length]);
  return html`${form.field(key, path, form.select(path, kinds, { value: present?.otherwise, choose }))}
    ${present && html`
      <div class="field sizes"><span>Antes to bet</span><div>
        ${present.bet.map((_, n) => form.input([...bet, n], { faultAt: bet, "aria-label": `${street}: bet size ${n + 1}` }))}
        ${form.button("+ size", [...bet, "new"], addSize, `${street}: add a bet size`)}
      </div></div>
      ${form.fault(bet)}
      ${fields(form, keys.filter(({ name }) => name !== "bet" && name !== "otherwise"), path, street)}`}`;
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
    return html`<${Card} key=${name} title=${label} tools=${toggle("Add", form.recall([name]) ?? starters.SECTIONS[name] ?? {})} />`;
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
  const isFirst = ({ name }) => FIRST_CARDS.includes(name);
  return html`<div class="sections">
    ${form.fault([])}
    ${[...sections.filter(isFirst), ...sections.filter((key) => !isFirst(key))].map((key) => sectionCard(form, key))}
    ${sideBetCards(form)}
    <${Card} title="The whole game">${fields(form, others, [], "")}<//>
  </div>`;
}
