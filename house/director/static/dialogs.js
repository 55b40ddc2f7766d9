// The questions that each action asks before it is carried out.

import { html, useState } from "/web/vendor/preact.js";
import { number } from "./common.js";
import {
  ActionButton, Button, Check, Dialog, DialogButton, Field, Modal, NumberField, TextField, summary, useAction, useDesk,
} from "./controls.js";
import { newRequestId } from "./server.js";

export function Rebuy({ player }) {
  const { terms } = useDesk().state;
  const [atFirst] = useState(terms);
  const limit = terms.rebuy_under > 1 ? `fewer than ${number(terms.rebuy_under)} chips` : "an empty stack";
  let change = "";
  if (atFirst.rebuys_open && !terms.rebuys_open) change = "Re-buys have just closed.";
  else if (atFirst.rebuy_cents !== terms.rebuy_cents) change = "The price has just changed.";
  const fields = ({ stack }) => ({ player: player.id, stack: stack?.valueAsNumber ?? 0, cents: terms.rebuy_cents });
  return html`<${Dialog} title="Re-buy for ${player.name}" confirm="Record re-buy" action="rebuy" fields=${fields}>
    <p class="lead">${terms.rebuy}</p>
    <p class="problem" role="status">${change || null}</p>
    ${player.status === "playing" && html`<${NumberField} label="Stack now (needs ${limit})" name="stack" defaultValue="0" />`}
  <//>`;
}

export function BringBack({ player }) {
  return html`<${Dialog} title="Bring back ${player.name}?" confirm="Bring back" action="reinstate" fields=${() => ({ player: player.id })}>
    <p class="hint">
      For a player who was entered as out by mistake. They keep their chips and pay nothing. If their seat is gone, another is drawn. If no seat is free, another table opens, and players are drawn to fill it.
    </p>
  <//>`;
}

export function Bust({ player }) {
  const { players, terms } = useDesk().state;
  const [out, setOut] = useState([player.id]);
  const others = players.filter(
    (other) => other.status === "playing" && other.id !== player.id && other.seat.table === player.seat.table,
  );
  const toggle = (id) => setOut(out.includes(id) ? out.filter((other) => other !== id) : [...out, id]);
  const fields = (inputs, pressed) => ({
    players: out.map((id) => ({ player: id, stack: inputs[`stack-${id}`]?.valueAsNumber ?? null })),
    may_rebuy: pressed?.name === "may-rebuy",
  });
  const row = (who) => html`<div class="pair" key=${who.id}>
    <${Check} label=${who.name} checked=${out.includes(who.id)} disabled=${who === player} onInput=${() => toggle(who.id)} />
    ${out.length > 1 && out.includes(who.id) &&
    html`<input type="number" name="stack-${who.id}" min="1" required placeholder="Starting stack" aria-label="${who.name}'s starting stack" />`}
  </div>`;
  const mayRebuy = terms.rebuys_open && html`<button name="may-rebuy">Broke, may re-buy</button>`;
  return html`<${Dialog} title="${player.name} is out of chips" confirm="Record bust-out" others=${mayRebuy} action="bust" fields=${fields}>
    ${others.length > 1 &&
    html`<details>
      <summary tabindex="-1">Others went out in the same hand</summary>
      <p class="hint">The larger stack at the start of the hand finishes higher; equal stacks share.</p>
      ${[player, ...others].map(row)}
    </details>`}
  <//>`;
}

function Move({ player }) {
  const { tables } = useDesk().state;
  const seat = (table, who, place) =>
    who?.id !== player.id &&
    html`<option value="${table.number} ${place}">Table ${table.name}, seat ${place}: ${who ? `swap with ${who.name}` : "free"}</option>`;
  function fields({ to }) {
    const [table, seat] = to.value.split(" ").map(Number);
    return { player: player.id, table, seat };
  }
  return html`<${Dialog} title="Move ${player.name}" confirm="Move" override action="move" fields=${fields}>
    <${Field} label="To">
      <select name="to" required>
        <option value="">Choose a seat</option>
        ${tables.map((table) => html`<optgroup label="Table ${table.name}">${table.seats.map((who, index) => seat(table, who, index + 1))}</optgroup>`)}
      </select>
    <//>
  <//>`;
}

function Rename({ player }) {
  const fields = ({ name }) => ({ player: player.id, name: name.value });
  return html`<${Dialog} title="Rename ${player.name}" confirm="Rename" action="rename" fields=${fields}>
    <${TextField} label="Name" name="name" defaultValue=${player.name} maxlength="60" />
  <//>`;
}

export function VoidEntry({ player }) {
  const hasStack = useDesk().state.phase === "playing" && player.status === "playing";
  const fields = ({ stack }) => ({ player: player.id, stack: stack?.valueAsNumber ?? null });
  return html`<${Dialog} title="Void ${player.name}'s entry?" confirm="Void the entry" action="void" fields=${fields}>
    <p class="hint">For someone who never paid. ${player.paid} leaves the ledger, nothing is refunded, and they get no place.</p>
    ${hasStack && html`<${NumberField} label="Chips taken off the table" name="stack" defaultValue=${player.chips_bought} />`}
  <//>`;
}

/** Shown in place of starting at once, while some entries may not have been paid for. */
export function StartDespiteAbsent() {
  const unseen = useDesk().state.players.filter((player) => player.may_not_have_paid);
  const row = ({ id, name, paid }) => html`<div class="pair" key=${id} role="group" aria-label=${name}>
    <bdi class="name">${name}</bdi>
    <span class="actions">
      ${paid}
      <${ActionButton} label="Sign in" action="set_absent" fields=${{ player: id, absent: false }} />
      <${ActionButton} label="Void" action="void" fields=${{ player: id }} />
    </span>
  </div>`;
  const confirm = unseen.length ? "Start with them" : "Start play";
  return html`<${Dialog} title="Has everyone paid?" confirm=${confirm} action="start" fields=${() => ({ despite_absent: true })}>
    ${unseen.length
      ? html`<p tabindex="-1" autofocus>These players neither paid in advance nor signed in, but the ledger and the prizes count their money. An entry can also be voided later.</p>
          <div class="list">${unseen.map(row)}</div>`
      : html`<p>Everyone has now paid in advance or signed in.</p>`}
  <//>`;
}

export function PlayerMenu({ player }) {
  const { state, open } = useDesk();
  const { phase, terms } = state;
  const act = useAction();
  const playing = phase === "playing";
  const still = player.status !== "out" && phase !== "finished";
  const opens = (label, dialog) => html`<${DialogButton} opens=${dialog} about=${{ player }}>${label}<//>`;
  function does(label, action, fields) {
    function onClick() {
      open();
      act(newRequestId(), action, { player: player.id, ...fields }, `${player.name}: ${label}`);
    }
    return html`<${Button} onClick=${onClick}>${label}<//>`;
  }
  const arrival = player.signed_in ? "Back at the table" : "Sign in";
  return html`<${Modal} title=${player.name}>
    <p class="hint">Booked as having paid ${player.paid} for ${number(player.chips_bought)} chips.</p>
    <div class="menu">
      ${playing && terms.rebuy && opens(still ? "Re-buy…" : "Re-buy and come back…", Rebuy)}
      ${playing && player.status === "playing" && opens("Out of chips…", Bust)}
      ${playing && player.status !== "playing" && opens("Entered as out by mistake…", BringBack)}
      ${still && does(player.absent ? arrival : "Away from the table", "set_absent", { absent: !player.absent })}
      ${still && terms.sign_in && !player.sign_in_chips && does(`Sign-in chips: ${terms.sign_in}`, "buy_at_sign_in")}
      ${still && player.seat && opens("Move to another seat…", Move)}
      ${still && terms.rebuy && does(player.barred ? "Allow re-buys" : "Bar from re-buying", "bar", { barred: !player.barred })}
      ${opens("Rename…", Rename)}
      ${does(player.prepaid ? "Was not prepaid" : "Was prepaid", "set_prepaid", { prepaid: !player.prepaid })}
      ${player.sign_in_chips > 0 && does("Refund the sign-in chips", "refund", { item: "sign_in" })}
      ${player.rebuys > 0 && does("Refund the last re-buy", "refund", { item: "rebuy" })}
      ${still && !playing && does("Withdraw and refund", "withdraw")}
      ${opens("Never paid: void the entry…", VoidEntry)}
    </div>
    <div class="buttons"><${Button} onClick=${() => open()}>Close<//></div>
  <//>`;
}

/** The fields of "register", from a form with the inputs `name`, `prepaid` and perhaps `sign_in`. */
export const newPlayer = (inputs) => ({
  players: [{ name: inputs.name.value, prepaid: inputs.prepaid.checked, sign_in: Boolean(inputs.sign_in?.checked) }],
});

export function LateEntry() {
  const { terms } = useDesk().state;
  return html`<${Dialog} title="Late entry" confirm="Register" override action="register" fields=${newPlayer}>
    <${TextField} label="Name" name="name" maxlength="60" />
    <${Check} label="Prepaid" name="prepaid" />
    ${terms.sign_in && html`<${Check} label="Sign-in chips" name="sign_in" />`}
  <//>`;
}

export function SetClock({ clock, secondsLeft }) {
  const fields = ({ level, minutes, seconds, on_break: onBreak }) => ({
    level: level.valueAsNumber,
    seconds_left: 60 * minutes.valueAsNumber + seconds.valueAsNumber,
    on_break: onBreak.checked,
  });
  return html`<${Dialog} title="Set the clock" confirm="Set the clock" override action="set_clock" fields=${fields}>
    <div class="row">
      <${NumberField} label="Level" name="level" defaultValue=${clock.level} min="1" max="500" />
      <${NumberField} label="Minutes left" name="minutes" defaultValue=${Math.floor(secondsLeft / 60)} />
      <${NumberField} label="Seconds" name="seconds" defaultValue=${Math.floor(secondsLeft % 60)} max="59" />
    </div>
    <${Check} label="In the break after that level" name="on_break" defaultChecked=${clock.on_break} />
    <p class="hint">The time for re-buys follows the clock.</p>
  <//>`;
}

export function ColourUp() {
  const fields = ({ added }) => ({ chips_added: added.valueAsNumber });
  return html`<${Dialog} title="Colour-up done" confirm="Record colour-up" action="colour_up" fields=${fields}>
    <${NumberField} label="Value given out in the races, less the value taken off (0 if not counted)" name="added" defaultValue="0" min="" />
  <//>`;
}

export function CorrectChips() {
  const [chips] = useState(useDesk().state.chips_in_play);
  const fields = ({ counted }) => ({ chips_in_play: counted.valueAsNumber });
  return html`<${Dialog} title="Correct the chip count" confirm="Correct" override action="correct_chips" fields=${fields}>
    <${NumberField} label="Chips counted on the tables" name="counted" defaultValue=${chips} />
  <//>`;
}

export function Ruling() {
  return html`<${Dialog} title="Log a ruling" confirm="Log it" action="note" fields=${({ text }) => ({ text: text.value })}>
    <${TextField} label="What was decided" name="text" maxlength="500" />
  <//>`;
}

export function DrawAgain() {
  return html`<${Dialog} title="Draw the seats again?" confirm="Draw again" action="draw_seats">
    <p class="hint">Everyone gets a new seat, and a printed list will be out of date.</p>
  <//>`;
}

/** It names the action that was the latest when it opened, so as not to hit a later one. */
export function Undo({ action, lines }) {
  const { send } = useDesk();
  return html`<${Dialog} title="Undo the latest action?" confirm="Undo" submit=${(request) => send("/api/undo", { request, action })}>
    <p class="lead">${summary(lines)}</p>
  <//>`;
}
