// The Report tab: the math report's downloads, and the rules in words.

import { bindSettings } from "../address.js";
import { $, explainIn, h, put, saveFile } from "../dom.js";
import { Task } from "../task.js";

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
  writing.run(game, async (job) => {
    const { name, media_type, content } = await job("report/full?typing", { format, ...terms() });
    saveFile(name, new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))], { type: media_type }));
  }, (error) => explainIn($("#report-fault"), inputs, error));
}

export function showReport({ status, game, analysis, display }) {
  put($("#rules"), display.rules.map((step) => h("li", step)));
  if (status !== "exact") return withholdReport();
  $("#report-note").textContent = `Rules hash ${analysis.rules_hash.slice(0, 16)}…`;
  for (const button of buttons) Object.assign(button, { disabled: false, onclick: () => download(game, button.dataset.format) });
}
