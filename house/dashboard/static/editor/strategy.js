// The controls for a strategy's preferences and rules. The form's draft is {strategy}, so that an id is
// also the field's path in a request.

import { boardWords, firstStreet } from "../deal.js";
import { STREETS, linesKey } from "../draft.js";
import { html } from "../preact.js";

// By what the game has a player do who does not bet: the words for betting, and for not.
const MOVES = {
  fold: [(size) => `Bet ${size}`, "Fold"],
  check: [(size) => `Bet ${size}`, "Check"],
  "take-back": [() => "Let it ride", "Take it back"],
};
const FIRST_STREET = ["deal", "preflop"]; // a strategy may use either name

const linesPath = (part) => ["strategy", part, linesKey(part)];

/** Where a strategy keeps the lines of a part that is named as the game names it. */
export function linesOf(strategy, part) {
  return linesPath((FIRST_STREET.includes(part) && FIRST_STREET.find((name) => strategy[name])) || part);
}

/** `move(at, label)` gives a line's first control, and `fresh` is a new line. */
function part(form, name, title, { move, fresh, otherwise }) {
  const [path, list] = [["strategy", name], linesPath(name)];
  const lines = form.at(list);
  const noun = name === "point" ? "preference" : "rule";
  const when = (n) => (name === "point" ? [...list, n] : [...list, n, "when"]);
  const add = () => form.change(list, [...(lines ?? []), fresh], when(lines?.length ?? 0));
  const figures = (n) => [form.note([...list, n, "rate"]), form.note([...list, n, "cost"])];
  const row = (line, n) => {
    const label = `${title}: ${noun} ${n + 1}`;
    const raise = () => form.change(list, lines.toSpliced(n - 1, 2, line, lines[n - 1]), n > 1 ? [...list, n - 1, "up"] : when(0));
    return html`
      <div class="rule">
        ${move([...list, n], label)}
        ${form.input(when(n), { list: "conditions", placeholder: "any hand", "aria-label": label })}${figures(n)}
        ${n > 0 ? form.button("↑", [...list, n, "up"], raise, `${label}: move up`) : html`<span />`}
        ${form.button("×", [...list, n, "remove"], () => form.change(list, lines.toSpliced(n, 1), [...list, "new"]), `${label}: remove`)}
      </div>
      ${form.fault(when(n))}${name !== "point" && form.fault([...list, n, "bet"])}`;
  };
  const leave = () => form.change(path, undefined, [...list, "new"]);
  return html`<div class="part" key=${name}>
    <div class="rule headings"><h3>${title}</h3>${lines && html`<span>Applies</span><span>Costs</span>`}</div>
    ${lines?.map(row)}
    ${lines ? html`<div class="rule"><span class="otherwise">${otherwise}</span>${figures("otherwise")}</div>` : html`<p class="hint">Played as well as it can be.</p>`}
    ${form.fault(path)}
    <div class="table-tools">
      ${form.button(`Add a ${noun}`, [...list, "new"], add, `${title}: add a ${noun}`)}
      ${lines && form.button("Leave to best play", [...path, "remove"], leave, `${title}: leave to best play`)}
    </div>
  </div>`;
}

/** A part that the game has no use for is shown only while the strategy has it. */
export function layOutStrategy(form, game) {
  const { strategy } = form.draft;
  const street = ({ name, label }) => {
    const inGame = FIRST_STREET.includes(name) ? firstStreet(game) : name;
    const decision = game.raises[inGame];
    const underOtherName = FIRST_STREET.includes(name) && (name !== inGame || FIRST_STREET.some((one) => strategy[one]));
    if (!strategy[name] && (!decision || underOtherName)) return null;
    const { bet = [], otherwise = "fold" } = decision ?? {};
    const [betting, declining] = MOVES[otherwise];
    const moves = [...bet.map((size) => [String(size), `${betting(size)} with`]), ["0", `${declining} with`]];
    return part(form, name, boardWords(game).streets[inGame] ?? label, {
      move: (at, line) => form.select([...at, "bet"], moves, { "aria-label": `${line}: bet` }),
      fresh: { when: "", bet: bet.at(-1) ?? 0 },
      otherwise: `Otherwise ${declining.toLowerCase()}`,
    });
  };
  const parts = STREETS.map(street);
  if (game.player.sets_point || strategy.point) {
    const point = part(form, "point", "The point", { move: () => html`<span class="keep">Keep</span>`, fresh: "", otherwise: "Then take the highest card" });
    parts.splice(Math.max(0, STREETS.findIndex(({ name }) => name === game.player.sets_point)), 0, point);
  }
  const name = ["strategy", "name"];
  return html`${form.field({ label: "Strategy's name" }, name, form.input(name))}${parts}${form.fault(["strategy"])}`;
}
