// The presets, and telling a design that is one from a design that only began as one.

import { ask } from "./api.js";
import { gameOf } from "./draft.js";

export const { presets } = await ask("presets");

/** The same for equal drafts, whatever the order of their keys and whether 2 was typed as "2". */
const spelling = (draft) => JSON.stringify(gameOf(draft), (_, value) => {
  if (value?.constructor === Object) return Object.fromEntries(Object.entries(value).sort());
  return typeof value === "number" ? String(value) : value;
});
const rulesOf = (draft) => spelling({ ...draft, name: "", description: "" });

const IDS = new Map(presets.map(({ id, game }) => [spelling(game), id]));
const GAMES = new Map(presets.map(({ game }) => [rulesOf(game), game]));

export const presetOf = (draft) => IDS.get(spelling(draft)) ?? null;
export const presetWithRules = (draft) => GAMES.get(rulesOf(draft));

const changed = ({ name }) => ({ name: `${name} (changed)`, description: `Changed from the preset ${name}.` });

/** New words for a draft whose rules have just left the preset `before`, or come back to one.
 *  Words of the designer's own are left alone. */
export function rewording(draft, before) {
  const now = presetWithRules(draft);
  if (Boolean(now) === Boolean(before)) return [];
  const [from, to] = now ? [changed(now), now] : [before, changed(before)];
  return ["name", "description"].filter((key) => draft[key] === from[key]).map((key) => [key, to[key]]);
}
