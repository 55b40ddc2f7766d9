// The editor's paytables: by hand, by lines that name cards, and several of either as options.

import { explain, h, options } from "../dom.js";
import { HANDS, slotOf } from "../draft.js";
import { handName } from "../format.js";
import { idOf } from "./form.js";
import { importPaytable } from "./importer.js";

// The tables that a wager may have beside its `pays`.
const EXTRAS = {
  pays_on_loss: { offer: "pays for a bad beat", title: "on a loss", headings: ["Beaten with", "Pays, to 1"], start: { straight_flush: 1 } },
  envy: { offer: "envy", title: "envy", headings: ["Envy, for a winner's", "Pays the others"], start: { royal_flush: "$1000" } },
};
const COSTS = "What one more unit on this line takes off the house edge, with the strategy held";

const spoken = (line) => line.replaceAll("_", " ");
export const handChoices = (order = HANDS.board) => order.slice(0, -1).reverse().map((line) => [spoken(line), handName(line)]);

/** The hands that a wager's table may have, best first. */
function handsFor({ draft }, { cards, paid_on } = {}) {
  const dealt = paid_on !== "dealer" ? draft.player.cards : draft.dealer.hand === "two-cards" ? 2 : 3;
  return cards === "hole" ? HANDS.hole[dealt] : HANDS.board;
}

const bestFirst = (pays, order) => Object.keys(pays).sort((a, b) => order.indexOf(a) - order.indexOf(b));

/** `optional`: the table goes with its last line. `floor`: lines that come with its first. */
function byHand(form, path, title, { order, headings, optional, floor }) {
  const pays = form.at(path) ?? {};
  const lines = bestFirst(pays, order);
  const rows = lines.map((line) => {
    const at = [...path, line];
    const remove = () => form.change(optional && lines.length === 1 ? path : at, undefined, [...path, "add"]);
    return [
      h("div.pay",
        h("label", { for: idOf(at) }, handName(line)),
        form.input(at, { "aria-label": `${title}: ${handName(line)}` }),
        form.note(at),
        form.button("×", [...at, "remove"], remove, `${title}: remove ${handName(line)}`)),
      form.fault(at),
    ];
  });
  const unused = order.filter((line) => !(line in pays)).map((line) => [line, handName(line)]);
  // Arrow keys change a closed list at once, so a hand is chosen first and added by the button.
  const hand = h("select", { id: idOf([...path, "add"]), "aria-label": `${title}: hand to add` }, options(unused));
  const add = () => {
    const line = document.getElementById(hand.id).value;
    const near = lines.find((other) => order.indexOf(other) > order.indexOf(line)) ?? lines.at(-1);
    form.change(path, { ...(lines.length ? pays : floor), [line]: pays[near] ?? 1 }, [...path, line]);
  };
  return [
    lines.length > 0 && h("div.pay.headings", { "aria-hidden": "true" }, headings.map((text) => h("span", { title: text === "+1 costs" && COSTS }, text))),
    rows,
    form.fault(path),
    unused.length > 0 && h("div.table-tools", hand, form.button("Add", [...path, "new"], add, `${title}: add the line`)),
  ];
}

function byLine(form, path, title, order) {
  const lines = form.at(path);
  const row = (line, n) => {
    const [at, named] = [[...path, n], (part) => `${title}: line ${n + 1}: ${part}`];
    const range = (whose, label) => form.input([...at, whose], { placeholder: "Any", "aria-label": named(label) });
    const raise = () => form.change(path, lines.toSpliced(n - 1, 2, line, lines[n - 1]), [...path, n - 1, n > 1 ? "up" : "pays"]);
    return h("div.line",
      h("div.cards", range("hole", "player's cards"), range("dealer", "dealer's cards"),
        form.select([...at, "hand"], [["", "Any"], ...handChoices(order)], { "aria-label": named("hand") })),
      h("div.pay",
        h("span.hint", n > 0 && form.button("↑", [...at, "up"], raise, named("move up")), "pays"),
        form.input([...at, "pays"], { "aria-label": named("pays") }),
        form.note(at),
        form.button("×", [...at, "remove"], () => form.change(path, lines.toSpliced(n, 1), [...path, "new"]), named("remove"))),
      ["hole", "dealer", "hand", "pays"].map((part) => form.fault([...at, part])),
      form.fault(at));
  };
  const add = () => form.change([...path, lines.length], { pays: 1 }, [...path, lines.length, "hole"]);
  return [
    h("div.cards.headings", { "aria-hidden": "true" }, h("span", "Player's cards"), h("span", "Dealer's"), h("span", "Hand or better")),
    lines.map(row),
    form.fault(path),
    h("p.hint", "The first line that matches is paid. Cards are ranges: AKs, JJ+, A2s-A5s, AsKs."),
    h("div.table-tools", form.button("Add a line", [...path, "new"], add, `${title}: add a line`)),
  ];
}

/** Give a wager these tables, as [name, table] pairs, of which the one named `inPlay` is shown. */
function setTables(form, path, tables, inPlay, focus) {
  const { pays, lines, options: _, in_play, ...wager } = form.at(path);
  const [[, only]] = tables;
  const held = tables.length > 1 ? { options: Object.fromEntries(tables), in_play: inPlay } : { [Array.isArray(only) ? "lines" : "pays"]: only };
  form.change(path, { ...wager, ...held }, focus);
}

function optionStrip(form, path, title, tables, inPlay) {
  const [at, names] = [[...path, "in_play"], tables.map(([name]) => name)];
  const pick = (name, n) => h("button", {
    type: "button", id: idOf([...at, n]), "aria-pressed": String(name === inPlay), "aria-label": `${title}: option ${name}`, onclick: () => form.change(at, name),
  }, name);
  const rename = ({ target }) => {
    const name = target.value.trim();
    if (name === "" || (name !== inPlay && names.includes(name))) {
      return explain(document.getElementById(`${idOf(at)}:fault`), target, "Give each option a name of its own.");
    }
    setTables(form, path, tables.map(([old, table]) => [old === inPlay ? name : old, table]), name);
  };
  const others = tables.filter(([name]) => name !== inPlay);
  return [
    h("div.options", { title: "The option that is shown is the one in play" }, names.map(pick)),
    h("div.field", h("label", { for: idOf(at) }, "Option in play"), h("div.with-button",
      h("input", { id: idOf(at), value: inPlay, autocomplete: "off", onchange: rename, "aria-label": `${title}: option's name` }),
      form.button("Remove", [...at, "remove"], () => setTables(form, path, others, others[0][0], [...path, "copy"]), `${title}: remove option ${inPlay}`))),
    form.fault(at),
    form.fault([...path, "options"]),
  ];
}

/** A wager's `pays`, `lines` or `options`, whichever it has. */
export function wagerTable(form, path, title) {
  const [wager, side] = [form.at(path) ?? {}, path[0] === "side_bets"];
  const place = [...path, ...slotOf(wager)];
  const [table, order, inPlay] = [form.at(place), handsFor(form, wager), wager.options ? place.at(-1) : "A"];
  const tables = Object.entries(wager.options ?? { A: table });
  const copy = () => {
    const name = [..."BCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => !wager.options?.[letter]);
    setTables(form, path, [...tables, [name, structuredClone(table)]], name);
  };
  const nameCards = () => {
    const lines = bestFirst(table, order).map((line) => ({ ...(line !== "high_card" && { hand: spoken(line) }), pays: table[line] }));
    setTables(form, path, tables.map(([name, one]) => [name, one === table ? lines : one]), inPlay);
  };
  return h(wager.stake ? "div.paytable.money" : "div.paytable", { role: "group", "aria-label": `${title} paytable` },
    wager.options && optionStrip(form, path, title, tables, inPlay),
    !table && !side && h("p.hint", "Every win pays 1 to 1."),
    Array.isArray(table) ? byLine(form, place, title, order) : byHand(form, place, title, {
      order, headings: ["Hand or better", wager.stake ? "Pays" : "Pays, to 1", "+1 costs"], optional: !side && !wager.options,
      floor: side ? {} : { high_card: 1 }, // or a main wager's first line would make its other wins push
    }),
    h("div.table-tools.more",
      table && form.button("+ Option", [...path, "copy"], copy, `${title}: add an option`),
      side && table && !Array.isArray(table) && form.button("Name cards", [...path, "name-cards"], nameCards, `${title}: name cards`),
      importButton(form, [...path, "pays"], title)));
}

function importButton(form, path, title) {
  return form.button("Import…", [...path, "import"], () => importPaytable(form, path, title), `${title}: import from a spreadsheet`);
}

export function extraTable(form, { name, label }, path, wager) {
  const words = label.toLowerCase();
  const { offer = words, title = words, headings = [label, "Pays"], start = { royal_flush: 1 } } = EXTRAS[name] ?? {};
  if (!form.at(path)) {
    const begin = () => form.change(path, { ...start }, [...path, ...Object.keys(start)]);
    return h("div.table-tools", form.button(`Add ${offer}`, [...path, "start"], begin, `${wager}: add ${offer}`));
  }
  const owner = form.at(path.slice(0, -1));
  return h(owner.stake ? "div.paytable.money" : "div.paytable", { role: "group", "aria-label": `${wager} ${title}` },
    byHand(form, path, `${wager} ${title}`, { order: handsFor(form, owner), headings, optional: true }),
    name === "pays_on_loss" && h("div.table-tools.more", importButton(form, path, `${wager} ${title}`)));
}
