// The page's one state, and its one history, which is the browser's.
//
//   design   {game, strategy, brief, terms}, all as typed. It is never changed in place, and a game
//            that was left never comes back as the same object. Until the designer chooses a
//            strategy there is none, and the game's own card is shown.
//   tab      The tab that was chosen.
//   notice   A message above the page. The next change of design clears it.
//   removed  What edits took out of the design, by path, so that putting it back loses nothing.
//   shelved  The values of keys that ceased to apply, by path, until they apply again.
//
// The address holds the design and the tab. So Back, Forward, a reload and a shared link are
// all the same thing: reading the address.

import { addressOf, stateAt } from "./address.js";
import { refitted } from "./editor/applies.js";
import { useLayoutEffect, useState } from "./preact.js";
import { reworded } from "./presets.js";

const TYPING_MS = 300;
const RETRY_MS = 1000;

let state;
let typingIn = null; // the field whose edits make up the newest step of the history
let unwritten = null; // the {method, timer} of a change that the address does not hold yet
let listener = () => {};

function update(changes) {
  state = { ...state, ...changes };
  listener(state);
}

/** The tab's own storage, which a browser may be set to refuse. */
function inStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** Until then the address waits in storage, where a reload finds it. */
function writeLater(method, delay) {
  clearTimeout(unwritten?.timer);
  unwritten = { method, timer: setTimeout(writeAddress, delay, method) };
  inStorage((storage) => storage.setItem("address", addressOf(state)));
}

function forgetUnwritten() {
  clearTimeout(unwritten?.timer);
  unwritten = null;
  inStorage((storage) => storage.removeItem("address"));
}

/** Browsers ration changes of address: past the limit, some throw and others do nothing. */
function writeAddress(method) {
  const address = addressOf(state);
  forgetUnwritten();
  if (address === location.hash) return;
  try {
    history[method](null, "", address);
  } catch {
    // It is tried again below.
  }
  if (address !== location.hash) writeLater(method, RETRY_MS);
}

function follow(address) {
  forgetUnwritten();
  typingIn = null;
  update({ ...stateAt(address), removed: {}, shelved: {} });
}

/** A new step is written at once. More typing waits for a pause, as writing slows the browser. */
function commit(design, kept, field) {
  const sameStep = field !== null && field === typingIn;
  if (unwritten && !sameStep) writeAddress(unwritten.method);
  update({ design, ...kept, notice: undefined });
  if (sameStep) return writeLater(unwritten?.method ?? "replaceState", TYPING_MS);
  typingIn = addressOf(state) === location.hash ? null : field; // an edit that changes nothing is no step
  writeAddress("pushState");
}

/** Replace `parts` of the design, as one step that Back undoes. All that is typed in one visit to a
 *  `field` is one step. */
export function change(parts, { field = null, removed = {}, shelved = state.shelved } = {}) {
  const design = { ...state.design, ...parts };
  design.game = reworded(design.game, state.design.game);
  commit(design, { removed: { ...state.removed, ...removed }, shelved }, field);
}

/** As `change`, for an edit of the game after which other keys may cease to apply. */
export function editGame(edited, how) {
  const { game, shelved } = refitted(edited, state.design.game, state.shelved);
  change({ game }, { ...how, shelved });
}

/** Start on another game, with any other `parts` of a design. The table's terms and the brief stay,
 *  but a strategy belongs to its game. */
export function openGame(game, parts) {
  const { terms, brief } = state.design;
  commit({ game: structuredClone(game), strategy: undefined, brief: brief && { ...brief, game: undefined }, terms, ...parts }, { removed: {}, shelved: {} }, null);
}

export function openTab(tab) {
  update({ tab });
  writeAddress(unwritten?.method ?? "replaceState");
}

export const notify = (notice) => update({ notice });

export const link = () => new URL(addressOf(state), location.href).href;

/** For the page's root, which passes the state down. */
export function useStore() {
  const [, redraw] = useState();
  useLayoutEffect(() => void (listener = redraw), []);
  return state;
}

addEventListener("popstate", () => follow(location.hash));
addEventListener("focusout", () => {
  typingIn = null;
  if (unwritten) writeAddress(unwritten.method);
});

const [{ type: arrival }] = performance.getEntriesByType("navigation");
const waiting = arrival === "reload" && inStorage((storage) => storage.getItem("address"));
follow(waiting || location.hash);
if (waiting) writeAddress("replaceState");
