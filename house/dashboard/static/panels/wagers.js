// The Wagers tab: paytable options side by side, and each side bet with its meters.

import { Blocks } from "../blocks.js";
import { Chart, colour, level } from "../charts.js";
import { decimal } from "../format.js";
import { Card, Tiles, Warnings } from "../parts.js";
import { html } from "../preact.js";

const SYMBOLS = ["circle", "diamond", "square"];
const ROOMY = { width: 520, gap: 130 }; // in pixels: a chart, and the space between two of its marks

function meterChart({ currency, amounts, lines, marks }, width) {
  const hovertemplate = `${currency}%{x:,.0f}: %{y:.2%}<extra></extra>`;
  const places = marks.map(({ amount }) => (width * amount) / amounts.at(-1)).sort((a, b) => a - b);
  const roomy = width >= ROOMY.width && places.slice(1).every((place, n) => place - places[n] >= ROOMY.gap);
  const line = ({ label, returns }, n) => ({
    x: amounts, y: returns, name: label, mode: "lines", hovertemplate, showlegend: lines.length > 1,
    line: { color: colour("green"), width: n ? 1.5 : 2.5, dash: n ? "dot" : "solid" },
  });
  // Where labels beside the marks would overlap, they are in the legend.
  const mark = ({ label, amount, return: returned }, n) => {
    const text = `${label} ${currency}${decimal(amount)}`;
    return {
      x: [amount], y: [returned], name: text, text, hovertemplate, cliponaxis: false, showlegend: !roomy,
      mode: roomy ? "markers+text" : "markers", textposition: amount > amounts.at(-1) * 0.7 ? "top left" : "bottom right",
      textfont: { color: colour("ink") }, marker: { size: 9, color: colour("brass"), symbol: SYMBOLS[n] },
    };
  };
  return {
    traces: [...lines.map(line), ...marks.map(mark)],
    showlegend: true,
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", itemclick: false, itemdoubleclick: false },
    shapes: [level(1)],
    xaxis: { tickprefix: currency, tickformat: "~s", zeroline: false, title: { text: "The meter's amount" } },
    yaxis: { tickformat: ".0%", zeroline: false, title: { text: "Returned to the player", standoff: 10 } },
  };
}

function SideBet({ name, about, figures, warnings, blocks, meters }) {
  const chart = (meter) => html`<div class="meter"><h3>The return against ${meter.name}</h3>
    <${Chart} data=${meter} draw=${meterChart} height=${300} label="Chart of the bet's return against ${meter.name}. The table below has its figures." />
  </div>`;
  return html`<${Card} class="side-bet" title=${name} hint=${about}>
    <${Warnings} warnings=${warnings} />
    <${Tiles} class="wrapping" figures=${figures} />
    <div class="pair">${meters.map(chart)}</div>
    <${Blocks} blocks=${blocks} />
  <//>`;
}

export const Wagers = ({ shown }) => () => {
  const { options, side_bets } = shown.display;
  if (options.length + side_bets.length === 0) return html`<p class="empty">Side bets and paytable options appear here when the design has some.</p>`;
  return html`<div class="live">
    ${options.map((table) => html`<section class="card"><${Blocks} blocks=${[table]} /></section>`)}
    ${side_bets.map((bet) => html`<${SideBet} ...${bet} />`)}
  </div>`;
};
