// The page's one state, and its one history, which is the browser's.
//
//   design   {game, strategy, terms}, all as typed. It is never changed in place, and a game
//            that was left never comes back as the same object. Until the designer chooses a
//            strategy there is none, and the game's own card is shown.
//   tab      The tab that was chosen.
//   notice   A message above the page. The next change of design clears it.
//   removed  What edits took out of the design, by path, so that putting it back loses nothing.
//
// The address always holds the design and the tab. So Back, Forward, a reload and a shared link are
// all the same thing: reading the address.

import { addressOf, stateAt } from "./address.js";
import { useLayoutEffect, useState } from "./preact.js";
import { reworded } from "./presets.js";

const RETRY_MS = 1000;

let state;
let typingIn = null; // the field whose edits make up the newest step of the history
let unwritten = null; // the timer of a write that the browser refused
let listener = () => {};

function update(changes) {
  state = { ...state, ...changes };
  listener(state);
}

function followAddress() {
  clearTimeout(unwritten);
  typingIn = null;
  update({ ...stateAt(location.hash), removed: {} });
}

/** Browsers ration changes of address: past the limit, some throw and others do nothing. */
function writeAddress(method) {
  const address = addressOf(state);
  clearTimeout(unwritten);
  if (address === location.hash) return;
  try {
    history[method](null, "", address);
  } catch {
    // It is tried again below.
  }
  if (address !== location.hash) unwritten = setTimeout(writeAddress, RETRY_MS, method);
}

function commit(design, removed, field) {
  const before = location.hash;
  update({ design, removed, notice: undefined });
  writeAddress(field && field === typingIn ? "replaceState" : "pushState");
  if (location.hash !== before) typingIn = field;
}

/** Replace `parts` of the design, as one step that Back undoes. All that is typed in one visit to a
 *  `field` is one step. */
export function change(parts, { field = null, removed = {} } = {}) {
  const design = { ...state.design, ...parts };
  design.game = reworded(design.game, state.design.game);
  commit(design, { ...state.removed, ...removed }, field);
}

/** Start on another game. The table's terms stay, but a strategy belongs to its game. */
export function openGame(game) {
  commit({ game: structuredClone(game), strategy: undefined, terms: state.design.terms }, {}, null);
}

export function openTab(tab) {
  update({ tab });
  writeAddress("replaceState");
}

export const notify = (notice) => update({ notice });

export const link = () => new URL(addressOf(state), location.href).href;

/** For the page's root, which passes the state down. */
export function useStore() {
  const [, redraw] = useState();
  useLayoutEffect(() => void (listener = redraw), []);
  return state;
}

addEventListener("popstate", followAddress);
addEventListener("focusout", () => (typingIn = null));
followAddress();
