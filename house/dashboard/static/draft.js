// A draft is a game as the API spells it, but with values as typed and blanks left in.

import { ask } from "./api.js";

export const VOCABULARY = await ask("schema");

const SECTIONS = Map.groupBy(
  VOCABULARY.keys.map((key) => ({ ...key, name: key.path.split(".").at(-1) })),
  ({ path }) => path.split(".").slice(0, -1).join("."),
);

/** The declarations of the keys directly inside a section: "", "dealer" or "side_bets[]". */
export const keysIn = (section) => SECTIONS.get(section) ?? [];

/** The streets on which a game may have a decision, in order, each with its `name` and `label`. */
export const STREETS = keysIn("raises").filter(({ type }) => type === "section");

export const idOf = (path) => path.join(".");
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const valueAt = (whole, path) => path.reduce((part, key) => part?.[key], whole);

/** A copy of `whole` that has `value` at `path`. `undefined` removes the key. */
export function withValue(whole, [key, ...rest], value) {
  if (key === undefined) return value;
  const part = withValue(whole?.[key], rest, value);
  if (Array.isArray(whole)) return whole.toSpliced(key, 1, part);
  const copy = { ...whole, [key]: part };
  if (part === undefined) delete copy[key];
  return copy;
}

export const isBlank = (value) => typeof value === "string" && value.trim() === "";
const isTable = (value) => value?.constructor === Object;
const isPaytable = (value) => isTable(value) || (Array.isArray(value) && value.every(isTable));

export const hasPoint = ({ player }) => VOCABULARY.deal.set_in_a_v.includes(Number(player.cards)) && !player.hand;

function dropBlanks(part, section) {
  for (const { name, path, type, required } of keysIn(section)) {
    const value = part[name];
    if (isBlank(value) && !required && type !== "calls") delete part[name];
    else if (!value) continue;
    else if (type === "sizes") part[name] = value.filter((size) => !isBlank(size));
    else if (type === "needs" && Object.keys(value).length === 0) delete part[name];
    else if (type === "section") dropBlanks(value, path);
    else if (type === "list" || type === "lines") value.forEach((item) => dropBlanks(item, `${path}[]`));
    else if (type === "options") Object.values(value).filter(Array.isArray).flat().forEach((line) => dropBlanks(line, `${section}.lines[]`));
  }
}

/** The game that a draft stands for. It may use any key; the server finds the oldest format that will do. */
export function gameOf(draft) {
  const game = structuredClone(draft);
  if (!(game.format > VOCABULARY.format)) game.format = VOCABULARY.format;
  if (!hasPoint(game)) delete game.player.sets_point;
  dropBlanks(game, "");
  return game;
}

/** Whether the editor can show it: its sections and lists are such. Its values may be wrong. */
export function isDraft(part, section = "") {
  return isTable(part) && keysIn(section).every(({ name, path, type, required }) => {
    const value = part[name];
    if (value === undefined) return !(required && (type === "section" || type === "sizes"));
    if (type === "section") return isDraft(value, path);
    if (type === "list" || type === "lines") return Array.isArray(value) && value.every((item) => isDraft(item, `${path}[]`));
    if (type === "sizes") return Array.isArray(value);
    if (type === "paytable" || type === "board" || type === "needs") return isTable(value);
    if (type === "options") return isTable(value) && Object.keys(value).length > 0 && Object.values(value).every(isPaytable);
    return value !== null;
  });
}

/** Where a wager keeps the table that is in play. */
export function slotOf({ options, in_play, lines }) {
  if (options) return ["options", String(in_play ?? Object.keys(options)[0])];
  return [lines ? "lines" : "pays"];
}

/** Where a game keeps the table that the API calls ["side_bets", 0, "pays"] or the like. */
export function tablePath(game, path) {
  const wager = path.slice(0, -1);
  return path.at(-1) === "pays" ? [...wager, ...slotOf(valueAt(game, wager) ?? {})] : path;
}

// In a typed strategy, each line's conditions are one text, joined by "and".

/** Where a part of a strategy keeps its lines. */
export const linesKey = (part) => (part === "point" ? "prefer" : "rules");

function withConditions(strategy, convert) {
  const copy = structuredClone(strategy);
  if (copy.point?.prefer) copy.point.prefer = copy.point.prefer.map(convert);
  for (const { name } of STREETS) {
    if (copy[name]?.rules) copy[name].rules = copy[name].rules.map((rule) => ({ ...rule, when: convert(rule.when) }));
  }
  return copy;
}

export const asTyped = (strategy) => withConditions(strategy, (when) => [when].flat().join(" and "));
export const strategyOf = (typed) => withConditions(typed, (text) => text.split(/\s+(?:and|&)\s+/i).filter((part) => part.trim()));

export function isTypedStrategy(typed) {
  try {
    return isTable(strategyOf(typed));
  } catch {
    return false;
  }
}
