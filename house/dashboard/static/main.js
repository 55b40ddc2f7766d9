// Every edit overtakes the last: the design is priced at once, then solved exactly.

import { keepForReload, keptAtReload, readDesign, writeDesign } from "./address.js";
import { Latest, ask, consent, fetchFile, onceSolved, pause, runJob, withinLimit } from "./api.js";
import { $, action, h, options, put, saveFile, whenFileChosen } from "./dom.js";
import { gameOf, tablePath, valueAt } from "./draft.js";
import { Form } from "./editor/form.js";
import { layOutEditor } from "./editor/layout.js";
import { capital, percent } from "./format.js";
import { showAnswer, showProgress, showStatus } from "./headline.js";
import { showAdviser } from "./panels/adviser.js";
import { showComparison } from "./panels/compare.js";
import { showOverview, showTables } from "./panels/overview.js";
import { showProtection, withholdProtection } from "./panels/protection.js";
import { showReport, withholdReport } from "./panels/report.js";
import { showRisk, withholdRisk } from "./panels/risk.js";
import { showStrategy, withholdStrategy } from "./panels/strategy.js";
import { showTuner } from "./panels/tune.js";
import { showWagers } from "./panels/wagers.js";
import { presetOf, presetWithRules, presets, rewording } from "./presets.js";
import { openTab, setUpTabs } from "./tabs.js";
import { Task } from "./task.js";

const TYPING_MS = 300; // a pause this long starts the solve
const PAINT_MS = 25; // the edge is painted first, and the rest of the page a frame later

const editor = new Form($("#editor"), layOutEditor, edited);
const evaluation = new Latest();
let answer = null; // about the design as it now stands, or null
let unwritten = null; // an edit that the address does not yet hold
let unchanged; // the preset whose rules the design had before this edit, if any

const PANELS = {
  overview: showOverview,
  tables: showTables,
  wagers: showWagers,
  risk: showRisk,
  tune: showTuner,
  strategy: showStrategy,
  protection: showProtection,
  adviser: showAdviser,
  compare: showComparison,
  report: showReport,
};
const selectTab = setUpTabs(showPanel);

function showPanel() {
  Task.leave();
  if (answer) PANELS[openTab()]?.(answer, editor);
}

function notify(message) {
  $("#notice").hidden = !message;
  $("#notice span").textContent = message;
}

async function show(latest, signal) {
  answer = latest;
  editor.showFaults(answer.display.slips, { slips: true });
  showAnswer(answer);
  await pause(PAINT_MS, signal);
  document.title = `${answer.game.name} · Double Hold'em designer`;
  put($("#warnings"), answer.warnings.map((warning) => h("li", warning)));
  document.body.classList.toggle("has-figures", Boolean(answer.analysis));
  showPanel();
  updateAddress();
}

async function showCosts(signal) {
  const { game, display, analysis } = answer;
  const { costs } = await onceSolved(game, signal, () => ask("costs", { game }, signal));
  const beside = ({ table, line, cost }) => {
    const path = tablePath(editor.draft, table);
    const { lines } = display.tables.find((one) => String(one.path) === String(table));
    return [[...path, Array.isArray(valueAt(editor.draft, path)) ? lines.findIndex(({ key }) => key === line) : line], percent(cost)];
  };
  const edge = ({ house_edge }, n) => [["side_bets", n], `${house_edge < 0 ? "favours the player:" : "house edge"} ${percent(house_edge)}`, house_edge < 0];
  editor.annotate([...costs.map(beside), ...analysis.side_bets.map(edge)]);
}

function showRefusal({ field = [], faults, message }) {
  updateAddress();
  editor.annotate();
  if (field[0] !== "game") {
    showStatus(answer?.status ?? "invalid", capital(message), " ", action("Try again", evaluate));
    return;
  }
  const mark = () => editor.showFaults(faults.map((fault) => ({ ...fault, field: fault.field.slice(1) })));
  if (!mark().every(Boolean)) return showStatus("invalid", capital(message));
  const reveal = () => {
    if ($("#tab-editor").offsetParent) selectTab("editor");
    mark()[0].focus();
  };
  showStatus("invalid", faults.length > 1 ? `${faults.length} values need mending. ` : "A value needs mending. ", action("Show me", reveal));
}

function evaluate() {
  const game = gameOf(editor.draft);
  answer = null;
  for (const stop of [Task.overtake, withholdRisk, withholdStrategy, withholdProtection, withholdReport]) stop();
  showStatus("checking");
  $("#title").textContent = game.name || "Untitled game";
  $("#preset").value = presetOf(editor.draft) ?? "";
  unchanged = presetWithRules(editor.draft);
  keepForReload(editor.draft);
  evaluation.run(async (signal) => {
    await show(await ask("price?typing", { game }, signal), signal);
    if (answer.analysis) await showCosts(signal);
    else editor.annotate();
    if (answer.status === "exact") return;
    await pause(TYPING_MS, signal);
    await show(await runJob("solve", { game }, signal, showProgress), signal);
    await showCosts(signal);
  }, showRefusal);
}

function edited({ step }) {
  notify("");
  for (const [key, words] of rewording(editor.draft, unchanged)) editor.write([key], words);
  evaluate();
  unwritten = { step: step || unwritten?.step };
  setTimeout(updateAddress, TYPING_MS);
}

/** Changing the address slows the browser, so it waits for the edit's answer if that is prompt. */
function updateAddress() {
  if (unwritten) writeDesign(editor.draft, unwritten);
  unwritten = null;
}

function start(draft, step = true) {
  editor.open(draft);
  unchanged = presetWithRules(draft);
  edited({ step });
}

function followAddress() {
  unwritten = null;
  try {
    const draft = readDesign();
    try {
      gameOf(draft);
      editor.open(draft);
    } catch {
      throw new Error("This link does not hold a design.");
    }
  } catch (error) {
    editor.open(structuredClone(presets[0].game));
    notify(`${error.message} This is the standard game instead.`);
  }
  evaluate();
}

const errand = (work) => new Latest().run(work, (error) => notify(error.message));

put($("#preset"), h("option", { value: "", disabled: true }, "Presets…"), options(presets.map(({ id, name }) => [id, name])));
$("#preset").onchange = ({ target }) => start(structuredClone(presets.find(({ id }) => id === target.value).game));
whenFileChosen($("#open"), (file) => errand(async () => {
  start((await ask(`import/game?${new URLSearchParams({ name: file.name })}`, withinLimit(file))).game);
}));
$("#save").onclick = () => errand(async () => saveFile(...(await fetchFile("export/game", { game: gameOf(editor.draft) }))));
$("#share").onclick = async ({ target }) => {
  updateAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    target.textContent = "Copied";
    setTimeout(() => (target.textContent = "Copy link"), 1500);
  } catch {
    notify("The browser would not copy it. The address bar holds the same link.");
  }
};
$("#skip").onclick = () => $("[role=tab][aria-selected=true]").focus();
$("#notice button").onclick = () => notify("");
addEventListener("popstate", followAddress);

if ("fromElsewhere" in document.body.dataset) {
  notify("Another site opened this design, so nothing is solved until you say so.");
  $("#notice button").textContent = "Solve it";
  consent.then(() => ($("#notice button").textContent = "Dismiss"));
}
const kept = keptAtReload();
if (kept) start(kept, false);
else followAddress();
