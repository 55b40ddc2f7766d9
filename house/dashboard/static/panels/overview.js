// The Overview and Returns tabs.

import { Blocks } from "../blocks.js";
import { Chart, colour } from "../charts.js";
import { signed } from "../format.js";
import { Card, Table, Tag } from "../parts.js";
import { html } from "../preact.js";

const ROOMY_WIDTH = 560;
const SIDE_BET_FIGURES = ["house_edge", "hit_rate", "standard_deviation"];

const withVerdict = (name, favoured) => html`${name}${favoured && html`<${Tag} kind="alert">favours the player<//>`}`;

function sourcesChart(sources, width) {
  const values = sources.map(({ share }) => 100 * share);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const figures = values.map((value) => `${signed(value, 2)}%`);
  // A narrow chart has no room for the figures at the bars' ends, so they join the labels.
  const roomy = width >= ROOMY_WIDTH;
  const labels = sources.map(({ label }, n) => (roomy ? label : `${label} ${figures[n]}`));
  const room = (roomy ? 0.2 : 0.02) * (high - low) || 1;
  const shades = [...values.slice(0, -1).map((value) => (value > 0 ? "green" : "clay")), "brass"];
  return {
    traces: [{
      type: "bar", orientation: "h", x: values, y: labels, marker: { color: shades.map(colour) },
      text: figures, textposition: roomy ? "outside" : "none", cliponaxis: false,
      textfont: { color: colour("ink") }, hovertemplate: "%{y}: %{x:+.4f}% of the ante<extra></extra>",
    }],
    bargap: 0.32,
    xaxis: { ticksuffix: "%", range: [low - room, high + room], showticklabels: roomy },
    yaxis: { autorange: "reversed", showgrid: false, ticklabelstandoff: 8, tickfont: { color: colour("ink"), size: 13 } },
  };
}

function FigureCard({ id, title, figures }) {
  return figures.length > 0 && html`<${Card} id=${id} title=${title}><dl class="figures">
    ${figures.map(({ label, value, note }) => html`<div><dt>${label} ${note && html`<small>${note}</small>`}</dt><dd>${value}</dd></div>`)}
  </dl><//>`;
}

function SideBets({ bets }) {
  const chosen = (figures) => figures.filter(({ key }) => SIDE_BET_FIGURES.includes(key));
  const row = ({ name, figures, favours_player }) => [withVerdict(name, favours_player), ...chosen(figures).map(({ value }) => value)];
  return bets.length > 0 && html`<${Card} id="side-bets" title="Side bets">
    <${Table} headings=${["Bet", ...chosen(bets[0].figures).map(({ label }) => label)]} rows=${bets.map(row)} />
  <//>`;
}

export const Overview = ({ shown }) => () => {
  const { sources, side_bets, figures, rates, simple_play } = shown.display;
  return html`<div class="live">
    <${Card} title="Where the return comes from" hint="What each paid hand and each loss adds to the player's return, per ante">
      <${Chart} id="sources" data=${sources} draw=${sourcesChart} height=${40 + 25 * sources.length}
        label="Bar chart of the player's return by outcome. The Returns tab has its figures." />
    <//>
    <${SideBets} bets=${side_bets} />
    <div class="pair">
      <${FigureCard} id="figures" title="Main game" figures=${figures} />
      <${FigureCard} id="rates" title="How often" figures=${rates} />
    </div>
    <${FigureCard} id="simple-play" title="House edge against simpler play" figures=${simple_play} />
  </div>`;
};

export const Returns = ({ shown }) => () => {
  const { display, analysis } = shown;
  const card = (name, favoured, blocks) => html`<${Card} class="returns" title=${withVerdict(name, favoured)}><${Blocks} blocks=${blocks} /><//>`;
  return html`<div class="live">
    ${card("Main game", analysis.favours_player, display.returns)}
    ${display.side_bets.map((bet) => card(bet.name, bet.favours_player, bet.returns))}
  </div>`;
};
