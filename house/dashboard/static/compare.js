// This design beside the presets, which are solved here, and beside figures that others published.

import { Latest, ask, runJob } from "./api.js";
import { $, h, put, table } from "./dom.js";
import { decimal, percent } from "./format.js";
import { presets } from "./presets.js";

const solving = new Latest();
const solved = new Map();
let published;

function draw(answer, waiting = {}) {
  const own = answer.analysis;
  const widest = Math.max(...[own, ...solved.values(), ...published].map((game) => Math.abs(game?.house_edge ?? 0)));
  const bar = (edge, kind) => h("span.bar", h(`i.${edge < 0 ? "adverse" : kind}`, { style: `width: ${(100 * Math.abs(edge)) / widest}%` }));
  const row = (name, kind, edge, ...figures) =>
    h(`tr.${kind}`, h("td", name), h("td.bar-cell", edge !== null && bar(edge, kind)), figures.map((text) => h("td.figure", text)));
  const computed = (name, kind, game) => row(name, kind, game.house_edge,
    `${game.strategy_held ? "≤ " : ""}${percent(game.house_edge)}`, percent(game.element_of_risk),
    percent(game.fold_rate, 2), decimal(game.standard_deviation, 3));
  const pending = (name, note) => h("tr", h("td", name), h("td.hint", { colspan: 5 }, note));
  const group = (title) => h("tr.group", h("th", { colspan: 6 }, title));
  const asPrinted = (share) => `${Number((100 * share).toPrecision(6))}%`;
  put($("#comparison"), table(["Game", "", "House edge", "Element of risk", "Folds", "Std. dev."], [
    group("This design"),
    own ? computed(own.name, "own", own) : pending(answer.game.name, "Not solved yet"),
    group("Presets, computed here"),
    ...presets.map(({ id, name }) => (solved.has(id) ? computed(name, "preset", solved.get(id)) : pending(name, waiting[id] ?? "Waiting"))),
    group(`Published figures, not ours: ${[...new Set(published.map(({ source }) => source))].join(", ")}`),
    ...published.map((game) => row([game.name, h("span.tag.gold", "published")], "published", game.house_edge,
      ...[game.house_edge, game.element_of_risk, game.fold_rate].map(asPrinted), "—")),
  ], 2));
}

export const stopComparison = () => solving.stop();

/** The presets wait until the design itself is solved, and give way to the next edit. */
export function showComparison(answer) {
  solving.run(async (signal) => {
    $("#comparison-fault").textContent = "";
    published ??= (await ask("published", undefined, signal)).games;
    draw(answer);
    if (answer.status !== "exact") return;
    for (const { id } of presets.filter((preset) => !solved.has(preset.id))) {
      const onProgress = ({ progress }) => draw(answer, { [id]: `Solving ${percent(progress, 0)}` });
      solved.set(id, (await runJob("solve", { game: id }, signal, onProgress)).analysis);
      draw(answer);
    }
  }, (error) => ($("#comparison-fault").textContent = error.message));
}
