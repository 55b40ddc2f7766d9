// The house edge at the top of the page, and how far it can be trusted.

import { $, h, put, tiles } from "./dom.js";
import { percent } from "./format.js";

const BADGES = {
  checking: "Updating", exact: "Exact", bound: "Upper bound", unsolved: "Not solved yet", invalid: "Not current",
};
const TILES = ["element_of_risk", "rtp_per_ante", "standard_deviation", "largest_payout"];

const FLICKER_MS = 100; // most answers come sooner, and then nothing needs dimming

let dimming;

/** `status` is one of BADGES. "checking" and "invalid" dim every figure on the page. */
export function showStatus(status, ...note) {
  document.body.dataset.status = status;
  Object.assign($("#badge"), { className: status, textContent: BADGES[status] });
  const dim = (stale) => document.body.classList.toggle("stale", stale);
  if (status === "checking") dimming ??= setTimeout(dim, FLICKER_MS, true);
  else {
    dimming = clearTimeout(dimming);
    dim(status === "invalid");
  }
  $("#progress").hidden = true;
  if (note.length) put($("#status-note"), note);
}

export function showAnswer({ status, analysis, display }) {
  const figure = (measure) => display.figures.find(({ key }) => key === measure);
  put($("#edge"), display.edge ?? "—");
  if (analysis) put($("#tiles"), tiles(TILES.map(figure)));
  else for (const value of $("#tiles").querySelectorAll("dd:not(.note)")) put(value, "—");
  $("#headline").classList.toggle("adverse", Boolean(analysis?.favours_player));
  showStatus(status, display.verdict);
}

export function showProgress({ state, progress }) {
  $("#progress").hidden = false;
  $("#progress progress").value = progress;
  $("#progress span").textContent = state === "queued" ? "Waiting" : `Solving ${percent(progress, 0)}`;
}
