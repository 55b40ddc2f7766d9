// The Risk tab: the win per hour, and the house's result over many rounds.

import { Blocks } from "../blocks.js";
import { Chart, colour, level } from "../charts.js";
import { Card, Controls, Select, Tiles } from "../parts.js";
import { html, useState } from "../preact.js";
import { Term, stated } from "../terms.js";
import { Progress, useAnswer, useTask } from "../work.js";

const SHADES = { 99: "#dcebe3", 95: "#b9d8c9", 90: "#8fc0a9" };
const SCALES = [["share", "Per round, in % of the ante"], ["total", "In total"]];
const PACE = ["ante", "rounds_per_hour"];
const TYPING_MS = 150;

function bandsChart({ results, ante, scale }) {
  const share = scale === "share";
  const series = (pick) => results.map((row) => (share ? (100 * pick(row)) / (row.rounds * ante) : pick(row)));
  const x = results.map(({ rounds }) => rounds);
  const unit = (value) => (share ? `%{${value}:.2f}%` : `%{${value}:,.0f}`);
  const bands = Object.entries(SHADES).reverse().flatMap(([chance, shade]) => {
    const [low, high] = [0, 1].map((end) => series((row) => row.bands[chance][end]));
    const edge = { x, mode: "lines", line: { width: 0, color: shade } };
    return [
      { ...edge, y: low, showlegend: false, hoverinfo: "skip" },
      { ...edge, y: high, customdata: low, name: `${chance}%`, fill: "tonexty", fillcolor: shade, hovertemplate: `${unit("customdata")} to ${unit("y")}` },
    ];
  });
  const mean = { x, y: series((row) => row.mean), name: "Expected", mode: "lines", line: { color: colour("felt"), width: 2.5 }, hovertemplate: unit("y") };
  return {
    traces: [...bands, mean],
    hovermode: "x unified",
    showlegend: true,
    shapes: [level(0)],
    legend: { orientation: "h", x: 1, xanchor: "right", y: 1, yanchor: "bottom", itemclick: false, itemdoubleclick: false },
    xaxis: { type: "log", dtick: 1, tickformat: "~s", title: { text: "Rounds played" } },
    yaxis: { ticksuffix: share ? "%" : "", tickformat: ",~f", zeroline: false, ticklabelstandoff: 6 },
  };
}

export function Risk({ design: { terms }, game, answer, exact, open }) {
  const [scale, setScale] = useState("share");
  const pace = stated(terms, PACE);
  const risk = useAnswer(open && answer?.analysis && { game, pace, exact }, async ({ ask, pause }) => {
    await pause(TYPING_MS);
    return ask("risk?typing", pace);
  });
  const casual = useAnswer(exact && risk.value && { game, pace }, ({ job }) => job("casual", pace));
  const limits = { max_payout: "", ...stated(terms, ["max_payout"]) };
  const cap = useTask({ game, limits });

  return () => {
    const outlook = risk.error ? null : risk.last;
    const dimmed = risk.value ? "" : "pending";
    const scales = html`<${Select} id="scale" aria-label="Scale of the chart" choices=${SCALES} value=${scale} choose=${setScale} />`;
    return html`
      <section class="card hourly">
        <div>
          <div class="controls">${PACE.map((name) => html`<${Term} name=${name} terms=${terms} error=${risk.error} />`)}</div>
          <${Progress} id="risk-progress" task=${risk} label="Solving" fields=${PACE} />
        </div>
        <${Tiles} id="per-hour" class=${dimmed} figures=${outlook?.display.figures ?? []} />
      </section>
      ${outlook && html`<${Card} title="The house's result" tools=${scales}><div class=${dimmed}>
        <${Chart} id="bands" data=${{ results: outlook.results, ante: outlook.ante, scale }} draw=${bandsChart} height=${320}
          label="Chart of the house's result by rounds played. The table below has its figures." />
        <${Blocks} id="band-table" blocks=${outlook.display.blocks} />
      </div><//>`}
      <${Card} title="Against casual players" hint="Stated habits, priced exactly; not observations">
        <${Blocks} id="casual-table" blocks=${casual.value?.display} />
        <${Progress} id="casual-progress" task=${casual} label="Pricing casual play" />
      <//>
      <${Card} title="A table's maximum payout" hint="The larger the ante, the more a cap in money adds to the edge">
        <${Controls} onSubmit=${() => cap.start(({ job }) => job("cap?typing", limits))}>
          <${Term} id="cap-payout" name="max_payout" terms=${terms} error=${cap.error} />
          <button id="cap-start" disabled=${!exact || !limits.max_payout}>Show the edge at each ante</button>
        <//>
        <${Progress} id="cap-progress" task=${cap} label="Solving each ante" fields=${["max_payout"]} />
        <${Blocks} id="cap-table" blocks=${cap.value?.display} />
      <//>`;
  };
}
