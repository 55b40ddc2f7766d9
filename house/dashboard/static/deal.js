// What a draft deals: its board, its streets, and the cards that each side and each bet plays.

import { VOCABULARY, keysIn } from "./draft.js";

const defaultOf = (name) => keysIn("").find((key) => key.name === name).default;

export const HOLDEM = defaultOf("board");
export const BOARD_STREETS = ["flop", "turn", "river"];
const STREETS_SEEN = { flop: 1, "flop-alone": 1, turn: 2, final: 3, board: 3 };
const WITH_THE_BOARD = ["flop", "turn", "final"];

const sum = (counts) => counts.reduce((total, count) => total + count, 0);

/** The cards that each of BOARD_STREETS turns up. */
export const boardOf = ({ board = HOLDEM }) => BOARD_STREETS.map((street) => Number(board[street] ?? 0));
export const hasBoard = (draft) => sum(boardOf(draft)) > 0;
export const hasHoldemBoard = (draft) => String(boardOf(draft)) === String(boardOf({}));
export const firstStreet = (draft) => (hasHoldemBoard(draft) ? "preflop" : "deal");
export const hasStreet = (draft, name) => name === firstStreet(draft) || boardOf(draft)[BOARD_STREETS.indexOf(name)] > 0;

/** The labels of the board's `streets`, and of the `choices` that depend on it, by their key's path. */
export const boardWords = (draft) => VOCABULARY.boards[boardOf(draft)] ?? { streets: {}, choices: {} };

export const dealerCards = ({ dealer }) => Number(VOCABULARY.deal.dealer_cards[dealer?.hand] ?? dealer?.cards ?? 0);

/** The `cards` of the "player" or the "dealer", and whether one of them sits out when there is a board. */
export function sideOf(draft, whose) {
  const cards = whose === "dealer" ? dealerCards(draft) : Number(draft.player.cards);
  return { cards, playsTwoOfThree: cards === 3 && draft[whose].hand !== "any" };
}

export const playsWithTheBoard = (bet) => WITH_THE_BOARD.includes(bet.cards);

/** How many cards may be in the hand that a side bet is paid on. */
export function cardsPlaying(draft, bet) {
  if (bet.cards === "hole-and-dealer") return Number(draft.player.cards) + dealerCards(draft);
  const { cards, playsTwoOfThree } = sideOf(draft, bet.paid_on === "dealer" ? "dealer" : "player");
  const board = sum(boardOf(draft).slice(0, STREETS_SEEN[bet.cards] ?? 0));
  if (!playsWithTheBoard(bet)) return bet.cards === "hole" ? cards : board;
  return board + (playsTwoOfThree && bet.uses !== "all-cards" ? 2 : cards);
}

/** The ranking of the main game, or of a side bet. */
export function rankingOf(draft, bet = {}) {
  if (bet.ranking) return bet.ranking;
  return bet.cards && cardsPlaying(draft, bet) <= 3 ? "three-card" : draft.ranking ?? defaultOf("ranking");
}
