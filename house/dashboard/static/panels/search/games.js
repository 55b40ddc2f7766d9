// The games that a search has found: a plot of any two figures, and a list to open them from.

import { Chart, colour } from "../../charts.js";
import { capital, decimal, percent } from "../../format.js";
import { Action, Card, Check, Select, Table, Tag } from "../../parts.js";
import { html, useState } from "../../preact.js";

const MOST_LISTED = 10;

// In the order of the list. The plot draws them the other way round, so that the best are on top.
const STANDINGS = {
  meets: { name: "Meets the brief", tag: "", marker: { color: "green", symbol: "circle", size: 12 } },
  nearest: { name: "Nearest", tag: "gold", marker: { color: "brass", symbol: "diamond", size: 12 } },
  pending: { name: "Still in", tag: "gold", marker: { color: "brass", symbol: "circle", size: 9 } },
  solved: { name: "Solved", tag: "", marker: { color: "green", symbol: "circle", size: 9 } },
  misses: { name: "Misses", tag: "alert", marker: { color: "clay", symbol: "x-thin-open", size: 8 } },
  screened: { name: "Ruled out by an estimate", tag: "plain", marker: { color: "dim", symbol: "circle-open", size: 8 } },
  untuned: { name: "Ruled out before tuning", tag: "plain", marker: { color: "dim", symbol: "square-open", size: 8 } },
};

const isStillIn = ({ standing }) => !["misses", "screened", "untuned"].includes(standing);

function shown({ unit }, reading) {
  if (!reading) return "—";
  const text = (value) => (unit === "share" ? percent(value, 2) : decimal(value, 2));
  return reading.method === "sampled" ? `${text(reading.value)} ± ${text(reading.standard_error)}` : text(reading.value);
}

/** Plotly reads markup in its labels. */
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** One axis, and the span of it that the brief allows. A close view leaves out the games that are ruled out. */
function allowed(name, figure, points, bounds, isClose) {
  const own = bounds.filter((one) => one.figure === figure.key);
  const ends = (end) => own.map((one) => one[end]).filter((limit) => limit !== null);
  const inView = isClose ? points.filter(isStillIn) : points;
  const all = [...inView.map((point) => point[name]), ...ends("least"), ...ends("most")];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const margin = (isClose ? 0.3 : 0.08) * (high - low || Math.abs(high) || 1);
  const range = [low - margin, high + margin];
  return {
    isBounded: own.length > 0,
    span: { [`${name}0`]: Math.max(range[0], ...ends("least")), [`${name}1`]: Math.min(range[1], ...ends("most")) },
    axis: { range, zeroline: false, tickformat: figure.unit === "share" ? ".2~%" : ",~g", title: { text: plain(figure.label), standoff: 10 } },
  };
}

function scatter({ points, x, y, bounds, picked, isClose }) {
  const trace = (some, rest) => ({ mode: "markers", x: some.map((one) => one.x), y: some.map((one) => one.y), customdata: some.map((one) => one.number), ...rest });
  const traces = Object.entries(STANDINGS).reverse().flatMap(([standing, { name, marker }]) => {
    const some = points.filter((one) => one.standing === standing);
    if (some.length === 0) return [];
    const paint = { ...marker, color: colour(marker.color), line: { width: 1.5, color: marker.symbol.endsWith("open") ? colour(marker.color) : "#fff" } };
    return trace(some, { name: `${name} (${some.length})`, marker: paint, text: some.map(({ lines }) => lines.map(plain).join("<br>")), hovertemplate: "%{text}<extra></extra>", hoverlabel: { align: "left" } });
  });
  const ring = { symbol: "circle-open", size: 22, color: colour("ink"), line: { width: 1.5 } };
  const [across, up] = [allowed("x", x, points, bounds, isClose), allowed("y", y, points, bounds, isClose)];
  const region = { type: "rect", layer: "below", fillcolor: colour("green"), opacity: 0.1, line: { width: 0 }, ...across.span, ...up.span };
  return {
    traces: [...traces, trace(points.filter(({ number }) => number === picked), { marker: ring, showlegend: false, hoverinfo: "skip" })],
    xaxis: across.axis,
    yaxis: up.axis,
    shapes: across.isBounded || up.isBounded ? [region] : [],
    hovermode: "closest",
    showlegend: true,
    legend: { orientation: "h", y: 1, yanchor: "bottom", traceorder: "reversed", itemclick: false, itemdoubleclick: false },
  };
}

/** `words` puts the page's names for figures and rules into the server's text. */
export function Games({ found, figures, words, inEditor, open, save, tools, axes, setAxes }) {
  const [{ picked, all, close, withUntuned }, setView] = useState({});
  const view = (parts) => setView((old) => ({ ...old, ...parts }));
  const { bounds } = found.display;
  const bounded = [...new Set(bounds.map(({ figure }) => figure))];
  const offered = figures.filter(({ key, kind }) => kind === "main" || bounded.includes(key));
  const usual = [...new Set([...bounded, "house_edge", "fold_rate"])].map((key) => offered.find((one) => one.key === key)).filter(Boolean);
  const y = offered.find(({ key }) => key === axes.y) ?? usual[0];
  const x = offered.find(({ key }) => key === axes.x) ?? usual[1];

  const order = Object.keys(STANDINGS);
  const nearness = ({ number }) => found.nearest.indexOf(number);
  const standingOf = (row) => (found.nearest.includes(row.number) ? "nearest" : row.before_tuning ? "untuned" : (row.verdict ?? "solved"));
  const games = found.rows
    .map((row) => ({ ...row, standing: standingOf(row) }))
    .sort((a, b) => order.indexOf(a.standing) - order.indexOf(b.standing) || nearness(a) - nearness(b) || a.number - b.number);
  const rulesOf = ({ varied }) => varied.map(([key, value]) => words.rule(key, value));
  const untuned = games.filter((game) => game.before_tuning).length;
  const canHide = untuned > 0 && untuned < games.length;
  const plotted = canHide && !withUntuned ? games.filter((game) => !game.before_tuning) : games;
  const points = plotted.filter((game) => game.figures[x.key] && game.figures[y.key]).map((game) => ({
    number: game.number,
    standing: game.standing,
    x: game.figures[x.key].value,
    y: game.figures[y.key].value,
    lines: [`No. ${game.number}${game.before_tuning ? ", before tuning" : ""}`, ...rulesOf(game), ...[y, x].map((one) => `${one.label}: ${shown(one, game.figures[one.key])}`)],
  }));

  const row = (game) => ({
    kind: game.number === picked ? "picked" : null,
    cells: [
      html`<b>No. ${game.number}</b><${Tag} kind=${STANDINGS[game.standing].tag}>${STANDINGS[game.standing].name}<//>
        <p class="hint">${rulesOf(game).join(" · ")}</p>
        ${game.misses.map(({ text }) => html`<p class="hint miss">${capital(words.text(text))}</p>`)}`,
      ...[y, x].map((one) => html`${shown(one, game.figures[one.key])}${game.before_tuning && game.figures[one.key] && html`<p class="hint">before tuning</p>`}`),
      html`<button type="button" id="save-${game.number}" class="quiet" aria-label="Save No. ${game.number}" onClick=${() => save(game)}>Save</button>
        <button type="button" id="open-${game.number}" aria-label="Open No. ${game.number}" aria-pressed=${inEditor(game)}
          onClick=${() => open(game)}>${inEditor(game) ? "In editor" : "Open"}</button>`,
    ],
  });
  const pickedFirst = [...games.filter(({ number }) => number === picked), ...games.filter(({ number }) => number !== picked)];
  const axis = (name, label, figure) => html`<label class="stack">${label}
    <${Select} id="plot-${name}" value=${figure.key} choose=${(key) => setAxes({ ...axes, [name]: key })} choices=${offered.map(({ key, label }) => [key, label])} />
  </label>`;
  const canZoom = points.some(isStillIn) && !points.every(isStillIn);
  const unplotted = plotted.length - points.length;
  return html`<${Card} id="games" title="The games" tools=${tools}>
    <div class="controls">${axis("y", "Up", y)}${axis("x", "Across", x)}
      ${canZoom && html`<${Check} id="plot-close" checked=${Boolean(close)} set=${(wanted) => view({ close: wanted })}>Zoom to the best<//>`}
      ${canHide && html`<${Check} id="plot-untuned" checked=${Boolean(withUntuned)} set=${(wanted) => view({ withUntuned: wanted })}>Plot the ${untuned.toLocaleString("en-US")} ruled out before tuning<//>`}
    </div>
    ${points.length > 0 && html`<${Chart} id="games-plot" label="${y.label} against ${x.label}, for each game" height=${340}
      data=${{ points, x, y, bounds, picked, isClose: canZoom && close }} draw=${scatter} onPoint=${(number) => view({ picked: number })} />`}
    <p class="hint note">
      ${[x, y].some(({ key }) => bounded.includes(key)) && "The shading is what the brief allows. "}
      ${unplotted > 0 && `${unplotted.toLocaleString("en-US")} of the games ${unplotted > 1 ? "lack" : "lacks"} one of these figures, which is found only for those still in. `}
      Click a point to bring its game to the top of the list. Figures without ± are exact.
      ${untuned > 0 && " Those marked “before tuning” are for the pays that the game began with."}
    </p>
    <${Table} headings=${["Game", y.label, x.label, ""]} rows=${(all ? pickedFirst : pickedFirst.slice(0, MOST_LISTED)).map(row)} />
    ${!all && games.length > MOST_LISTED && html`<p class="hint note"><${Action} onClick=${() => view({ all: true })}>Show all ${games.length.toLocaleString("en-US")} games<//></p>`}
  <//>`;
}
