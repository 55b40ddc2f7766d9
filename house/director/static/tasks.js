// What needs the director's attention now.

import { byId, el, fill, number, whenChanged } from "./common.js";
import { actionButton, button } from "./controls.js";
import * as dialogs from "./dialogs.js";

// Where the director said the buttons are. Good for one round of moves, as they go round each hand.
const buttons = new Map();

const task = (kind, title, text, ...controls) =>
  el(`section.task.${kind}`, el("div.words", el("h2", title), text && el("p", text)), controls);

const showTasks = () => scrollTo(0, 0);

// A move is brought into view when it falls due, and a bar recalls it once it is scrolled away.
const showIfNew = whenChanged((due) => due && showTasks());
const inView = new IntersectionObserver((seen) => (byId("reminder").hidden = seen.at(-1).isIntersecting), {
  rootMargin: "-150px 0px 0px",
});
byId("reminder").onclick = showTasks;
let announced = [];

export function drawTasks(state) {
  const due = state.move_due && balancing(state);
  if (!due) buttons.clear();
  fill(
    byId("tasks"),
    state.winner !== null && task("good", `${state.winner} wins`, "The prizes are under Results, and the ledger is under Money."),
    due,
    state.players
      .filter((player) => player.status === "broke")
      .map((player) =>
        task(
          "due",
          `${player.name} is broke`,
          `Table ${player.seat.table}, seat ${player.seat.seat} is held. They must declare before ${state.terms.declare_before}.`,
          button("Re-buy", () => dialogs.rebuy(player), "primary"),
          actionButton("Out", "eliminate", { player: player.id }),
        ),
      ),
    state.colour_up &&
      task(
        "due",
        `Colour up to ${number(state.colour_up)}`,
        "Race off the smaller chips. Nobody can be raced out.",
        button("Done…", dialogs.colourUp, "primary"),
      ),
    state.shortfall && state.entries > 1 && el("p.warning", { id: "shortfall" }, state.shortfall),
  );
  inView.disconnect();
  byId("reminder").hidden = true;
  byId("reminder").textContent = due ? `${due.querySelector("h2").textContent} ↑` : "";
  if (due) inView.observe(due);
  showIfNew(byId("reminder").textContent);
}

function balancing(state) {
  const { source, target, needs_source_button: needsSource, outcomes } = state.move_due;
  const picker = (table) =>
    el(
      "div.picker",
      { role: "group", ariaLabel: `Button at table ${table}` },
      el("span", `Button at table ${table}`),
      outcomes.map((_, index) => {
        const seat = button(String(index + 1), () => {
          buttons.set(table, index + 1);
          drawTasks(state);
        });
        seat.ariaPressed = String(buttons.get(table) === index + 1);
        return seat;
      }),
    );
  const [from, to] = [needsSource ? buttons.get(source) : 1, buttons.get(target)];
  const move = from && to && outcomes[from - 1][to - 1];
  const mover = move && state.players.find((player) => player.id === move.player);
  const where = needsSource ? "each table" : `table ${target}`;
  return task(
    "due.balancing",
    `Table ${source} gives a player to table ${target}`,
    state.phase === "playing"
      ? `Which seat has the button at ${where}, in the hand being played or just ended?`
      : `Late registrations have left the tables uneven. Draw again, or say which seat will have the button at ${where}.`,
    el("div.pickers", needsSource && picker(source), picker(target)),
    move &&
      el(
        "div.verdict",
        el("p", { id: "verdict" }, el("b", mover.name), ` moves from table ${source}, seat ${move.from} to `, el("b", `table ${target}, seat ${move.to}`)),
        actionButton("Confirm move", "balance", { player: move.player, source_button: from, target_button: to }, "primary"),
      ),
  );
}

export const drawMoves = whenChanged((moves) => {
  const before = new Set(announced);
  announced = moves.map((move) => JSON.stringify(move));
  if (announced.some((move) => !before.has(move))) showTasks();
  fill(
    byId("moves"),
    moves.length > 0 &&
      el(
        "section.task.good.changes",
        el("h2", "Seat changes to announce"),
        el(
          "ul",
          moves.map(({ name, from, to }) =>
            el("li", el("b", name), el("span", `${from.table} · ${from.seat} → `, el("b", `table ${to.table}, seat ${to.seat}`))),
          ),
        ),
      ),
  );
});
