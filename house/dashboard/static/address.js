// The page's state as an address, and back: #v=1&preset=NAME, or #v=1&game=JSON in base64url.
// Everything is kept as typed, faults and all, so that a reload loses nothing.

import { isTypedBrief } from "./brief.js";
import { isDraft, isTypedStrategy } from "./draft.js";
import { presetOf, presets } from "./presets.js";

const VERSION = 1;
const TERMS = ["ante", "rounds_per_hour", "min_ante", "max_ante", "max_side_bet", "max_payout"];

function pack(value) {
  const bytes = new TextEncoder().encode(JSON.stringify(value));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Gives undefined if the text is damaged. */
function unpack(text) {
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(binary, (byte) => byte.charCodeAt(0))));
  } catch {
    return undefined;
  }
}

export function addressOf({ design: { game, strategy, brief, terms }, tab }) {
  const preset = presetOf(game);
  const fields = new URLSearchParams(preset ? { v: VERSION, preset } : { v: VERSION, game: pack(game) });
  if (tab) fields.set("tab", tab);
  if (strategy) fields.set("strategy", pack(strategy));
  if (brief) fields.set("brief", pack(brief));
  for (const [name, value] of Object.entries(terms)) fields.set(name, value);
  return `#${fields}`;
}

/** Gives either the `game` or the `problem` with it. */
function readGame({ v = VERSION, game, preset = presets[0].id }) {
  if (v > VERSION) return { problem: "This link was made by a newer double-holdem; upgrade to open it." };
  if (game === undefined) {
    return presets.find(({ id }) => id === preset) ?? { problem: `This link names a preset that is not here: ${preset}.` };
  }
  const draft = unpack(game);
  if (draft === undefined) return { problem: "This link is damaged; perhaps it was cut short." };
  return isDraft(draft) ? { game: draft } : { problem: "This link does not hold a design." };
}

/** The state that an address holds. Its `notice` names any part that could not be read. */
export function stateAt(address) {
  const fields = Object.fromEntries(new URLSearchParams(address.slice(1)));
  const terms = Object.fromEntries(Object.entries(fields).filter(([name]) => TERMS.includes(name)));
  const packed = fields.brief && unpack(fields.brief);
  const brief = isTypedBrief(packed) ? packed : undefined;
  const lostBrief = fields.brief && !brief ? "The brief in this link is damaged; perhaps it was cut short." : undefined;
  const state = (game, strategy, notice = lostBrief) => ({ design: { game: structuredClone(game), strategy, brief, terms }, tab: fields.tab, notice });
  const { game, problem } = readGame(fields);
  if (problem) return state(presets[0].game, undefined, `${problem} This is the standard game instead.`);
  if (fields.strategy === undefined) return state(game);
  const strategy = unpack(fields.strategy);
  if (isTypedStrategy(strategy)) return state(game, strategy);
  return state(game, undefined, "The strategy in this link is damaged; perhaps it was cut short.");
}
