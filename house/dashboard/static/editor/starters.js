// What a game, or a part of one, holds when it is added, so that it is legal at once.

import { hasBoard, hasHoldemBoard, rankingOf, sideOf } from "../deal.js";

const METER = { seed: 10000, contribution: "20%" };

// By the bet's ranking.
const PAYS = {
  "five-card": { flush: 25, two_pair: 10 },
  "four-card": { straight_flush: 40, three_of_a_kind: 7 },
  "three-card": { straight_flush: 40, straight: 6 },
};
const PROGRESSIVES = {
  "five-card": { seed: 10000, pays: { royal_flush: "100% of Jackpot", straight_flush: "10% of Jackpot", four_of_a_kind: "$300", full_house: "$50" } },
  "four-card": { seed: 5000, pays: { four_aces: "100% of Jackpot", four_of_a_kind: "$300", straight_flush: "$100" } },
  "three-card": { seed: 1000, pays: { royal_flush: "100% of Jackpot", straight_flush: "$70", three_of_a_kind: "$60" } },
};

/** An ante at even money on the better hand, and nothing else. */
export const NEW_GAME = { name: "Untitled game", player: { cards: 2 }, dealer: { hand: "two-cards", qualifies: "always" }, ante: {}, raises: {} };
export const OTHER_BOARD = { flop: 1, turn: 1, river: 1 };
export const ITEMS = { meters: METER };
export const CALLING_RANGE = "22+, A2+";

export function section(name, draft) {
  if (name === "blind") return { if_unqualified: "play" };
  if (name !== "dealer") return {};
  const { cards, playsTwoOfThree } = sideOf(draft, "player");
  if (cards === 2) return NEW_GAME.dealer;
  return playsTwoOfThree ? { hand: "best-two", qualifies: "always" } : { hand: "any", cards, qualifies: "always" };
}

/** The first line of a table that a wager may have beside its `pays`. */
export const firstLine = (name, hands) => (name === "envy" ? { [hands.usual[0]]: "$1000" } : { straight_flush: 1 });

/** Each has the `text` of its button, `what` it adds, and the `bet`. */
export function sideBets(draft) {
  let cards = hasBoard(draft) ? "final" : "hole";
  if (hasHoldemBoard(draft)) cards = "flop";
  const ranking = rankingOf(draft, { cards });
  const { seed, pays } = PROGRESSIVES[ranking] ?? PROGRESSIVES["five-card"];
  return [
    { text: "On hands", what: "a side bet", bet: { cards, pays: PAYS[ranking] ?? PAYS["five-card"] } },
    {
      text: "On named cards",
      what: "a side bet on named cards",
      bet: { cards: "hole", lines: [{ hole: "AKs", pays: 25 }, { hole: "22+", pays: 10 }] },
    },
    { text: "Progressive", what: "a progressive", bet: { cards, stake: 1, meters: [{ name: "Jackpot", ...METER, seed }], pays } },
  ];
}
