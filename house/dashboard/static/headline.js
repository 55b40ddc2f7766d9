// The house edge at the top of the page, and how far it can be trusted.

import { $, h, put, tiles } from "./dom.js";
import { percent } from "./format.js";

const BADGES = {
  checking: "Updating", exact: "Exact", bound: "Upper bound", unsolved: "Not solved yet", fault: "Not current",
};
const TILES = ["Element of risk", "RTP per ante", "Standard deviation", "Largest payout"];

/** `status` is one of BADGES. All but "exact" and "bound" dim every figure on the page. */
export function showStatus(status, ...note) {
  document.body.dataset.status = status;
  $("#badge").textContent = BADGES[status];
  $("#progress").hidden = true;
  if (note.length) put($("#status-note"), note);
}

export function showAnswer({ status, analysis, display }) {
  const bound = status === "bound";
  put($("#edge"), analysis ? [bound && "≤ ", display.figures[0].value.replace("-", "−")] : "—");
  put($("#tiles"), tiles(TILES.map((label) =>
    display.figures?.find((figure) => figure.label === label) ?? { label, value: "—", note: "" })));
  $("#headline").classList.toggle("adverse", Boolean(analysis?.favours_player));
  showStatus(status, display.verdict);
}

export function showProgress({ state, progress }) {
  $("#progress").hidden = false;
  $("#progress progress").value = progress;
  $("#progress span").textContent = state === "queued" ? "Waiting for the solver" : `Solving ${percent(progress, 0)}`;
}

export const action = (text, onclick) => h("button.link", { type: "button", onclick }, text);
