// What a part of a game holds when it is added, so that it is legal at once. Hands are picked by
// their place in the game's own order, from the top.

import { STREETS, handsFor, keysIn } from "../draft.js";

const METER = { seed: 10000, contribution: "20%" };

export const SECTIONS = { blind: { if_unqualified: "play" } };
export const ITEMS = { meters: METER };
export const CALLING_RANGE = "22+, A2+";

/** The first line of a table that a wager may have beside its `pays`. */
export function firstLine(name, hands) {
  if (name === "envy") return { [hands[0]]: "$1000" };
  return { [hands[1]]: 1 };
}

/** Each has the `text` of its button, `what` it adds, and the `bet`. */
export function sideBets(draft) {
  const choices = Object.keys(keysIn("side_bets[]").find(({ name }) => name === "cards").choices);
  const cards = choices.find((word) => STREETS.some(({ name }) => name === word)) ?? choices[0];
  const hands = handsFor(draft, { cards });
  const top = (pays) => Object.fromEntries(pays.map((pay, place) => [hands[place], pay]));
  return [
    { text: "On hands", what: "a side bet", bet: { cards, pays: { [hands[4]]: 25, [hands[7]]: 10 } } },
    {
      text: "On named cards",
      what: "a side bet on named cards",
      bet: { cards: "hole", lines: [{ hole: "AKs", pays: 25 }, { hole: "22+", pays: 10 }] },
    },
    {
      text: "Progressive",
      what: "a progressive",
      bet: { cards, stake: 1, meters: [{ name: "Jackpot", ...METER }], pays: top(["100% of Jackpot", "10% of Jackpot", "$300", "$50"]) },
    },
  ];
}
