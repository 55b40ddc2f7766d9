// The controls for a strategy's wishes and rules. The form's draft is {strategy}, so that an id is
// also the field's path in a request. A line's conditions are typed as one text, joined by "and".

import { h } from "../dom.js";
import { STREETS } from "../draft.js";

const TOP = ["strategy"];

/** The strategy with `change` made to each line's conditions. */
function withClauses(strategy, change) {
  const copy = structuredClone(strategy);
  if (copy.point) copy.point.prefer = copy.point.prefer.map(change);
  for (const street of Object.keys(STREETS)) for (const rule of copy[street]?.rules ?? []) rule.when = change(rule.when);
  return copy;
}

export const asTyped = (strategy) => withClauses(strategy, (when) => [when].flat().join(" and "));
export const strategyOf = (typed) => withClauses(typed, (text) => text.split(/\s+(?:and|&)\s+/i).filter((part) => part.trim()));

/** Where a part of a strategy keeps its lines. */
export const linesPath = (part) => [...TOP, part, part === "point" ? "prefer" : "rules"];

function part(form, name, title, { controls, fresh, otherwise }) {
  const [path, list] = [[...TOP, name], linesPath(name)];
  const lines = form.at(list);
  const noun = name === "point" ? "wish" : "rule";
  const when = (n) => (name === "point" ? [...list, n] : [...list, n, "when"]);
  const add = () => form.change(list, [...(lines ?? []), fresh], when(lines?.length ?? 0));
  const figures = (n) => [form.note([...list, n, "rate"]), form.note([...list, n, "cost"])];
  const row = (line, n) => {
    const named = (what) => `${title}: ${noun} ${n + 1}${what}`;
    const raise = () => form.change(list, lines.toSpliced(n - 1, 2, line, lines[n - 1]), n > 1 ? [...list, n - 1, "up"] : when(0));
    return [
      h("div.rule",
        controls([...list, n], named),
        form.input(when(n), { list: "conditions", placeholder: "any hand", "aria-label": named("") }),
        figures(n),
        n > 0 ? form.button("↑", [...list, n, "up"], raise, named(": move up")) : h("span"),
        form.button("×", [...list, n, "remove"], () => form.change(list, lines.toSpliced(n, 1), [...list, "new"]), named(": remove"))),
      form.fault(when(n)),
      name !== "point" && form.fault([...list, n, "bet"]),
    ];
  };
  return h("div.part",
    h("div.rule.headings", h("h3", title), lines && [h("span", "Applies"), h("span", "Costs")]),
    lines ? [lines.map(row), h("div.rule", h("span.otherwise", otherwise), figures("otherwise"))] : h("p.hint", "Played as well as it can be."),
    form.fault(path),
    h("div.table-tools",
      form.button(`Add a ${noun}`, [...list, "new"], add, `${title}: add a ${noun}`),
      lines && form.button("Leave to best play", [...path, "remove"], () => form.change(path, undefined, [...list, "new"]), `${title}: leave to best play`)));
}

/** A part that the game has no use for is shown only while the strategy has it. */
export function layOutStrategy(form, game) {
  const { strategy } = form.draft;
  const street = ([name, title]) => {
    const { bet = [], otherwise = "fold" } = game.raises[name] ?? {};
    const moves = [...bet.map((size) => [String(size), `Bet ${size} with`]), ["0", `${otherwise === "fold" ? "Fold" : "Check"} with`]];
    return (game.raises[name] || strategy[name]) && part(form, name, title, {
      controls: (at, named) => form.select([...at, "bet"], moves, { "aria-label": named(": bet") }),
      fresh: { when: "", bet: bet.at(-1) ?? 0 },
      otherwise: `Otherwise ${otherwise}`,
    });
  };
  const point = (game.player.sets_point || strategy.point) && part(form, "point", "The point", {
    controls: () => h("span.keep", "Keep"), fresh: "", otherwise: "Then take the highest card",
  });
  const parts = Object.entries(STREETS).map(street);
  parts.splice(Math.max(0, Object.keys(STREETS).indexOf(game.player.sets_point)), 0, point);
  const name = [...TOP, "name"];
  return [form.field({ label: "Strategy's name" }, name, form.input(name)), parts, form.fault(TOP)];
}
