// The Strategy tab: rules that a person can follow, what they cost, and a card to print.

import { decode, encode, readSetting, writeSettings } from "../address.js";
import { Latest, ask, fetchFile, pause, withinLimit } from "../api.js";
import { colour, plot } from "../charts.js";
import { $, explain, explainIn, h, options, put, saveFile, saveResult, table, tiles, whenFileChosen } from "../dom.js";
import { Form } from "../editor/form.js";
import { asTyped, layOutStrategy, linesPath, strategyOf } from "../editor/strategy.js";
import { capital, fraction, percent } from "../format.js";
import { Task } from "../task.js";

const TYPING_MS = 500;
const BEST = { format: 1, name: "My strategy" };

const offering = new Task($("#strategy-progress"), "Solving");
const pricing = new Task($("#strategy-progress"), "Pricing");
const making = new Task($("#card-progress"), "Searching", { started: true });
const printing = new Task($("#print-progress"), "Printing", { started: true });
const form = new Form($("#strategy-form"), (self) => layOutStrategy(self, game), () => keep(TYPING_MS));
let game;
let exact = false;
let shipped = [];
let own = null; // the strategy, once it is the designer's; until then it follows the game

function followAddress() {
  try {
    if (readSetting("strategy")) own = asTyped(strategyOf(decode(readSetting("strategy"))));
    else if (own) writeSettings({ strategy: encode(own) });
  } catch {
    explain($("#strategy-fault"), null, "The strategy in this link is damaged; perhaps it was cut short.");
  }
}
addEventListener("popstate", followAddress);
followAddress();

const strategy = () => strategyOf(form.draft.strategy);

/** The strategy that the designer chose, if any, for the report. */
export const chosenStrategy = () => own && strategyOf(own);

function showPriced({ expected_return, cost, lines, warnings, display }) {
  put($("#strategy-cost"), tiles([
    { label: "Cost against best play", value: percent(fraction(cost)), note: "of the ante, exactly" },
    { label: "House edge", value: percent(-fraction(expected_return)), note: "against this strategy" },
  ]));
  put($("#strategy-warnings"), warnings.map((warning) => h("li", warning)));
  form.annotate(lines.flatMap(({ part, number, rate, cost: lost }) => {
    const at = [...linesPath(part), number ? number - 1 : "otherwise"];
    return [[[...at, "rate"], percent(fraction(rate), 2)], [[...at, "cost"], percent(fraction(lost), 3)]];
  }));
  const worst = display.map(({ line, mistakes }) => h("div", h("dt", line), mistakes.slice(0, 3).map((mistake) => h("dd", mistake))));
  put($("#mistakes"), worst).parentNode.hidden = worst.length === 0;
  $("#strategy").ariaBusy = false;
}

function price(delay = 0) {
  $("#strategy").ariaBusy = true;
  form.annotate();
  $("#print-card").disabled = $("#make-card").disabled = !exact;
  if (!exact) return;
  pricing.run(game, async (job, signal) => {
    await ask("strategy/check?typing", { game, strategy: strategy() }, signal);
    form.showFaults();
    await pause(delay, signal);
    showPriced(await job("strategy", { strategy: strategy() }));
  }, ({ faults = [] }) => form.showFaults(faults).some(Boolean));
}

function keep(delay, how) {
  own = form.draft.strategy;
  writeSettings({ strategy: encode(own) }, how);
  explain($("#strategy-fault"));
  price(delay);
}

function adopt(chosen) {
  form.open({ strategy: asTyped(chosen) });
  keep(0, { step: true });
}

function drawCurve(curve) {
  $("#card-curve").hidden = false;
  plot($("#card-curve"), [{
    x: curve.map(({ lines }) => lines), y: curve.map(({ estimated_cost }) => estimated_cost), mode: "lines+markers",
    line: { color: colour("green") }, hovertemplate: "%{x} lines: about %{y:.2%}<extra></extra>",
  }], {
    xaxis: { title: { text: "Lines on the card" }, zeroline: false },
    yaxis: { tickformat: ".1%", rangemode: "tozero", title: { text: "Cost (sampled)", standoff: 10 } },
  });
}

const errand = (work) => new Latest().run(work, (error) => explain($("#strategy-fault"), null, capital(error.message)));

$("#card-form").onsubmit = (event) => {
  event.preventDefault();
  const explainLines = (error) => explainIn($("#card-fault"), [$("#card-lines")], error);
  explainLines();
  making.run(game, async (job) => {
    const card = await job("strategy/card?typing", { lines: $("#card-lines").value });
    adopt(card.strategy);
    drawCurve(card.curve);
  }, explainLines);
};
$("#print-card").onclick = () => printing.run(game, async (job) => saveResult(await job("strategy/print", { strategy: strategy() })));
$("#save-strategy").onclick = () => errand(async () => saveFile(...(await fetchFile("export/strategy", { strategy: strategy() }))));
whenFileChosen($("#open-strategy"), (file) => errand(async () => {
  adopt((await ask(`import/strategy?${new URLSearchParams({ name: file.name })}`, withinLimit(file))).strategy);
}));
$("#use-shipped").onclick = () => adopt(shipped[$("#shipped").value]?.strategy ?? BEST);

export function withholdStrategy() {
  exact = false;
  $("#card-curve").hidden = true;
  if (form.draft) price();
}

export function showStrategy(answer) {
  [game, exact] = [answer.game, answer.status === "exact"];
  offering.run(game, async (_, signal) => {
    const offered = await ask("strategies", { game }, signal);
    shipped = offered.strategies;
    put($("#shipped"), options([...shipped.map(({ strategy: { name } }, n) => [n, name]), ["best", "No rules yet"]]));
    put($("#conditions"), offered.conditions.map(({ example }) => h("option", { value: example })));
    put($("#vocabulary"), table(["Condition", "Holds when"], offered.conditions.map(({ example, meaning }) => [example, capital(meaning)]), 2));
    form.open({ strategy: own ?? asTyped(shipped.find(({ id }) => id === "card")?.strategy ?? BEST) });
    price();
  });
}
