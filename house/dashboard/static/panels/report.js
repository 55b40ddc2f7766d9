// The Report tab: the math report's downloads, and the rules in words.

import { bindSettings } from "../address.js";
import { $, explainIn, h, put, saveResult } from "../dom.js";
import { Task } from "../task.js";
import { chosenStrategy } from "./strategy.js";

const writing = new Task($("#report-progress"), "Writing the report", { started: true });
const buttons = [...document.querySelectorAll("[data-format]")];
const inputs = [...document.querySelectorAll("#terms input")];
const terms = bindSettings(inputs);

export function withholdReport() {
  for (const button of buttons) button.disabled = true;
  $("#report-note").textContent = "Ready once the design is solved exactly";
}

function download(game, format) {
  explainIn($("#report-fault"), inputs);
  const parts = { strategy: $("#with-new-card").checked ? "new" : chosenStrategy(), protection: $("#with-protection").checked };
  writing.run(game, async (job) => {
    saveResult(await job("report/full?typing", { format, ...terms(), ...parts }));
  }, (error) => explainIn($("#report-fault"), inputs, error));
}

export function showReport({ status, game, analysis, display }) {
  put($("#rules"), display.rules.map((step) => h("li", step)));
  if (status !== "exact") return withholdReport();
  $("#report-note").textContent = `Rules hash ${analysis.rules_hash.slice(0, 16)}…`;
  for (const button of buttons) Object.assign(button, { disabled: false, onclick: () => download(game, button.dataset.format) });
}
