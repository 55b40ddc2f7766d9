// The editor's layout. Its fields follow from the declarations of the game file's keys: a control
// is chosen by the key's type, and a type with none of its own is typed as text.

import { h } from "./dom.js";
import { HANDS, STREETS, holdsThree, keysIn } from "./draft.js";
import { idOf } from "./form.js";
import { capital, handName } from "./format.js";
import { paytable } from "./paytable.js";

const FIRST = ["ante", "blind"];

// Keys that mean nothing in some games are then not shown.
const APPLIES = {
  sets_point: holdsThree,
  if_unqualified: ({ dealer }) => dealer.qualifies !== "always",
};

// What a section or a list's item holds when it is added, so that it is legal at once.
const STARTERS = {
  blind: { if_unqualified: "play" },
  side_bets: { cards: "flop", pays: { flush: 25, two_pair: 10 } },
};

const CONTROLS = {
  paytable,
  text: (form, key, path) => form.field(key, path, form.input(path, { placeholder: key.required ? null : key.default || "None" })),
  prose: (form, key, path) => form.field(key, path, form.input(path, { tag: "textarea", rows: 4 })),
  choice(form, key, path) {
    const value = form.at(path) ?? key.default ?? (key.name === "sets_point" ? "flop" : null);
    return form.field(key, path, form.select(path, Object.keys(key.choices).map((word) => [word, capital(word)]), { value }));
  },
  hand(form, key, path) {
    const hands = HANDS.board.slice(0, -1).reverse().map((line) => [line.replaceAll("_", " "), handName(line)]);
    return form.field(key, path, form.select(path, [["always", "Always"], ...hands]));
  },
  flag(form, key, path) {
    const onchange = ({ target }) => form.change(path, target.checked);
    const box = h("input", { type: "checkbox", id: idOf(path), checked: Boolean(form.at(path) ?? key.default), onchange });
    return [h("label.check", { title: key.help }, box, key.label), form.fault(path)];
  },
  section: (form, key, path, title) => (key.name in STREETS ? decision(form, key, path) : fields(form, key.path, path, title)),
};

function fields(form, section, path, title, keys = keysIn(section)) {
  const late = ({ name, type }) => name === "if_unqualified" || type === "flag";
  return keys.filter(({ name }) => APPLIES[name]?.(form.draft) ?? true)
    .sort((a, b) => late(a) - late(b))
    .map((key) => (CONTROLS[key.name === "description" ? "prose" : key.type] ?? CONTROLS.text)(form, key, [...path, key.name], title));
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

const card = (title, actions, ...content) => h("section.card", h("div.card-head", h("h2", title), actions), content);

function sectionCard(form, { name, label }) {
  const optional = name in STARTERS;
  const toggle = (text, value) => form.button(text, [name, "toggle"], () => form.change([name], value), `${text} the ${label.toLowerCase()}`);
  if (optional && !form.at([name])) return card(label, toggle("Add", form.recall([name]) ?? structuredClone(STARTERS[name] ?? {})));
  return card(label, optional && toggle("Remove", undefined), fields(form, name, [name], label), form.fault([name]));
}

function listCards(form, { name: list, label }) {
  const [items, noun] = [form.at([list]) ?? [], label.replace(/s$/, "")];
  const add = () => {
    let number = items.length + 1;
    while (items.some(({ name }) => name === `${noun} ${number}`)) number++;
    form.change([list], [...items, { name: `${noun} ${number}`, ...structuredClone(STARTERS[list]) }], [list, items.length, "name"]);
  };
  return [
    items.map((item, n) => {
      const [path, title] = [[list, n], `${noun} ${n + 1}`];
      const remove = () => form.change([list], items.filter((other) => other !== item), [list, "new"]);
      return card(title, [form.note(path), form.button("Remove", [...path, "remove"], remove, `Remove ${title.toLowerCase()}`)],
        fields(form, `${list}[]`, path, title), form.fault(path));
    }),
    card(items.length ? `Another ${noun.toLowerCase()}` : noun,
      form.button("Add", [list, "new"], add, `Add a ${noun.toLowerCase()}`), form.fault([list])),
  ];
}

export function layOutEditor(form) {
  const keys = keysIn("").filter(({ name }) => name !== "format");
  const sections = keys.filter(({ type }) => type === "section").sort((a, b) => FIRST.includes(b.name) - FIRST.includes(a.name));
  const lists = keys.filter(({ type }) => type === "list");
  return h("div",
    sections.map((key) => sectionCard(form, key)),
    lists.map((key) => listCards(form, key)),
    card("The whole game", null, fields(form, "", [], "", keys.filter((key) => !sections.includes(key) && !lists.includes(key)))));
}
