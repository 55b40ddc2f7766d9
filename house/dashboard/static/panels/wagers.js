// The Wagers tab: paytable options side by side, and each side bet with its meters.

import { colour, plot } from "../charts.js";
import { $, grid, h, put, tiles } from "../dom.js";
import { decimal } from "../format.js";

const charts = new Map(); // kept from edit to edit, so that they do not blink

function meterChart(id, { name, currency, amounts, lines, marks }) {
  const node = charts.get(id) ?? charts.set(id, h("div.chart.meter", { role: "img" })).get(id);
  node.ariaLabel = `Chart of the bet's return against ${name}. The table below has its figures.`;
  const hovertemplate = `${currency}%{x:,.0f}: %{y:.2%}<extra></extra>`;
  const line = ({ label, returns }, n) => ({
    x: amounts, y: returns, name: label, mode: "lines", hovertemplate, line: { color: colour("green"), width: n ? 1.5 : 2.5, dash: n ? "dot" : "solid" },
  });
  const points = {
    x: marks.map(({ amount }) => amount), y: marks.map((mark) => mark.return), showlegend: false, hovertemplate, cliponaxis: false,
    mode: "markers+text", text: marks.map(({ label, amount }) => `${label} ${currency}${decimal(amount)}`),
    textposition: marks.map(({ amount }) => (amount > amounts.at(-1) / 2 ? "top left" : "bottom right")),
    textfont: { color: colour("ink") }, marker: { size: 9, color: colour("brass") },
  };
  plot(node, [...lines.map(line), points], {
    showlegend: lines.length > 1, legend: { x: 0.02, y: 0.98, bgcolor: "#fff0" },
    shapes: [{ type: "line", xref: "paper", x0: 0, x1: 1, y0: 1, y1: 1, line: { color: colour("clay"), width: 1, dash: "dot" } }],
    xaxis: { tickprefix: currency, tickformat: "~s", zeroline: false, title: { text: `Amount of ${name}` } },
    yaxis: { tickformat: ".0%", zeroline: false, title: { text: "Returned to the player", standoff: 10 } },
  });
  return node;
}

function sideBet({ name, about, figures, warnings, grids, meters }, n) {
  return h("section.card.side-bet",
    h("div.card-head", h("h2", name), h("p.hint", about)),
    h("ul.warnings", warnings.map((warning) => h("li", warning))),
    h("dl.tiles.wrapping", tiles(figures)),
    h("div.pair", meters.map((meter, place) => meterChart(`${n}.${place}`, meter))),
    grids.map((one) => [h("h3", one.title), grid(one)]));
}

export function showWagers({ display }) {
  if (!display.figures) return;
  const cards = [
    ...display.options.map((one) => h("section.card", h("div.card-head", h("h2", one.title)), grid(one))),
    ...display.side_bets.map(sideBet),
  ];
  put($("#wager-cards"), cards.length ? cards : h("p.empty", "Side bets and paytable options appear here when the design has some."));
}
