// Seven-card hands a second: the WebAssembly kit beside the JavaScript evaluators on npm.
// test_vendor.py runs this in a folder with the module and those packages. It prints JSON.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { loadKit } from "./double_holdem.mjs";

const require = createRequire(import.meta.url);
const [pokertools, phe, twoPlusTwo] = ["@pokertools/evaluator", "phe", "poker-evaluator"].map(require);
const pheOfSeven = require("phe/lib/evaluator7");
const kit = await loadKit(readFileSync(new URL("double_holdem.wasm", import.meta.url)));

const [HANDS, TURNS] = [1_000_000, 5];
const cards = new Uint8Array(7 * HANDS);
const deck = Array.from({ length: 52 }, (_, card) => card);
for (let n = 0, seed = 1; n < cards.length; ++n) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  const [place, other] = [n % 7, (n % 7) + Math.floor((seed / 2 ** 32) * (52 - (n % 7)))];
  [deck[place], deck[other]] = [deck[other], deck[place]];
  cards[n] = deck[place];
}

// Each gets the cards in its own numbers, made beforehand.
const inCodes = (code) => {
  const codes = Array.from({ length: 52 }, (_, card) => code(kit.formatCards([card])));
  return cards.map((card) => codes[card]);
};
const toolsCards = inCodes(pokertools.getCardCode);
const pheCards = inCodes((text) => phe.cardCode(text[0], text[1]));
const tableCards = cards.map((card) => card + 1);
const file = readFileSync(require.resolve("poker-evaluator/data/HandRanks.dat"));
const table = new Uint32Array(file.buffer, file.byteOffset, file.length / 4);
const hand = [0, 0, 0, 0, 0, 0, 0];

// Each loop is written out, so that the engine compiles it for its one evaluator.
const entrants = {
  "WebAssembly, a batch": (values) => kit.evaluateMany(cards, 7, { values }),
  "WebAssembly, one at a time"(values) {
    for (let row = 0; row < HANDS; ++row) {
      for (let n = 0; n < 7; ++n) hand[n] = cards[7 * row + n];
      values[row] = kit.evaluate(hand);
    }
  },
  "@pokertools/evaluator"(values) {
    for (let row = 0; row < HANDS; ++row) {
      for (let n = 0; n < 7; ++n) hand[n] = toolsCards[7 * row + n];
      values[row] = ~pokertools.evaluate(hand);
    }
  },
  phe(values) {
    for (let row = 0, n = 0, c = pheCards; row < HANDS; ++row, n += 7)
      values[row] = ~pheOfSeven(c[n], c[n + 1], c[n + 2], c[n + 3], c[n + 4], c[n + 5], c[n + 6]);
  },
  "poker-evaluator"(values) {
    for (let row = 0; row < HANDS; ++row) {
      let state = 53;
      for (let n = 0; n < 7; ++n) state = twoPlusTwo.evalCard(state + tableCards[7 * row + n]);
      values[row] = state;
    }
  },
  "poker-evaluator's table, read directly"(values) {
    for (let row = 0; row < HANDS; ++row) {
      let state = 53;
      for (let n = 0; n < 7; ++n) state = table[state + tableCards[7 * row + n]];
      values[row] = state;
    }
  },
};

// They take turns, and each keeps its best processor time.
// All must put the hands in the same order.
const ours = kit.evaluateMany(cards, 7);
const [values, speeds] = [new Uint16Array(HANDS), {}];
for (let turn = 0; turn < TURNS; ++turn) {
  for (const [name, work] of Object.entries(entrants)) {
    values.fill(0);
    const start = process.cpuUsage();
    work(values);
    const { user, system } = process.cpuUsage(start);
    const seconds = (user + system) / 1e6;
    speeds[name] = Math.max(speeds[name] ?? 0, HANDS / seconds);
    for (let row = 1; row < HANDS; ++row)
      if (Math.sign(values[row] - values[row - 1]) !== Math.sign(ours[row] - ours[row - 1]))
        throw new Error(`${name} disagrees at row ${row}`);
  }
}
console.log(JSON.stringify(speeds));
