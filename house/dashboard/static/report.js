// The Report tab: the math report's downloads, and the rules in words.

import { Latest, fetchFile, runJob } from "./api.js";
import { $, explain, h, put, saveFile } from "./dom.js";

const buttons = [...document.querySelectorAll("[data-format]")];

export function withholdReport() {
  for (const button of buttons) button.disabled = true;
  $("#report-note").textContent = "Ready once the design is solved exactly";
}

export function showReport({ status, game, analysis, display }) {
  put($("#rules"), display.rules.map((step) => h("li", step)));
  if (status !== "exact") return withholdReport();
  $("#report-note").textContent = `Rules hash ${analysis.rules_hash.slice(0, 16)}…`;
  for (const button of buttons) {
    button.disabled = false;
    button.onclick = () => new Latest().run(async (signal) => {
      explain($("#report-fault"));
      await runJob("solve", { game }, signal); // at once, unless the server has since forgotten it
      saveFile(...(await fetchFile("report", { game, format: button.dataset.format })));
    }, (error) => explain($("#report-fault"), null, error.message));
  }
}
