// The controls for the board, and for the decision on each of its streets.

import { BOARD_STREETS, boardOf, boardWords, hasBoard, hasHoldemBoard } from "../deal.js";
import { isBlank, keysIn } from "../draft.js";
import { Hands } from "../hands.js";
import { html } from "../preact.js";
import { handField } from "./hand.js";
import { OTHER_BOARD } from "./starters.js";

const BOARDS = [["holdem", "Hold'em's"], ["none", "None"], ["other", "Another…"]];
const COUNTS = [0, 1, 2, 3, 4, 5].map((count) => [count, count || "–"]);
const WAYS = { "take-back": "Let it ride or take it back" };

export const sizesTyped = (bet = []) => [...new Set(bet.filter((size) => !isBlank(size)).map((size) => String(size).trim()))];

export function board(form, key, path) {
  const counts = boardOf(form.draft);
  const set = (cards) => form.change(path, hasHoldemBoard({ board: cards }) ? undefined : cards);
  const choose = (kind) => set({ none: {}, other: OTHER_BOARD }[kind]);
  const count = (street, n) => form.select([...path, street], COUNTS, {
    value: counts[n],
    faultAt: path,
    "aria-label": `Board: cards on street ${n + 1}`,
    choose: (typed) => set(Object.fromEntries(counts.with(n, Number(typed)).map((cards, m) => [BOARD_STREETS[m], cards]).filter(([, cards]) => cards))),
  });
  let kind = hasBoard(form.draft) ? "other" : "none";
  if (hasHoldemBoard(form.draft)) kind = "holdem";
  return html`
    <label class="field" title="The cards that the player and the dealer share"><span>${key.label}</span>${form.select(path, BOARDS, { value: kind, choose })}</label>
    ${kind !== "none" && html`<div class="field sizes"><span>Turned up, in turn</span><div>${BOARD_STREETS.map(count)}</div></div>`}
    ${form.fault(path)}`;
}

/** The hand that each size needs. One that is no longer offered stays, so that it can be mended. */
function needs(form, { help }, path, street, bet) {
  const hands = new Hands(form.draft);
  const field = (size) => handField(form, { label: `Bet ${size} needs`, help }, [...path, size], {
    hands, first: [["", "Any hand"]], title: `${street}: bet ${size} needs`, "aria-label": `${street}: bet ${size} needs`,
  });
  return html`${sizesTyped([...bet, ...Object.keys(form.at(path))]).map(field)}${form.fault(path)}`;
}

/** One street: whether there is a decision at all, and its sizes. `fields(keys, title)` lays out the rest. */
export function decision(form, key, path, fields) {
  const [present, bet, needed] = [form.at(path), [...path, "bet"], [...path, "needs"]];
  const street = boardWords(form.draft).streets[key.name] ?? key.label;
  const keys = keysIn(key.path);
  const keyFor = (name) => keys.find((one) => one.name === name);
  const ways = Object.entries(keyFor("otherwise").labels).map(([word, label]) => [word, WAYS[word] ?? `Bet or ${label.toLowerCase()}`]);
  const choose = (otherwise) => form.change(path, otherwise ? { bet: [1], ...form.recall(path), otherwise } : undefined);
  const addSize = () => form.change(bet, [...present.bet, ""], [...bet, present.bet.length]);
  const addNeeds = () => form.change(needed, {}, [...needed, sizesTyped(present.bet).at(-1)]);
  const kinds = form.select(path, [["", "No decision"], ...ways], { value: present?.otherwise, choose });
  return html`${form.field({ label: street, help: "What the player is asked here" }, path, kinds)}
    ${present && html`<div class="decision">
      <div class="field sizes"><span>Antes to bet</span><div>
        ${present.bet.map((_, n) => form.input([...bet, n], { faultAt: bet, "aria-label": `${street}: bet size ${n + 1}` }))}
        ${present.otherwise !== "take-back" && form.button("+ size", [...bet, "new"], addSize, `${street}: add a bet size`)}
        ${!present.needs && form.button("+ needs", [...needed, "new"], addNeeds, `${street}: make a size need a hand`)}
      </div></div>
      ${form.fault(bet)}
      ${present.needs && needs(form, keyFor("needs"), needed, street, present.bet)}
      ${fields(keys.filter(({ name }) => !["bet", "otherwise", "needs"].includes(name)), street)}
    </div>`}`;
}
