// The design lives in the address: #v=1&preset=NAME, or #v=1&game=JSON in base64url.
// It is kept as typed, faults and all, so that a reload loses nothing.

import { presetOf, presets } from "./presets.js";

const VERSION = 1;

const fields = () => new URLSearchParams(location.hash.slice(1));

export function encode(draft) {
  const bytes = new TextEncoder().encode(JSON.stringify(draft));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function decode(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return JSON.parse(new TextDecoder().decode(Uint8Array.from(binary, (byte) => byte.charCodeAt(0))));
}

/** The address's design. Throws an Error that says why there is none. */
export function readDesign() {
  const { v = VERSION, game, preset } = Object.fromEntries(fields());
  if (v > VERSION) throw new Error("This link was made by a newer double-holdem; upgrade to open it.");
  if (game === undefined) {
    const found = preset === undefined ? presets[0] : presets.find(({ id }) => id === preset);
    if (!found) throw new Error(`This link names a preset that is not here: ${preset}.`);
    return structuredClone(found.game);
  }
  try {
    return decode(game);
  } catch {
    throw new Error("This link is damaged; perhaps it was cut short.");
  }
}

export const readSetting = (name) => fields().get(name);

let unwritten = {};

/** A `step` is one that the browser's Back button undoes. A null value removes its field. */
export function writeSettings(changes, { step = false } = {}) {
  Object.assign(unwritten, changes);
  const all = Object.entries({ v: VERSION, ...Object.fromEntries(fields()), ...unwritten });
  const address = `#${new URLSearchParams(all.filter(([, value]) => value !== null))}`;
  try {
    history[step ? "pushState" : "replaceState"](null, "", address);
    unwritten = {};
  } catch {
    setTimeout(() => writeSettings({}), 2000); // Safari rations changes of address
  }
}

/** Keep inputs in the address, by name. Those that share a name follow each other. Returns a
 *  function that gives the values that are not blank. */
export function bindSettings(inputs, onChange = () => {}) {
  for (const input of inputs) {
    const follow = () => (input.value = readSetting(input.name) ?? input.value);
    addEventListener("popstate", follow);
    follow();
    input.oninput = () => {
      for (const twin of document.getElementsByName(input.name)) if (twin !== input) twin.value = input.value;
      writeSettings({ [input.name]: input.value });
      onChange();
    };
  }
  return () => Object.fromEntries(inputs.filter(({ value, required }) => required || value.trim()).map(({ name, value }) => [name, value]));
}

export function writeDesign(draft, how) {
  const preset = presetOf(draft);
  writeSettings({ v: VERSION, preset, game: preset ? null : encode(draft) }, how);
}

// The address follows an edit after a moment. A reload within that moment finds the design here.
const KEPT = "design";

/** A browser may be set to refuse storage. The address then still has all but the last moment. */
function stored(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export const keepForReload = (draft) => stored((storage) => storage.setItem(KEPT, JSON.stringify(draft)));

export function keptAtReload() {
  const [{ type }] = performance.getEntriesByType("navigation");
  return type === "reload" ? stored((storage) => JSON.parse(storage.getItem(KEPT))) : null;
}
