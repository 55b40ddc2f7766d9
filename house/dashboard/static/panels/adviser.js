// The hand adviser: pick cards, and see the exact value of every choice.

import { capital, decimal, fraction, signed } from "../format.js";
import { Card, Select, Table, Tag } from "../parts.js";
import { html, useState } from "../preact.js";
import { Progress, useAnswer } from "../work.js";

const RANKS = "AKQJT98765432";
const SUITS = { s: ["♠", "spades"], h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"] };
const DECK = Object.keys(SUITS).flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const PLACES = ["hole", "shown", "board"]; // in the order that they are filled
const EXAMPLE = { hole: ["Ah", "Kh", "9c", "9d", "4s"], shown: ["Qs"], board: ["Th", "7h", "2d"] };

const face = (card) => [card[0].replace("T", "10"), SUITS[card[1]][0]];
const spoken = (card) => `${face(card)[0]} of ${SUITS[card[1]][1]}`;
const eachPlace = (cardsFor) => Object.fromEntries(PLACES.map((place) => [place, cardsFor(place)]));

function Slots({ title, cards, size, toggle }) {
  const slot = (card) => {
    if (!card) return html`<span class="playing vacant" />`;
    return html`<button type="button" class="playing ${card[1]}" tabindex="-1" aria-label="Take back ${spoken(card)}" onClick=${() => toggle(card)}>
      ${face(card).map((part) => html`<span>${part}</span>`)}
    </button>`;
  };
  return size > 0 && html`<div><h3>${title}</h3><div class="slots">${Array.from({ length: size }, (_, n) => slot(cards[n]))}</div></div>`;
}

function Deck({ taken, toggle }) {
  const [cursor, setCursor] = useState(DECK[0]);
  const onKeyDown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    document.getElementById(`card-${DECK.at((DECK.indexOf(cursor) + step) % DECK.length)}`).focus();
  };
  return html`<div id="deck" role="toolbar" aria-label="Cards; the arrow keys move among them" onKeyDown=${onKeyDown}>
    ${DECK.map((card) => html`<button type="button" id="card-${card}" class=${card[1]} tabindex=${card === cursor ? 0 : -1} aria-label=${spoken(card)}
      aria-pressed=${taken.includes(card)} onFocus=${() => setCursor(card)} onClick=${() => toggle(card)}>${face(card).join("")}</button>`)}
  </div>`;
}

/** What was decided before `street`, as lists of {name, label, choices, value}. Each value is legal. */
function earlierChoices(streets, street, hole, picked) {
  const lists = [];
  const add = (name, label, choices) => {
    const [value] = choices.find(([one]) => one === picked[name]) ?? choices[0];
    lists.push({ name, label, choices, value });
    return value;
  };
  let { ways } = street;
  for (const { name, label, sets_point, moves } of streets.slice(0, streets.indexOf(street))) {
    if (sets_point && hole.length) add("point", "Point", hole.map((card) => [card, face(card).join("")]));
    const sizes = [...new Set(ways.map((way) => way[name]))].filter(Boolean).reverse();
    if (sizes.length === 0) continue;
    const size = add(name, label, sizes.map((one) => [one, capital(moves[one])]));
    ways = ways.filter((way) => way[name] === size);
  }
  return lists;
}

/** How many of the dealer's cards the player sees beyond those that the game shows, as one more list. */
function seenChoice(shown, most, picked) {
  const choices = ["None", "One", "Two"].slice(0, most - shown + 1).map((words, count) => [count, words]);
  return { name: "seen", label: "Dealer's hidden cards seen", choices, value: Math.min(Number(picked.seen ?? 0), most - shown) };
}

/** The cards and earlier choices as far as they fit the deal, with either a `request` or what is `missing`. */
function situationOf({ hole_cards, shown_cards, most_seen, streets }, cards, picked) {
  const deciding = streets.filter(({ ways }) => ways.length > 0);
  const seen = seenChoice(shown_cards, most_seen, picked);
  const sizes = { hole: hole_cards, shown: shown_cards + seen.value, board: deciding.at(-1)?.board_cards ?? 0 };
  const hand = eachPlace((place) => cards[place].slice(0, sizes[place]));
  const street = deciding.find(({ board_cards }) => board_cards === hand.board.length);
  const lists = street ? earlierChoices(streets, street, hand.hole, picked) : [];
  const known = { deciding, sizes, hand, lists: seen.choices.length > 1 ? [...lists, seen] : lists };
  if (deciding.length === 0) return { ...known, missing: "The player has nothing to decide in this game." };
  if (hand.hole.length < sizes.hole) return { ...known, missing: "Pick the player's cards." };
  if (hand.shown.length < sizes.shown) return { ...known, missing: seen.value ? "Pick the dealer's cards that are seen." : "Pick the dealer's face-up card." };
  if (!street) return { ...known, missing: "Pick the next card of the board." };
  const raised = lists.filter(({ name }) => name !== "point").map(({ name, value }) => `${name} ${value}`);
  const request = {
    hole: hand.hole.join(" "),
    board: hand.board.join(" "),
    shown: hand.shown.join(" ") || null,
    point: lists.find(({ name }) => name === "point")?.value,
    raised: raised.join(", ") || null,
  };
  return { ...known, request, moves: street.moves };
}

/** `moves` are the words for each size of bet on this street. */
function Advice({ options, reason, moves }) {
  const name = ({ point, action, bet }) => {
    const move = action && Object.entries(moves).find(([size]) => fraction(size) === fraction(bet ?? 0))[1];
    return capital([point && `point ${face(point).join("")}`, move].filter(Boolean).join(", "));
  };
  const row = (option) => [name(option), signed(fraction(option.value), 6), fraction(option.cost) ? decimal(fraction(option.cost), 6) : html`<${Tag}>best<//>`];
  return html`<p class="verdict">${name(options[0])}</p>
    ${reason && html`<p class="reason">${capital(reason)}.</p>`}
    <${Table} headings=${["Choice", "Value", "Cost"]} rows=${options.map(row)} />
    <p class="hint">A value is the round's exact mean net in antes, with best play afterwards.</p>`;
}

export function Adviser({ game, answer, shown, open, invalid }) {
  const [cards, setCards] = useState(EXAMPLE);
  const [picked, setPicked] = useState({});
  const situation = shown && situationOf(shown.display.deal, cards, picked);
  const request = situation?.request;
  const advice = useAnswer(open && answer && request && { game, request }, ({ job }) => job("advise", request));

  return () => {
    const { deciding, sizes, hand, lists, missing, moves } = situation;
    const titles = { hole: shown.display.deal.hole_name, shown: "Dealer shows", board: shown.display.deal.board_name };
    const taken = Object.values(hand).flat();
    const toggle = (card) => {
      const vacant = PLACES.find((place) => hand[place].length < sizes[place]);
      if (taken.includes(card)) setCards(eachPlace((place) => hand[place].filter((other) => other !== card)));
      else if (vacant) setCards({ ...hand, [vacant]: [...hand[vacant], card] });
    };
    const deal = () => {
      const deck = [...DECK];
      const street = deciding.find(({ board_cards }) => board_cards >= Math.max(hand.board.length, 1));
      const counts = { ...sizes, board: street?.board_cards ?? 0 };
      setCards(eachPlace((place) => Array.from({ length: counts[place] }, () => deck.splice(Math.random() * deck.length, 1)[0])));
    };
    const tools = html`<div class="tools">
      <button type="button" id="deal" onClick=${deal}>Deal at random</button>
      <button type="button" id="clear" onClick=${() => setCards(eachPlace(() => []))}>Clear</button>
    </div>`;
    const waiting = invalid ? "Mend the design first." : advice.running && "Counting every way that the hand can end…";
    const list = ({ name, label, choices, value }) => html`<label class="stack" key=${name}>${label}
      <${Select} id="earlier-${name}" choices=${choices} value=${value} choose=${(word) => setPicked({ ...picked, [name]: word })} />
    </label>`;
    return html`
      <${Card} title="Pick a hand" tools=${tools}>
        <div id="hand">${PLACES.map((place) => html`<${Slots} title=${titles[place]} cards=${hand[place]} size=${sizes[place]} toggle=${toggle} />`)}</div>
        <${Deck} taken=${taken} toggle=${toggle} />
        <div id="earlier" class="controls">${lists.map(list)}</div>
      <//>
      <${Card} title="Best play">
        <div id="advice" aria-live="polite">${advice.value ? html`<${Advice} ...${advice.value} moves=${moves} />` : html`<p class="empty">${missing ?? waiting}</p>`}</div>
        <${Progress} id="advice-progress" task=${advice} label="Counting" />
      <//>`;
  };
}
