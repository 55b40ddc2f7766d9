// The Compare tab: the design against an earlier revision, and beside the presets, which are solved here.

import { saveResult } from "../api.js";
import { Blocks } from "../blocks.js";
import { Earlier, ThemePicker, useKept } from "../kept.js";
import { Card, Check, Select, Table, Tag } from "../parts.js";
import { html, useState } from "../preact.js";
import { presets } from "../presets.js";
import { Term, stated } from "../terms.js";
import { Progress, useAnswer, useTask } from "../work.js";

const PAPERS = [["a4", "A4"], ["letter", "US Letter"]];
const PACE = ["ante", "rounds_per_hour"];

const [rivals, others] = [true, false].map((is) => presets.filter(({ rival }) => rival === is));

/** `solved` has the prices of the presets so far. `tick(preset)` gives a preset's label. */
function SideBySide({ shown, solved, tick }) {
  const prices = [shown, ...Object.values(solved)].filter(({ analysis }) => analysis);
  if (prices.length === 0) return html`<p class="hint">Not solved yet</p>`;
  const { headings, note } = prices[0].display.comparison;
  const widest = Math.max(...prices.map(({ analysis }) => Math.abs(analysis.house_edge)));
  const row = (label, kind, price) => {
    if (!price?.analysis) return [label, html`<span class="hint">Not solved yet</span>`, ...headings.map(() => "")];
    const edge = price.analysis.house_edge;
    const bar = html`<span class="bar"><i class=${edge < 0 ? "adverse" : kind} style=${{ width: `${(100 * Math.abs(edge)) / widest}%` }} /></span>`;
    return { kind, cells: [html`${label}${edge < 0 && html`<${Tag} kind="alert">favours the player<//>`}`, bar, ...price.display.comparison.cells] };
  };
  const preset = (one) => row(tick(one), "preset", solved[one.id]);
  const rows = [
    ["This design"], row(shown.game.name, "own", shown),
    ["Rivals of Double Hold'em"], ...rivals.map(preset),
    ["Other presets"], ...others.map(preset),
  ];
  return html`<${Table} headings=${["Game", "", ...headings]} rows=${rows} words=${[0, 1]} /><p class="hint note">${note}</p>`;
}

/** The presets wait until the design itself is solved, and give way to the next edit. */
export function Compare({ design, game, answer, shown, exact, open }) {
  const { earlier, theme } = useKept();
  const changes = useAnswer(open && exact && earlier && { game, earlier }, ({ job }) => job("compare/changes", { since: earlier }));
  const known = useAnswer(open && { exact }, async ({ job, show }) => {
    let found = known.last ?? {};
    for (const { id } of exact ? [...rivals, ...others] : []) {
      if (id in found) continue;
      show(found);
      found = { ...found, [id]: await job("solve", { game: id }) };
    }
    return found;
  });
  const [sheet, setSheet] = useState({ rivals: rivals.map(({ id }) => id), paper: "a4" });
  const terms = stated(design.terms, PACE);
  const printing = useTask({ game, sheet, terms, theme: theme?.id });

  return () => {
    const tick = ({ id, name }) => html`<${Check} id="sell-${id}" title="Put it on the sell sheet" checked=${sheet.rivals.includes(id)}
      set=${(checked) => setSheet({ ...sheet, rivals: checked ? [...sheet.rivals, id] : sheet.rivals.filter((one) => one !== id) })}>${name}<//>`;
    const print = () => printing.start(async ({ job }) => saveResult(await job("compare/sheet?typing", { ...sheet, ...terms, theme: theme?.content })));
    return html`
      <${Card} title="Against an earlier revision" hint="Each change, with its exact effect. Choose what to measure from">
        <${Earlier} id="earlier-game" game=${answer?.game} />
        <div id="changes" class="live"><${Blocks} blocks=${changes.value?.display} /></div>
        <${Progress} id="changes-progress" task=${changes} label="Solving each change" />
      <//>
      <${Card} title="Against other games" hint="Those that are ticked go on the sell sheet">
        <div id="comparison" class="live">${known.last && html`<${SideBySide} shown=${shown} solved=${known.last} tick=${tick} />`}</div>
        <${Progress} id="comparison-progress" task=${known} label="Solving the presets" />
      <//>
      <${Card} title="Sell sheet" hint="One page for a casino's buyer"
        tools=${html`<${Select} id="paper" aria-label="Paper" choices=${PAPERS} value=${sheet.paper} choose=${(paper) => setSheet({ ...sheet, paper })} />`}>
        <fieldset class="controls"><legend>For the win per hour. Type the ante with its currency sign, if that is not $</legend>
          ${PACE.map((name) => html`<${Term} id="sheet-${name}" name=${name} terms=${design.terms} error=${printing.error} />`)}
        </fieldset>
        <${ThemePicker} id="sheet-theme" />
        <div class="downloads"><button type="button" id="sell-sheet" disabled=${!exact || sheet.rivals.length === 0} onClick=${print}>
          <b>PDF</b><span>${sheet.rivals.length > 0 ? "How to play, the pays, and a chart against the ticked games" : "Tick a game to set it against"}</span>
        </button></div>
        <${Progress} id="sheet-progress" task=${printing} label="Drawing the sheet" fields=${["rounds_per_hour"]} />
      <//>`;
  };
}
