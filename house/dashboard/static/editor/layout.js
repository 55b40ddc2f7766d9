// The editor's cards. Their fields follow from the declarations of the game file's keys: a control
// is chosen by the key's type, and a type with none of its own is typed as text.

import { h } from "../dom.js";
import { STREETS, holdsThree, keysIn } from "../draft.js";
import { idOf } from "./form.js";
import { extraTable, handChoices, wagerTable } from "./paytable.js";

const FIRST = ["ante", "blind"];

// Keys that mean nothing in some games are then not shown.
const APPLIES = {
  sets_point: holdsThree,
  if_unqualified: ({ dealer }) => dealer.qualifies !== "always",
  calls: ({ dealer }) => "calls" in dealer,
  uses: (draft, bet) => "uses" in bet || holdsThree(draft) || draft.dealer.hand !== "two-cards",
  envy: (_, bet) => "envy" in bet || bet.meters?.length > 0,
};
const DRAWN_WITH_PAYS = ["lines", "options", "in_play"];

// What a section or a list's item may hold when it is added, so that it is legal at once.
const BLIND = { if_unqualified: "play" };
const METER = { seed: 10000, contribution: "20%" };
const SIDE_BETS = [
  ["On hands", "a side bet", { cards: "flop", pays: { flush: 25, two_pair: 10 } }],
  ["On named cards", "a side bet on named cards", { cards: "hole", lines: [{ hole: "AKs", pays: 25 }, { hole: "22+", pays: 10 }] }],
  ["Progressive", "a progressive", {
    cards: "flop", stake: 1, meters: [{ name: "Jackpot", ...METER }],
    pays: { royal_flush: "100% of Jackpot", straight_flush: "10% of Jackpot", four_of_a_kind: "$300", full_house: "$50" },
  }],
];

const CONTROLS = {
  text: (form, key, path) => form.field(key, path, form.input(path, { placeholder: key.required ? null : key.default || "None" })),
  prose: (form, key, path) => form.field(key, path, form.input(path, { tag: "textarea", rows: 4 })),
  choice(form, key, path) {
    const value = form.at(path) ?? key.default ?? (key.name === "sets_point" ? "flop" : null);
    return form.field(key, path, form.select(path, Object.entries(key.labels), { value }));
  },
  flag(form, key, path) {
    const onchange = ({ target }) => form.change(path, target.checked);
    const box = h("input", { type: "checkbox", id: idOf(path), checked: Boolean(form.at(path) ?? key.default), onchange });
    return [h("label.check", { title: key.help }, box, key.label), form.fault(path)];
  },
  hand: (form, key, path) => (key.name === "qualifies" ? qualifier(form, key, path)
    : form.field(key, path, form.select(path, [["", "None"], ...handChoices()]))),
  calls,
  paytable: (form, key, path, title) => (key.name === "pays" ? wagerTable(form, path.slice(0, -1), title) : extraTable(form, key, path, title)),
  section: (form, key, path, title) => (key.name in STREETS ? decision(form, key, path) : fields(form, key.path, path, title)),
  list: rows,
};

function fields(form, section, path, title, keys = keysIn(section)) {
  const place = ({ name, type }) => (name === "if_unqualified" || name === "envy" ? 1 : type === "flag" ? 2 : 0);
  return keys.filter(({ name }) => !DRAWN_WITH_PAYS.includes(name) && (APPLIES[name]?.(form.draft, form.at(path)) ?? true))
    .sort((a, b) => place(a) - place(b))
    .map((key) => (CONTROLS[key.type] ?? CONTROLS.text)(form, key, [...path, key.name], title));
}

/** The dealer goes by a final hand or by hole cards, so one list sets `qualifies` or `calls`. */
function qualifier(form, key, path) {
  const ranges = ["dealer", "calls"];
  const choose = (word) => {
    form.set(ranges, word === "calls" ? form.recall(ranges) ?? "22+, A2+" : undefined);
    form.change(path, word === "calls" ? undefined : word);
  };
  const choices = [["always", "Always"], ["calls", "By hole cards…"], ...handChoices()];
  return form.field(key, path, form.select(path, choices, { value: form.at(path) ?? "calls", choose }));
}

/** One range, or one for each size of raise. */
function calls(form, key, path) {
  const ranges = form.at(path);
  const bySize = typeof ranges === "object";
  const first = bySize ? Object.values(ranges)[0] : ranges;
  const sizes = () => Object.keys(STREETS).flatMap((street) => form.at(["raises", street, "bet"]) ?? []).filter(Boolean);
  const split = () => form.change(path, Object.fromEntries(sizes().map((size) => [size, (bySize && ranges[size]) || first])));
  const box = (label, at) => form.field({ ...key, label }, at, form.input(at, { tag: "textarea", rows: 2 }));
  return [
    bySize ? [Object.keys(ranges).map((size) => box(`Calls a raise of ${size} with`, [...path, size])), form.fault(path)] : box(key.label, path),
    h("div.table-tools",
      (bySize || sizes().length > 1) && form.button(bySize ? "Match the raise's sizes" : "A range for each size", [...path, "split"], split),
      bySize && form.button("One range for all", [...path, "join"], () => form.change(path, first, path))),
  ];
}

/** One street: whether there is a decision at all, and its sizes. */
function decision(form, key, path) {
  const [present, bet, street] = [form.at(path), [...path, "bet"], key.label];
  const kinds = [["", "No decision"], ["fold", "Bet or fold"], ["check", "Bet or check"]];
  const choose = (otherwise) => form.change(path, otherwise ? { bet: [1], ...form.recall(path), otherwise } : undefined);
  const addSize = () => form.change([...bet, present.bet.length], "", [...bet, present.bet.length]);
  const others = keysIn(key.path).filter(({ name }) => name !== "bet" && name !== "otherwise");
  return [
    form.field(key, path, form.select(path, kinds, { value: present?.otherwise ?? "", choose })),
    present && [
      h("div.field.sizes", h("span", "Antes to bet"), h("div",
        present.bet.map((_, n) => form.input([...bet, n], { faultAt: bet, "aria-label": `${street}: bet size ${n + 1}` })),
        form.button("+ size", [...bet, "new"], addSize, `${street}: add a bet size`))),
      form.fault(bet),
      fields(form, key.path, path, street, others),
    ],
  ];
}

/** Add `item` to the list at `path`, under a name that no other item has. */
function addNamed(form, path, noun, item) {
  const items = form.at(path) ?? [];
  let number = items.length + 1;
  while (items.some(({ name }) => name === `${noun} ${number}`)) number++;
  form.change(path, [...items, { name: `${noun} ${number}`, ...structuredClone(item) }], [...path, items.length, "name"]);
}

/** A list inside a card, such as a bet's meters: one row for each item. */
function rows(form, key, path, title) {
  const [items, keys, noun] = [form.at(path) ?? [], keysIn(`${key.path}[]`), key.label.replace(/s$/, "")];
  const row = (_, n) => [
    h("div.row",
      keys.map(({ name, label }) => form.input([...path, n, name], { "aria-label": `${title}: ${noun} ${n + 1}: ${label}` })),
      form.button("×", [...path, n, "remove"], () => form.remove(path, n, [...path, "new"]), `${title}: remove ${noun.toLowerCase()} ${n + 1}`)),
    keys.map(({ name }) => form.fault([...path, n, name])),
  ];
  const add = () => addNamed(form, path, noun, key.name === "meters" ? METER : {});
  return h(items.length ? "div.paytable" : "div",
    items.length > 0 && h("div.row.headings", { "aria-hidden": "true" }, keys.map(({ name, label, help }) => h("span", { title: help }, name === "name" ? noun : label)), h("span")),
    items.map(row),
    form.fault(path),
    h("div.table-tools", form.button(`Add a ${noun.toLowerCase()}`, [...path, "new"], add, `${title}: add a ${noun.toLowerCase()}`)));
}

const card = (title, actions, ...content) => h("section.card", h("div.card-head", h("h2", title), actions), content);

function sectionCard(form, { name, label, required, default: fallback }) {
  const optional = !required && !fallback;
  const toggle = (text, value) => form.button(text, [name, "toggle"], () => form.change([name], value), `${text} the ${label.toLowerCase()}`);
  if (optional && !form.at([name])) return card(label, toggle("Add", form.recall([name]) ?? (name === "blind" ? { ...BLIND } : {})));
  return card(label, optional && toggle("Remove", undefined), fields(form, name, [name], label), form.fault([name]));
}

function sideBetCards(form) {
  const list = ["side_bets"];
  const bets = (form.at(list) ?? []).map((_, n) => {
    const [path, title] = [[...list, n], `Side bet ${n + 1}`];
    const remove = form.button("Remove", [...path, "remove"], () => form.remove(list, n, [...list, "new", 0]), `Remove side bet ${n + 1}`);
    return card(title, [form.note(path), remove], fields(form, "side_bets[]", path, title), form.fault(path));
  });
  const starters = SIDE_BETS.map(([text, what, bet], n) =>
    form.button(`+ ${text}`, [...list, "new", n], () => addNamed(form, list, "Side bet", bet), `Add ${what}`));
  return [bets, card(bets.length ? "Another side bet" : "Side bets", null, h("div.table-tools", starters), form.fault(list))];
}

export function layOutEditor(form) {
  const keys = keysIn("").filter(({ name }) => name !== "format" && name !== "side_bets");
  const sections = keys.filter(({ type }) => type === "section").sort((a, b) => FIRST.includes(b.name) - FIRST.includes(a.name));
  return h("div",
    sections.map((key) => sectionCard(form, key)),
    sideBetCards(form),
    card("The whole game", null, fields(form, "", [], "", keys.filter((key) => !sections.includes(key)))));
}
