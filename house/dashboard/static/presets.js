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

const changed = ({ name }) => ({ name: `${name} (changed)`, description: `Changed from the preset ${name}.` });

/** `draft`, with a new name and description if the edit from `before` took its rules away from a
 *  preset's, or back to them. Words of the designer's own are left alone. */
export function reworded(draft, before) {
  const [was, now] = [before, draft].map((one) => GAMES.get(rulesOf(one)));
  if (Boolean(was) === Boolean(now)) return draft;
  const [from, to] = now ? [changed(now), now] : [was, changed(was)];
  const untouched = ["name", "description"].filter((key) => draft[key] === from[key]);
  return { ...draft, ...Object.fromEntries(untouched.map((key) => [key, to[key]])) };
}
