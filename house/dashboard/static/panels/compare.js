// This design beside the presets, which are solved here.

import { decimal, percent } from "../format.js";
import { Card, Table, Tag } from "../parts.js";
import { html } from "../preact.js";
import { presets } from "../presets.js";
import { Progress, useAnswer } from "../work.js";

const HEADINGS = ["Game", "", "House edge", "Element of risk", "Folds", "Std. dev."];

const [rivals, others] = [true, false].map((is) => presets.filter(({ rival }) => rival === is));

function rowsOf({ analysis: own, game }, solved) {
  const widest = Math.max(...[own, ...Object.values(solved)].map((one) => Math.abs(one?.house_edge ?? 0)));
  const row = (name, kind, edge, figures) => ({
    kind,
    cells: [
      html`${name}${edge < 0 && html`<${Tag} kind="alert">favours the player<//>`}`,
      html`<span class="bar"><i class=${edge < 0 ? "adverse" : kind} style=${{ width: `${(100 * Math.abs(edge)) / widest}%` }} /></span>`,
      ...figures,
    ],
  });
  const computed = (name, kind, one) => {
    if (!one) return [name, html`<span class="hint">Not solved yet</span>`, "", "", "", ""];
    const edge = `${one.strategy_held ? "≤ " : ""}${percent(one.house_edge)}`;
    return row(name, kind, one.house_edge, [edge, percent(one.element_of_risk), percent(one.fold_rate, 2), decimal(one.standard_deviation, 3)]);
  };
  const preset = ({ id, name }) => computed(name, "preset", solved[id]);
  return [
    ["This design"], computed(game.name, "own", own),
    ["Rivals of Double Hold'em"], ...rivals.map(preset),
    ["Other presets"], ...others.map(preset),
  ];
}

/** The presets wait until the design itself is solved, and give way to the next edit. */
export function Compare({ shown, exact, open }) {
  const known = useAnswer(open && { exact }, async ({ job, show }) => {
    let found = known.last ?? {};
    for (const { id } of exact ? [...rivals, ...others] : []) {
      if (id in found) continue;
      show(found);
      found = { ...found, [id]: (await job("solve", { game: id })).analysis };
    }
    return found;
  });
  return () => html`<${Card} title="Against other games" hint="With best play, side bets apart">
    <div id="comparison" class="live">${known.last && html`<${Table} headings=${HEADINGS} rows=${rowsOf(shown, known.last)} words=${[0, 1]} />`}</div>
    <${Progress} id="comparison-progress" task=${known} label="Solving the presets" />
  <//>`;
}
