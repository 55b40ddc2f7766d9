// The Strategy tab: rules that a person can follow, what they cost, and a card to print.

import { download, saveResult, upload } from "../api.js";
import { Blocks } from "../blocks.js";
import { Chart, colour } from "../charts.js";
import { asTyped, same, strategyOf } from "../draft.js";
import { Form } from "../editor/form.js";
import { layOutStrategy, linesOf } from "../editor/strategy.js";
import { capital, fraction, percent } from "../format.js";
import { Card, Controls, FileButton, Select, Setting, Table, Tiles, Warnings } from "../parts.js";
import { html, useState } from "../preact.js";
import { change } from "../store.js";
import { Progress, useAnswer, useTask } from "../work.js";

const TYPING_MS = 500;
const NO_RULES = { format: 1, name: "My strategy" };

const adopt = (strategy) => change({ strategy: asTyped(strategy) });

function curveChart(curve) {
  return {
    traces: [{
      x: curve.map(({ lines }) => lines), y: curve.map(({ estimated_cost }) => estimated_cost), mode: "lines+markers",
      line: { color: colour("green") }, hovertemplate: "%{x} lines: about %{y:.2%}<extra></extra>",
    }],
    xaxis: { title: { text: "Lines on the card" }, zeroline: false },
    yaxis: { tickformat: ".1%", rangemode: "tozero", title: { text: "Cost (sampled)", standoff: 10 } },
  };
}

const notesOn = (strategy, { lines }) => lines.flatMap(({ part, number, rate, cost }) => {
  const at = [...linesOf(strategy, part), number ? number - 1 : "otherwise"];
  return [[[...at, "rate"], percent(fraction(rate), 2)], [[...at, "cost"], percent(fraction(cost), 3)]];
});

function Conditions({ conditions }) {
  return html`
    <datalist id="conditions">${conditions.map(({ example }) => html`<option value=${example} />`)}</datalist>
    <details><summary>The conditions that a line may use. Join them with “and”; “not” may go before any</summary>
      <${Table} headings=${["Condition", "Holds when"]} words=${[0, 1]} rows=${conditions.map(({ example, meaning }) => [example, capital(meaning)])} />
    </details>`;
}

/** Gives {faults}, which is empty if the strategy fits the game. */
export async function check({ ask }, strategy) {
  try {
    await ask("strategy/check?typing", { strategy });
    return { faults: [] };
  } catch (error) {
    if (error.field?.[0] !== "strategy") throw error;
    return { faults: error.faults };
  }
}

export function Strategy({ design, game, answer, shown, exact, open }) {
  const [lines, setLines] = useState("16");
  const [readyId, pickReady] = useState();
  const offers = useAnswer(open && answer && { game }, ({ ask }) => ask("strategies"));
  const ready = [...(offers.last?.strategies ?? []), { id: "best", name: "No rules yet", strategy: NO_RULES }];
  const typed = design.strategy ?? asTyped(ready.find(({ id }) => id === "card")?.strategy ?? NO_RULES);
  const strategy = strategyOf(typed);

  const checking = useAnswer(offers.value && { game, strategy }, (tools) => check(tools, strategy));
  const fits = checking.value?.faults.length === 0;
  const pricing = useAnswer(fits && exact && { game, strategy }, async ({ job, pause }) => {
    if (design.strategy) await pause(TYPING_MS);
    return job("strategy", { strategy });
  });
  const errand = useTask({ game, strategy }); // opening, saving or printing
  const making = useTask({ game, lines });

  const make = () => making.start(async ({ job }) => {
    const card = await job("strategy/card?typing", { lines });
    adopt(card.strategy);
    return card;
  });
  const openFile = (file) => errand.start(async ({ signal }) => adopt((await upload("import/strategy", file, signal)).strategy));
  const save = () => errand.start(() => download("export/strategy", { strategy }));
  const print = () => errand.start(async ({ job }) => saveResult(await job("strategy/print", { strategy })));

  return () => {
    if (!offers.last && !answer) return html`<p class="hint">Strategies are shown once the game has no mistakes.</p>`;
    if (!offers.last) return html`<${Progress} id="strategy-offers" task=${offers} label="Solving" />`;
    const faults = checking.last?.faults ?? [];
    const priced = faults.length === 0 && !pricing.error && !pricing.stopped && pricing.last;
    const dimmed = pricing.value ? "" : "pending";
    const form = new Form({ draft: { strategy: typed }, save: change, faults, notes: pricing.value ? notesOn(typed, pricing.value) : [] });
    const chosen = ready.find(({ id }) => id === readyId) ?? ready[0];
    const made = making.value && same(asTyped(making.value.strategy), typed) && making.value;
    const tools = html`<div class="tools">
      <${FileButton} id="open-strategy" label="Open a strategy file" use=${openFile}>Open…<//>
      <button type="button" id="save-strategy" aria-label="Save the strategy" onClick=${save}>Save</button>
      <button type="button" id="print-card" disabled=${!exact || !fits} onClick=${print}>Print the card</button>
    </div>`;
    return html`
      <${Card} title="Rules that a player can follow" tools=${tools}>
        <${Progress} id="strategy-errand" task=${errand} label="Printing" />
        <div class="standing" aria-busy=${!pricing.value}>
          <${Tiles} id="strategy-cost" class=${dimmed} figures=${priced ? priced.display.figures : []} />
          ${faults.length > 0 && html`<p class="hint">The rules are priced once the mistakes below are mended.</p>`}
          <${Progress} id="strategy-progress" task=${checking.error ? checking : pricing} label="Pricing" />
        </div>
        <div class=${dimmed}><${Warnings} id="strategy-warnings" warnings=${priced ? [priced.display.caveat, ...priced.warnings].filter(Boolean) : []} /></div>
        <div id="strategy-form">${layOutStrategy(form, shown.game)}</div>
        <${Conditions} conditions=${offers.last.conditions} />
      <//>
      <${Card} title="Start afresh" hint="This replaces the rules above; the browser's Back button undoes it">
        <${Controls} onSubmit=${make}>
          <${Setting} id="card-lines" name="lines" label="Lines" value=${lines} set=${setLines} error=${making.error} />
          <button id="make-card" class="primary" disabled=${!exact}>Make a card</button>
          <label class="stack apart">Or a ready one
            <${Select} id="shipped" value=${chosen.id} choose=${pickReady} choices=${ready.map((one) => [one.id, one.name ?? one.strategy.name])} />
          </label>
          <button type="button" id="use-shipped" onClick=${() => adopt(chosen.strategy)}>Use it</button>
        <//>
        <${Progress} id="card-progress" task=${making} label="Searching" fields=${["lines"]} />
        ${made && html`<${Chart} id="card-curve" data=${made.curve} draw=${curveChart} height=${260} label="Chart of a card's cost against its number of lines" />`}
      <//>
      ${priced && priced.display.blocks.length > 0 && html`<section class="card ${dimmed}"><${Blocks} id="mistakes" blocks=${priced.display.blocks} /></section>`}`;
  };
}
