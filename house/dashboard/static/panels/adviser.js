// The hand adviser: pick cards, and see the exact value of every choice.

import { $, h, options, put, redraw, table } from "../dom.js";
import { STREETS } from "../draft.js";
import { capital, decimal, fraction, signed } from "../format.js";
import { Task } from "../task.js";

const RANKS = "AKQJT98765432";
const SUITS = { s: ["♠", "spades"], h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"] };
const DECK = Object.keys(SUITS).flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const BOARD_SIZES = { preflop: 0, flop: 3, turn: 4, river: 5 };

const asking = new Task($("#advice-progress"), "Counting");
let game;
let decisions; // by street, the ways to have bet before it
let hole = ["Ah", "Kh", "9c"];
let board = ["Th", "7h", "2d"];
let shown = []; // the dealer's card, where one is dealt face up
let earlier = {}; // the point, and the bet on each street, as chosen in the lists
let cursor = DECK[0];

const face = (card) => [card[0].replace("T", "10"), SUITS[card[1]][0]];
const spoken = (card) => `${face(card)[0]} of ${SUITS[card[1]][1]}`;
const deciding = () => Object.keys(decisions);
const boardLimit = () => BOARD_SIZES[deciding().at(-1)] ?? 0;
const faceUp = () => game.dealer.shows ?? 0;

function toggle(card) {
  cursor = card;
  if (hole.includes(card)) hole = hole.filter((other) => other !== card);
  else if (board.includes(card)) board = board.filter((other) => other !== card);
  else if (shown.includes(card)) shown = [];
  else if (hole.length < game.player.cards) hole.push(card);
  else if (shown.length < faceUp()) shown.push(card);
  else if (board.length < boardLimit()) board.push(card);
  refresh();
}

function slots(title, cards, size) {
  const slot = (card) => card
    ? h(`button.playing.${card[1]}`, { type: "button", tabindex: -1, "aria-label": `Take back ${spoken(card)}`, onclick: () => toggle(card) },
      face(card).map((part) => h("span", part)))
    : h("span.playing.vacant");
  return size > 0 && h("div", h("h3", title), h("div.slots", Array.from({ length: size }, (_, n) => slot(cards[n]))));
}

function deckButton(card) {
  return h(`button.${card[1]}`, {
    type: "button", id: `card-${card}`, tabindex: card === cursor ? 0 : -1, "aria-label": spoken(card),
    "aria-pressed": String([...hole, ...shown, ...board].includes(card)), onclick: () => toggle(card),
  }, face(card).join(""));
}

/** Lists for what was decided before this street, each settled on a legal value. */
function earlierChoices() {
  const before = (street) => BOARD_SIZES[street] < board.length;
  const list = (key, label, choices) => {
    if (!choices.some(([value]) => value === earlier[key])) earlier[key] = choices[0][0];
    const onchange = (event) => ((earlier[key] = event.target.value), refresh());
    return [key, h("label.stack", label, h("select", { id: `earlier-${key}`, onchange }, options(choices, earlier[key])))];
  };
  const lists = [];
  let ways = decisions[deciding().find((street) => BOARD_SIZES[street] === board.length)] ?? [];
  for (const street of Object.keys(STREETS)) {
    const sizes = [...new Set(ways.map((way) => way[street]))].filter(Boolean).reverse();
    if (sizes.length === 0) continue;
    lists.push(list(street, STREETS[street], sizes.map((size) => [size, size === "0" ? "Checked" : `Bet ${size}`])));
    ways = ways.filter((way) => way[street] === earlier[street]);
  }
  if (hole.length && before(game.player.sets_point)) {
    lists.push(list("point", "Point", hole.map((card) => [card, face(card).join("")])));
  }
  return new Map(lists);
}

function showAdvice({ options: choices, reason }) {
  const name = ({ choice, point }) => capital(point ? choice.replace(point, face(point).join("")) : choice);
  const rows = choices.map((option) => [
    name(option), signed(fraction(option.value), 6),
    fraction(option.cost) ? decimal(fraction(option.cost), 6) : h("span.tag", "best"),
  ]);
  put($("#advice"), h("p.verdict", name(choices[0])), reason && h("p.reason", `${capital(reason)}.`), table(["Choice", "Value", "Cost"], rows),
    h("p.hint", "A value is the round's exact mean net in antes, with best play afterwards."));
}

function refresh() {
  const lists = earlierChoices();
  put($("#hand"), slots("Hole cards", hole, game.player.cards), slots("Dealer shows", shown, faceUp()), slots("Board", board, boardLimit()));
  redraw($("#deck"), DECK.map(deckButton));
  redraw($("#earlier"), [...lists.values()]);
  const say = (text) => put($("#advice"), h("p.empty", text));
  asking.stop();
  if (deciding().length === 0) return say("The player has nothing to decide in this game.");
  if (hole.length < game.player.cards) return say("Pick the player's cards.");
  if (shown.length < faceUp()) return say("Pick the dealer's face-up card.");
  if (!deciding().some((street) => BOARD_SIZES[street] === board.length)) return say("Pick the next card of the board.");
  const raised = [...lists.keys()].filter((key) => key !== "point").map((street) => `${street} ${earlier[street]}`);
  const situation = {
    hole: hole.join(" "), board: board.join(" "), shown: shown[0],
    point: lists.has("point") ? earlier.point : null, raised: raised.join(", ") || null,
  };
  say("Counting every way that the hand can end…");
  asking.run(game, async (job) => showAdvice(await job("advise", situation)), () => put($("#advice")) && false);
}

function dealAtRandom() {
  const deck = [...DECK];
  const draw = (count) => Array.from({ length: count }, () => deck.splice(Math.random() * deck.length, 1)[0]);
  const street = deciding().find((one) => BOARD_SIZES[one] >= Math.max(board.length, 3)) ?? "preflop";
  [hole, shown, board] = [draw(game.player.cards), draw(faceUp()), draw(BOARD_SIZES[street])];
  refresh();
}

$("#deck").onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length }[event.key];
  if (!step || event.altKey) return;
  event.preventDefault();
  $(`#card-${cursor}`).tabIndex = -1;
  cursor = DECK.at((DECK.indexOf(cursor) + step) % DECK.length);
  Object.assign($(`#card-${cursor}`), { tabIndex: 0 }).focus();
};
$("#deal").onclick = () => game && dealAtRandom();
$("#clear").onclick = () => {
  [hole, shown, board, earlier] = [[], [], [], {}];
  if (game) refresh();
};

export function showAdviser(answer) {
  [game, decisions] = [answer.game, answer.display.decisions];
  [hole, shown, board] = [hole.slice(0, game.player.cards), shown.slice(0, faceUp()), board.slice(0, boardLimit())];
  refresh();
}
