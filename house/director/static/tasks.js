// What needs the director's attention now.

import { html, useLayoutEffect, useRef, useState } from "/web/vendor/preact.js";
import { number } from "./common.js";
import { ActionButton, Button, DialogButton, useDesk } from "./controls.js";
import * as dialogs from "./dialogs.js";

const Task = ({ kind, title, text, box, children }) => html`<section class="task ${kind}" ref=${box}>
  <div class="words"><h2>${title}</h2><p>${text}</p></div>
  ${children}
</section>`;

const showTasks = () => void scrollTo(0, 0);

export function Tasks() {
  const { state } = useDesk();
  const unseen = state.players.filter((player) => player.may_not_have_paid);
  const started = state.phase === "playing" || state.phase === "finished";
  const broke = (player) => html`<${Task}
    key=${player.id}
    kind="due"
    title="${player.name} is broke"
    text="Table ${player.seat.table}, seat ${player.seat.seat} is held. They must declare before ${state.terms.declare_before}."
  >
    <${DialogButton} opens=${dialogs.Rebuy} about=${{ player }} class="primary">Re-buy<//>
    <${ActionButton} label="Out" action="eliminate" fields=${{ player: player.id }} />
  <//>`;
  return html`<div id="tasks" aria-live="polite">
    ${state.winner !== null &&
    html`<${Task} kind="good" title="${state.winner} wins" text="The prizes are under Results, and the ledger is under Money." />`}
    ${state.move_due && html`<${Balancing} />`}
    ${state.players.filter((player) => player.status === "broke").map(broke)}
    ${state.colour_up &&
    html`<${Task} kind="due" title="Colour up to ${number(state.colour_up)}" text="Race off the smaller chips. Nobody can be raced out.">
      <${DialogButton} opens=${dialogs.ColourUp} class="primary">Done…<//>
    <//>`}
    ${started && unseen.length > 0 &&
    html`<p class="warning" id="unseen">
      Counted as paid, but neither prepaid nor signed in: ${unseen.map((player) => player.name).join(", ")}. If they never paid, void their entries under ⋯.
    </p>`}
    ${state.shortfall && state.entries > 1 && html`<p class="warning" id="shortfall">${state.shortfall}</p>`}
  </div>`;
}

/** It is brought into view when a move falls due, and a bar recalls it once it is scrolled away. */
function Balancing() {
  const { state } = useDesk();
  const { source, target, needs_source_button: needsSource, outcomes } = state.move_due;
  // Where the director said the buttons are. Good for one round of moves, as they go round each hand.
  const [buttons, setButtons] = useState({});
  const [inView, setInView] = useState(true);
  const box = useRef();
  const title = `Table ${source} gives a player to table ${target}`;
  useLayoutEffect(showTasks, [title]);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((seen) => setInView(seen.at(-1).isIntersecting), { rootMargin: "-150px 0px 0px" });
    observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  const seats = outcomes.map((_, index) => index + 1);
  const picker = (table) => html`<div class="picker" role="group" aria-label="Button at table ${table}">
    <span>Button at table ${table}</span>
    ${seats.map((seat) => html`<${Button} aria-pressed=${buttons[table] === seat} onClick=${() => setButtons({ ...buttons, [table]: seat })}>${seat}<//>`)}
  </div>`;
  const [from, to] = [needsSource ? buttons[source] : 1, buttons[target]];
  const move = from && to && outcomes[from - 1][to - 1];
  const where = needsSource ? "each table" : `table ${target}`;
  const text =
    state.phase === "playing"
      ? `Which seat has the button at ${where}, in the hand being played or just ended?`
      : `The tables have become uneven. Draw again, or say which seat will have the button at ${where}.`;
  return html`<${Task} kind="due balancing" title=${title} text=${text} box=${box}>
      <div class="pickers">${needsSource && picker(source)}${picker(target)}</div>
      ${move &&
      html`<div class="verdict">
        <p id="verdict">
          <b>${state.players.find((player) => player.id === move.player).name}</b> moves from table ${source}, seat ${move.from} to <b>table ${target}, seat ${move.to}</b>
        </p>
        <${ActionButton} label="Confirm move" class="primary" action="balance" fields=${{ player: move.player, source_button: from, target_button: to }} />
      </div>`}
    <//>
    <${Button} id="reminder" hidden=${inView} onClick=${showTasks}>${title} ↑<//>`;
}

export function Moves({ moves }) {
  const announced = useRef([]);
  useLayoutEffect(() => {
    const now = moves.map((move) => JSON.stringify(move));
    if (now.some((move) => !announced.current.includes(move))) showTasks();
    announced.current = now;
  }, [moves]);
  const line = ({ name, from, to }) =>
    html`<li><b>${name}</b><span>${from && `${from.table} · ${from.seat} `}→ <b>table ${to.table}, seat ${to.seat}</b></span></li>`;
  return html`<div id="moves" aria-live="polite">
    ${moves.length > 0 && html`<section class="task good changes"><h2>Seats to announce</h2><ul>${moves.map(line)}</ul></section>`}
  </div>`;
}
