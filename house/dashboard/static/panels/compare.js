// This design beside the presets, which are solved here, and beside figures that others published.

import { ask } from "../api.js";
import { $, h, put, table } from "../dom.js";
import { decimal, percent } from "../format.js";
import { presets } from "../presets.js";
import { Task } from "../task.js";

const solving = new Task($("#comparison-progress"), "Solving the presets");
const solved = new Map();
const [rivals, others] = [true, false].map((is) => presets.filter(({ rival }) => rival === is));
let published;

function draw(answer) {
  const own = answer.analysis;
  const widest = Math.max(...[own, ...solved.values(), ...published].map((game) => Math.abs(game?.house_edge ?? 0)));
  const bar = (edge, kind) => h("span.bar", h(`i.${edge < 0 ? "adverse" : kind}`, { style: `width: ${(100 * Math.abs(edge)) / widest}%` }));
  const row = (name, kind, edge, ...figures) => h(`tr.${kind}`,
    h("td", name, edge < 0 && h("span.tag.alert", "favours the player")), h("td.bar-cell", bar(edge, kind)), figures.map((text) => h("td.figure", text)));
  const computed = (name, kind, game) => row(name, kind, game.house_edge,
    `${game.strategy_held ? "≤ " : ""}${percent(game.house_edge)}`, percent(game.element_of_risk),
    percent(game.fold_rate, 2), decimal(game.standard_deviation, 3));
  const pending = (name) => h("tr", h("td", name), h("td.hint", { colspan: 5 }, "Not solved yet"));
  const preset = ({ id, name }) => (solved.has(id) ? computed(name, "preset", solved.get(id)) : pending(name));
  const group = (title) => h("tr.group", h("th", { colspan: 6 }, title));
  const asPrinted = (share) => `${Number((100 * share).toPrecision(6))}%`;
  put($("#comparison"), table(["Game", "", "House edge", "Element of risk", "Folds", "Std. dev."], [
    group("This design"),
    own ? computed(own.name, "own", own) : pending(answer.game.name),
    group("Rivals of Double Hold'em, computed here"),
    ...rivals.map(preset),
    group(`Published figures, not ours: ${[...new Set(published.map(({ source }) => source))].join(", ")}`),
    ...published.map((game) => row([game.name, h("span.tag.gold", "published")], "published", game.house_edge,
      ...[game.house_edge, game.element_of_risk, game.fold_rate].map(asPrinted), "—")),
    group("Other presets, computed here"),
    ...others.map(preset),
  ], 2, "stacking"));
}

/** The presets wait until the design itself is solved, and give way to the next edit. */
export function showComparison(answer) {
  solving.run(answer.game, async (job, signal) => {
    published ??= (await ask("published", undefined, signal)).games;
    draw(answer);
    if (answer.status !== "exact") return;
    for (const { id } of [...rivals, ...others].filter((preset) => !solved.has(preset.id))) {
      solved.set(id, (await job("solve", { game: id })).analysis);
      draw(answer);
    }
  });
}
