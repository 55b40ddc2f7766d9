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
    if (blank(part[name]) && !required) delete part[name];
    else if (!part[name]) continue;
    else if (type === "sizes") part[name] = part[name].filter((size) => !blank(size));
    else if (type === "section") dropBlanks(part[name], path);
    else if (type === "list") for (const item of part[name]) dropBlanks(item, `${path}[]`);
  }
}

/** The game that a draft stands for. */
export function gameOf(draft) {
  const game = structuredClone(draft);
  if (!holdsThree(game)) delete game.player.sets_point;
  dropBlanks(game, "");
  return game;
}

/** A table's key names a side bet, not its place. This is where that table now is, if anywhere. */
export function tablePath(game, [owner, slot]) {
  const path = owner === "side_bets" ? [owner, game.side_bets?.findIndex(({ name }) => name === slot), "pays"] : [owner, slot];
  return valueAt(game, path) && path;
}
