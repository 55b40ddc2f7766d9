// double-holdem: the C kit as WebAssembly. MIT licence.
// No call changes what it is given. One that the kit refuses throws a KitError, and an argument that
// does not have its type here may throw a TypeError.

/** 4 * rank + suit. Ranks run from the deuce, 0, to the ace, 12; suits are clubs, diamonds, hearts, spades. */
export type Card = number;
/** Numbers, or text such as "As Td". */
export type Cards = readonly Card[] | Uint8Array | string;
/** Money, exactly: "-3", "2.5" or "10/3". */
export type Amount = string;
/** A number must be whole: give 2.5 as "2.5". */
export type AmountLike = Amount | number | bigint;
/** How many cards make a hand. */
export type Ranking = 3 | 4 | 5;
/** The deal, the flop, the turn and the river. */
export type Street = 0 | 1 | 2 | 3;

/** From the bytes of double_holdem.wasm. */
export function loadKit(wasm: ArrayBuffer | Uint8Array): Promise<Kit>;

/** The exact sum, of any size. */
export function addAmounts(...amounts: AmountLike[]): Amount;

/** The exact product. */
export function multiplyAmounts(one: AmountLike, other: AmountLike): Amount;

export class KitError extends Error {
  /** The dh_status. */
  readonly status: number;
  /** Its name without DH_ERROR_, such as "DAMAGED_DATA". */
  readonly code: string;
}

export interface Kit {
  /** 1000 * major + minor, of the C interface. */
  readonly version: number;
  readonly batchPath: "simd128" | "portable";
  /** Proves every hand's value on this engine, or throws. It takes seconds, so use a worker. */
  selfTest(): void;
  /** From a file that `double-holdem export GAME -o game.dhg` wrote. */
  loadGame(data: ArrayBuffer | Uint8Array): Game;

  parseCards(text: string): Card[];
  formatCards(cards: Cards): string;
  /** The best hand from up to seven cards. The higher value wins. */
  evaluate(cards: Cards, ranking?: Ranking): number;
  /** The point, the two outer cards, and a board of three to five. */
  evaluateV(cards: Cards): number;
  /** Hands of `width` cards, one after another. `values`, if given, is filled and returned. */
  evaluateMany(
    cards: Uint8Array,
    width: number,
    options?: { ranking?: Ranking; values?: Uint16Array },
  ): Uint16Array;
  evaluateVMany(cards: Uint8Array, width: number, options?: { values?: Uint16Array }): Uint16Array;
  showHand(cards: Cards, ranking?: Ranking): Hand;
  showV(cards: Cards): Hand;
  /** From 0 for a high card to 9 for a royal flush; -1 for a number that is no value. */
  category(value: number, ranking?: Ranking): number;

  /** With a `perWhole` of 100, in cents. It is rounded down unless `exact`. */
  inUnits(amount: AmountLike, perWhole: number | bigint): { units: bigint; exact: boolean };
  /** The English of a `reasonCode`. */
  reasonText(code: number): string;
}

export interface Game {
  readonly name: string;
  readonly rulesHash: string;
  readonly ranking: Ranking;
  readonly holeCards: number;
  /** 0 for a game with no dealer. */
  readonly dealerCards: number;
  /** 1 if the dealer's first card is dealt face up. */
  readonly dealerShows: number;
  /** How many are face up on each street. The last is the whole board. */
  readonly boardCards: readonly [number, number, number, number];
  /** When a V's point is set; null if there is no V. */
  readonly pointStreet: Street | null;
  /** An ante of so many cents makes every amount of the main game whole cents. */
  readonly scale: number;
  /** The most antes that the main game can take in one round. */
  readonly mostStaked: Amount;
  readonly sideBets: readonly SideBet[];

  /** Each line of the main game's paytables, against a dealer who qualifies and before any cap: as a
   *  wager with a stake of 1, or for a bonus with no stake and an ante of 1. The best hand is first. */
  mainPays(): Wager[];

  /** null once the seat has no turn left. */
  nextStreet(seat: SeatLike): Street | null;
  /** `board` is the cards that are face up. */
  legalChoices(seat: SeatLike, board?: Cards): Choice[];
  /** The seat with one of its legal choices recorded. */
  choose(seat: SeatLike, board: Cards, choice: Choice): Seat;
  settle(round: Round): Settled;

  seedMeters(): Meters;
  /** The first line of a log. */
  logHeader(): string;
  /** The same bytes as in C, with a version and a checksum. */
  saveSeat(seat: SeatLike): Uint8Array;
  restoreSeat(saved: ArrayBuffer | Uint8Array): Seat;
  saveMeters(meters: Meters): Uint8Array;
  /** By name, so they may be from before a change of paytable. */
  restoreMeters(saved: ArrayBuffer | Uint8Array): Meters;
}

export interface SideBet {
  readonly name: string;
  /** The only one allowed, or null for any. */
  readonly stake: Amount | null;
  readonly meters: readonly string[];
  /** The first that matches is paid: a net for each unit staked, or a share of a meter. */
  readonly lines: readonly (
    | { name: string; net: Amount }
    | { name: string; meter: string; share: Amount }
  )[];
}

export interface SeatLike {
  ante: AmountLike;
  /** In the game's order; 0 for a bet that is not made. */
  sideBets?: readonly AmountLike[];
  hole: Cards;
  choices?: readonly Choice[];
}

export interface Seat extends SeatLike {
  ante: Amount;
  sideBets: Amount[];
  hole: Card[];
  choices: Choice[];
}

export interface Choice {
  street: Street;
  /** null where only the point is chosen. */
  move: "bet" | "check" | "fold" | "take-back" | null;
  /** Of a bet, in antes; otherwise "0". */
  size: Amount;
  point: Card | null;
}

/** By side bet, and then by meter. The remainder is the part of a coin that rounding has kept. */
export type Meters = { amount: Amount; remainder: Amount }[][];

export interface Round {
  /** One to seven, with no turn left. */
  seats: readonly SeatLike[];
  dealer?: Cards;
  board?: Cards;
  /** As they are before the round. Needed if the game has any. */
  meters?: Meters;
  /** Such as "0.01". Give it if the game has meters, or their fractions grow until they overflow. */
  coin?: AmountLike;
  /** The names for the log's rows. Seats are numbered from 1 unless they are named. */
  log?: { table: string | number; round: string | number; seats?: readonly (string | number)[] };
}

export interface Settled {
  /** One for each seat. */
  results: Result[];
  /** As they are after the round. */
  meters: Meters;
  /** A line of the log for each seat; empty without `log`. */
  rows: string;
}

export interface Result {
  net: Amount;
  /** Hand against hand. With no dealer, a seat that stays in has a qualified "win". */
  outcome: "win" | "tie" | "loss" | "folded";
  qualified: boolean;
  dealerPoint: Card | null;
  /** null after a fold. */
  hand: Hand | null;
  dealerHand: Hand | null;
  wagers: Wager[];
}

export interface Hand {
  value: number;
  /** Those that play, the most telling first. */
  cards: Card[];
  /** Such as "Two pair, kings and fours". */
  name: string;
}

export interface Wager {
  kind: "ante" | "blind" | "raise" | "cap" | "side-bet" | "envy" | "ante-bonus" | "blind-bonus";
  /** A raise's street, or a side bet's place; otherwise 0. */
  which: number;
  name: string;
  /** The player gets back the stake and the net together. */
  stake: Amount;
  net: Amount;
  reason: string;
  /** As DH_REASON_... in C. */
  reasonCode: number;
  /** The line of a paytable that paid. */
  line: string | null;
}
