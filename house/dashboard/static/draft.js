// A draft is a game as the API spells it, but with values as typed and blanks left in.

import { ask } from "./api.js";

export const { keys: KEYS, hands: HANDS } = await ask("schema");

export const STREETS = { preflop: "Before the flop", flop: "Flop", turn: "Turn", river: "River" };

/** The declarations of the keys directly inside a section: "", "dealer" or "side_bets[]". */
export function keysIn(section) {
  return KEYS.filter(({ path }) => path.split(".").slice(0, -1).join(".") === section)
    .map((key) => ({ ...key, name: key.path.split(".").at(-1) }));
}

export const valueAt = (draft, path) => path.reduce((part, key) => part?.[key], draft);

/** `undefined` removes the key. */
export function setAt(draft, path, value) {
  const parent = path.slice(0, -1).reduce((part, key) => (part[key] ??= {}), draft);
  if (value === undefined) delete parent[path.at(-1)];
  else parent[path.at(-1)] = value;
}

const blank = (value) => typeof value === "string" && value.trim() === "";

export const holdsThree = (draft) => String(draft.player.cards) !== "2";

function dropBlanks(part, section) {
  for (const { name, path, type, required } of keysIn(section)) {
    const value = part[name];
    if (blank(value) && !required && type !== "calls") delete part[name];
    else if (!value) continue;
    else if (type === "sizes") part[name] = value.filter((size) => !blank(size));
    else if (type === "section") dropBlanks(value, path);
    else if (type === "list" || type === "lines") for (const item of value) dropBlanks(item, `${path}[]`);
    else if (type === "options") for (const line of Object.values(value).filter(Array.isArray).flat()) dropBlanks(line, `${section}.lines[]`);
  }
}

/** The game that a draft stands for. */
export function gameOf(draft) {
  const game = structuredClone(draft);
  if (!holdsThree(game)) delete game.player.sets_point;
  dropBlanks(game, "");
  return game;
}

/** Where a wager keeps the table that is in play. */
export function slotOf({ options, in_play, lines }) {
  return options ? ["options", in_play ?? Object.keys(options)[0]] : [lines ? "lines" : "pays"];
}

/** Where a game keeps the table that the API calls ["side_bets", 0, "pays"] or the like. */
export function tablePath(game, path) {
  const wager = path.slice(0, -1);
  return path.at(-1) === "pays" ? [...wager, ...slotOf(valueAt(game, wager) ?? {})] : path;
}

/** A table's key names a side bet, not its place. This is where its wager now is, if anywhere. */
export function wagerPath(game, [owner, slot]) {
  const path = owner === "side_bets" ? [owner, game.side_bets?.findIndex(({ name }) => String(name).trim() === slot)] : [owner];
  return valueAt(game, path) && path;
}
