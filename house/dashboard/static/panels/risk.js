// The Risk tab: the win per hour, and the house's result over many rounds.

import { bindSettings } from "../address.js";
import { ask, onceSolved, pause } from "../api.js";
import { colour, plot } from "../charts.js";
import { $, explainIn, grid, h, put, table, tiles } from "../dom.js";
import { decimal, percent, signed } from "../format.js";
import { Task } from "../task.js";

const SHADES = { 99: "#dcebe3", 95: "#b9d8c9", 90: "#8fc0a9" };
const TYPING_MS = 150;

const inputs = [$("#ante"), $("#rounds_per_hour")];
const settings = bindSettings(inputs, () => showOutlook());
const cap = bindSettings([$("#cap-payout")]);
const asking = new Task($("#risk-progress"), "Solving");
const modelling = new Task($("#casual-progress"), "Pricing casual play");
const capping = new Task($("#cap-progress"), "Solving each ante", { started: true });
let priced;
let outlook;

const isDecade = ({ rounds }) => Number.isInteger(Math.log10(rounds));

function drawBands() {
  const { results, ante } = outlook;
  const share = $("#scale").value === "share";
  const series = (pick) => results.map((row) => (share ? (100 * pick(row)) / (row.rounds * ante) : pick(row)));
  const x = results.map(({ rounds }) => rounds);
  const unit = (value) => (share ? `%{${value}:.2f}%` : `%{${value}:,.0f}`);
  const bands = [99, 95, 90].flatMap((level) => {
    const [low, high] = [0, 1].map((end) => series((row) => row.bands[level][end]));
    const edge = { x, mode: "lines", line: { width: 0, color: SHADES[level] } };
    return [
      { ...edge, y: low, showlegend: false, hoverinfo: "skip" },
      { ...edge, y: high, customdata: low, name: `${level}%`, fill: "tonexty", fillcolor: SHADES[level],
        hovertemplate: `${unit("customdata")} to ${unit("y")}` },
    ];
  });
  const mean = { x, y: series((row) => row.mean), name: "Expected", mode: "lines",
    line: { color: colour("felt"), width: 2.5 }, hovertemplate: unit("y") };
  const ticks = results.filter(isDecade).map(({ rounds }) => rounds);
  const zero = { type: "line", xref: "paper", x0: 0, x1: 1, y0: 0, y1: 0, line: { color: colour("clay"), width: 1, dash: "dot" } };
  plot($("#bands"), [...bands, mean], {
    hovermode: "x unified", showlegend: true, shapes: [zero], margin: { t: 8, r: 36, b: 8, l: 8 },
    legend: { orientation: "h", x: 1, xanchor: "right", y: 1, yanchor: "bottom", itemclick: false, itemdoubleclick: false },
    xaxis: { type: "log", tickvals: ticks, tickformat: ",d", title: { text: "Rounds played" } },
    yaxis: { ticksuffix: share ? "%" : "", tickformat: ",~f", zeroline: false, ticklabelstandoff: 6 },
  });
}

function draw() {
  const places = outlook.ante < 1 ? 2 : 0;
  put($("#per-hour"), tiles([
    { label: "Expected win", value: `${outlook.strategy_held ? "≤ " : ""}${decimal(outlook.win_per_hour, 2)}`, note: "per seat and hour" },
    { label: "Wagered", value: decimal(outlook.wagered_per_hour, places), note: "per seat and hour" },
    { label: "Largest payout", value: decimal(outlook.largest_payout, places), note: "net, in one round" },
  ]));
  const rows = outlook.results.filter(isDecade).map(({ rounds, mean, bands, chance_behind }) => [
    decimal(rounds), signed(mean, places),
    ...Object.values(bands).map((band) => band.map((end) => signed(end, places)).join(" to ")),
    chance_behind < 0.00005 ? "< 0.01%" : percent(chance_behind, 2),
  ]);
  put($("#band-table"), table(["Rounds", "Expected", "90%", "95%", "99%", "Behind"], rows, 1, "stacking"));
  const normal = outlook.results.find(({ method }) => method === "normal");
  $("#band-note").textContent = "Side bets apart. “Behind” is the chance that the house has lost money. The bands come from "
    + `the game's own distribution${normal ? `, or from ${decimal(normal.rounds)} rounds a normal approximation` : ""}.`;
  drawBands();
}

export function withholdRisk() {
  priced = null;
  $("#risk").ariaBusy = $("#cap-start").disabled = true;
  for (const id of ["#cap-table", "#casual-table"]) put($(id));
}

function showCasual() {
  modelling.run(priced.game, async (job) => {
    const { display, models } = await job("casual", settings());
    const habits = Object.values(models).map(({ strategy: { name, description } }) => h("p.hint.note", h("b", `${name}. `), description));
    put($("#casual-table"), grid(display, 1, "stacking"), habits);
  });
}

function showOutlook() {
  if (!priced) return;
  const { game } = priced;
  modelling.stop();
  put($("#casual-table"));
  $("#risk").ariaBusy = true;
  asking.run(game, async (_, signal) => {
    await pause(TYPING_MS, signal);
    outlook = await onceSolved(game, signal, () => ask("risk?typing", { game, ...settings() }, signal));
    explainIn($("#risk-fault"), inputs);
    $("#risk").ariaBusy = false;
    draw();
    if (priced?.status === "exact") showCasual();
  }, (error) => explainIn($("#risk-fault"), inputs, error));
}

export function showRisk(answer) {
  priced = answer.analysis && answer;
  $("#cap-start").disabled = answer.status !== "exact";
  showOutlook();
}

$("#scale").onchange = () => outlook && drawBands();
$("#cap-form").onsubmit = (event) => {
  event.preventDefault();
  const explain = (error) => explainIn($("#cap-fault"), [$("#cap-payout")], error);
  explain();
  put($("#cap-table"));
  capping.run(priced.game, async (job) => put($("#cap-table"), grid((await job("cap?typing", cap())).display)), explain);
};
