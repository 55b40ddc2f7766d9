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

/** A search names a game after the hash of its rules. */
const isFound = ({ name, description }) => / [0-9a-f]{8}$/.test(name) && /^From a sweep of /.test(description);
const changedFound = ({ name }) => ({ name: `${name} (changed)`, description: `Changed from ${name}, which a search found.` });
const FOUND = new Map(); // those that were edited, by the name that they then got

function swapWords(draft, from, to) {
  const untouched = ["name", "description"].filter((key) => draft[key] === from[key]);
  return { ...draft, ...Object.fromEntries(untouched.map((key) => [key, to[key]])) };
}

/** `draft`, with a new name and description if the edit from `before` took its rules away from a
 *  preset's or a found game's, or back to them. Words of the designer's own are left alone. */
export function reworded(draft, before) {
  if (isFound(before) && rulesOf(draft) !== rulesOf(before)) {
    FOUND.set(changedFound(before).name, before);
    return swapWords(draft, before, changedFound(before));
  }
  const found = FOUND.get(draft.name);
  if (found && rulesOf(draft) === rulesOf(found)) return swapWords(draft, changedFound(found), found);
  const [was, now] = [before, draft].map((one) => GAMES.get(rulesOf(one)));
  if (Boolean(was) === Boolean(now)) return draft;
  return now ? swapWords(draft, changed(now), now) : swapWords(draft, was, changed(was));
}
