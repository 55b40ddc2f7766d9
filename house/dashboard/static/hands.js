// The hands that a wager may name. The usual ones come with the schema. The server reads any other,
// such as "four aces", and says where it ranks.

import { ask } from "./api.js";
import { cardsPlaying, rankingOf } from "./deal.js";
import { VOCABULARY } from "./draft.js";
import { capital } from "./format.js";

export const ANY_HAND = "high_card";

/** A hand's key as a value: "pair of fours". */
export const spoken = (key) => key.replaceAll("_", " ");

const known = new Map(Object.entries(VOCABULARY.rankings).flatMap(([ranking, hands]) => hands.map((hand) => [`${ranking} ${hand.key}`, hand])));

/** The hands of the main game, or of a side bet. */
export class Hands {
  constructor(draft, bet = {}) {
    this.ranking = rankingOf(draft, bet);
    const keys = (VOCABULARY.rankings[this.ranking] ?? []).map(({ key }) => key);
    /** The keys of the usual ones, best first. */
    this.usual = bet.cards && cardsPlaying(draft, bet) <= 2 ? VOCABULARY.hands.hole[2] : keys;
  }

  find(key) {
    return known.get(`${this.ranking} ${key}`);
  }

  name(key) {
    return this.find(key)?.name ?? capital(spoken(key));
  }

  /** Those that are not known come first. */
  bestFirst(keys) {
    const order = (key) => this.find(key)?.order ?? Number.MAX_SAFE_INTEGER;
    return keys.toSorted((a, b) => order(b) - order(a));
  }

  /** For a list: worst first, without the line that any hand reaches. */
  get choices() {
    return this.usual.filter((key) => key !== ANY_HAND).reverse().map((key) => [spoken(key), this.name(key)]);
  }

  /** Gives the key of a hand as it was typed, which is known from then on. */
  async learn(typed, signal) {
    const hand = await ask("hand?typing", { hand: typed, ranking: this.ranking }, signal);
    for (const key of [hand.key, typed]) known.set(`${this.ranking} ${key}`, hand);
    return hand.key;
  }
}
