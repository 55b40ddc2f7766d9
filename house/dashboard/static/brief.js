// A brief as it is typed, which the design holds:
//
//   name, target, within, table, lock   as in a brief's file
//   require   [figure, range] pairs. One with no range asks nothing.
//   vary      [rule, values] pairs, with commas between the values
//   screen    false if no game may be ruled out by an estimate
//   plot      {x, y}: the figures that were chosen for the plot
//   game      The game that is searched from, once the editor holds one that was found.

import { isDraft } from "./draft.js";

export const NEW_BRIEF = { target: "", within: "", table: "", lock: [], require: [["house_edge", ""], ["fold_rate", ""]], vary: [], screen: true };

const isText = (value) => typeof value === "string";
const arePairs = (list) => Array.isArray(list) && list.every((pair) => Array.isArray(pair) && pair.length === 2 && pair.every(isText));

export function isTypedBrief(typed) {
  const { target, within, table, lock, require, vary, game } = typed ?? {};
  return [target, within, table].every(isText) && Array.isArray(lock) && [require, vary].every(arePairs) && (game === undefined || isDraft(game));
}

/** As the API takes it. */
export function briefOf({ name, target, within, table, lock, require, vary }) {
  const asked = require.filter(([, range]) => range.trim());
  const rangesOf = (figure) => asked.filter(([one]) => one === figure).map(([, range]) => range);
  return {
    name,
    ...(target.trim() && { target, lock, within: within.trim() || undefined, table: table || undefined }),
    require: Object.fromEntries(asked.map(([figure]) => [figure, rangesOf(figure)])),
    vary: Object.fromEntries(vary),
  };
}

/** From what the API makes of a brief's file. */
export function typedBrief({ brief: { format, require, vary, ...tuning }, order }) {
  const quoted = (value) => (value.includes(",") && !value.startsWith("{") ? JSON.stringify(value) : value);
  return {
    ...NEW_BRIEF,
    ...tuning,
    require: order.filter((key) => key in require).flatMap((figure) => [require[figure]].flat().map((range) => [figure, range])),
    vary: order.filter((key) => key in vary).map((key) => [key, vary[key].map(quoted).join(", ")]),
  };
}
