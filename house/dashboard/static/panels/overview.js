// The Overview and Return tables tabs.

import { colour, plot } from "../charts.js";
import { $, figureList, h, put, table } from "../dom.js";
import { capital, signed } from "../format.js";

function drawSources(sources) {
  const node = $("#sources");
  const values = sources.map(({ share }) => 100 * share);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const room = 0.16 * (high - low) || 1;
  const shade = (value, n) => colour(n === values.length - 1 ? "brass" : value > 0 ? "green" : "clay");
  node.style.height = `${40 + 25 * sources.length}px`;
  return plot(node, [{
    type: "bar", orientation: "h", x: values, y: sources.map(({ label }) => label),
    marker: { color: values.map(shade) },
    text: values.map((value) => `${signed(value, 2)}%`), textposition: "outside", cliponaxis: false,
    textfont: { color: colour("ink") }, hovertemplate: "%{y}: %{x:+.4f}% of the ante<extra></extra>",
  }], {
    bargap: 0.32,
    xaxis: { ticksuffix: "%", range: [low - room, high + room] },
    yaxis: { autorange: "reversed", showgrid: false, ticklabelstandoff: 8, tickfont: { color: colour("ink"), size: 13 } },
  });
}

export function showOverview({ display }) {
  if (!display.figures) return;
  put($("#figures"), figureList(display.figures));
  put($("#simple-play"), figureList(display.simple_play)).parentNode.hidden = display.simple_play.length === 0;
  put($("#rates"), figureList(display.rates));
  const shared = (figures) => figures.filter(({ key }) => ["house_edge", "hit_rate", "standard_deviation"].includes(key));
  const labels = shared(display.side_bets[0]?.figures ?? []).map(({ label }) => label);
  const rows = display.side_bets.map(({ name, figures, favours_player }) =>
    [[name, favours_player && h("span.tag.alert", "favours the player")], ...shared(figures).map(({ value }) => value)]);
  $("#side-bets").parentNode.hidden = rows.length === 0;
  put($("#side-bets"), table(["Bet", ...labels], rows, 1, "stacking"));
  drawSources(display.sources);
}

function returnTable(title, unit, { rows, total, expected_return }, favoured) {
  const cells = (row) => [capital(row.hand), row.net, row.count, row.probability, row.return];
  const lines = rows.flatMap((row, n) => [
    ...(row.group && row.group !== rows[n - 1]?.group ? [h("tr.group", h("th", { colspan: 5 }, row.group))] : []),
    cells(row),
  ]);
  return h("section.card.returns",
    h("div.card-head", h("h2", title, favoured && h("span.tag.alert", "favours the player")), h("p.hint", `Net in ${unit}`)),
    table(["Hand", "Net", "Deals", "Probability", "Return"], [...lines, cells(total)], 1, "stacking"),
    h("p.hint", `Expected return: ${expected_return}`));
}

export function showTables({ display, analysis }) {
  if (!display.figures) return;
  put($("#return-tables"),
    returnTable("Main game", "antes", display.table, analysis.favours_player),
    display.side_bets.map((bet) => returnTable(bet.name, "stakes", bet.table, bet.favours_player)));
}
