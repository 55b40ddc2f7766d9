// The questions that each action asks before it is carried out.

import { el, number } from "./common.js";
import {
  actNow, button, check, checkbox, dialog, field, hint, live, modal, numberInput, option, send, summary,
} from "./controls.js";
import { newRequestId } from "./server.js";

export function rebuy(player) {
  const { terms } = live.feed.state;
  const stack = numberInput(0);
  const limit = terms.rebuy_under > 1 ? `fewer than ${number(terms.rebuy_under)} chips` : "an empty stack";
  const price = el("p.lead", terms.rebuy);
  const change = el("p.problem", { role: "status" });
  let cents = terms.rebuy_cents;
  dialog({
    title: `Re-buy for ${player.name}`,
    body: [price, change, player.status === "playing" && field(`Stack now (needs ${limit})`, stack)],
    confirm: "Record re-buy",
    action: "rebuy",
    fields: () => ({ player: player.id, stack: stack.valueAsNumber, cents }),
  });
  live.onState = ({ terms: now }) => {
    [price.textContent, cents] = [now.rebuy, now.rebuy_cents];
    if (terms.rebuys_open && !now.rebuys_open) change.textContent = "Re-buys have just closed.";
    else change.textContent = cents === terms.rebuy_cents ? "" : "The price has just changed.";
  };
}

export function bringBack(player) {
  dialog({
    title: `Bring back ${player.name}?`,
    body: hint("For a player who was entered as out by mistake. They keep their chips and pay nothing. If their seat is gone, another is drawn."),
    confirm: "Bring back",
    action: "reinstate",
    fields: () => ({ player: player.id }),
  });
}

export function bust(player) {
  const { players, terms } = live.feed.state;
  const others = players.filter(
    (other) => other.status === "playing" && other.id !== player.id && other.seat.table === player.seat.table,
  );
  const rows = [player, ...others].map((who) => ({
    who,
    out: Object.assign(checkbox(who === player), { disabled: who === player }),
    stack: numberInput("", { min: 1, placeholder: "Starting stack", ariaLabel: `${who.name}'s starting stack` }),
  }));
  const chosen = () => rows.filter((row) => row.out.checked);
  function showStacks() {
    for (const { out, stack } of rows) stack.hidden = stack.disabled = !out.checked || chosen().length < 2;
  }
  showStacks();
  const deciding = terms.rebuys_open && el("button", "Broke, may re-buy");
  dialog({
    title: `${player.name} is out of chips`,
    body:
      others.length > 1 &&
      el(
        "details",
        { oninput: showStacks },
        el("summary", { tabIndex: -1 }, "Others went out in the same hand"),
        hint("The larger stack at the start of the hand finishes higher; equal stacks share."),
        rows.map(({ who, out, stack }) => el("div.pair", check(who.name, out), stack)),
      ),
    confirm: "Record bust-out",
    others: deciding,
    action: "bust",
    fields: (pressed) => ({
      players: chosen().map(({ who, stack }) => ({ player: who.id, stack: stack.disabled ? null : stack.valueAsNumber })),
      may_rebuy: pressed === deciding,
    }),
  });
}

function move(player) {
  const seats = live.feed.state.tables.map(({ number: table, name, seats }) =>
    el(
      "optgroup",
      { label: `Table ${name}` },
      seats.map((who, index) =>
        who?.id === player.id
          ? null
          : option(`${table} ${index + 1}`, `Table ${name}, seat ${index + 1}: ${who ? `swap with ${who.name}` : "free"}`),
      ),
    ),
  );
  const choice = el("select", { required: true }, option("", "Choose a seat"), seats);
  dialog({
    title: `Move ${player.name}`,
    body: field("To", choice),
    confirm: "Move",
    override: true,
    action: "move",
    fields() {
      const [table, seat] = choice.value.split(" ").map(Number);
      return { player: player.id, table, seat };
    },
  });
}

function rename(player) {
  const name = el("input", { value: player.name, required: true, maxLength: 60 });
  dialog({
    title: `Rename ${player.name}`,
    body: field("Name", name),
    confirm: "Rename",
    action: "rename",
    fields: () => ({ player: player.id, name: name.value }),
  });
}

export function playerMenu(player) {
  const { phase, terms } = live.feed.state;
  const playing = phase === "playing";
  const still = player.status !== "out" && phase !== "finished";
  const open = (label, next) => button(label, () => next(player));
  const does = (label, action, fields) =>
    button(label, () => {
      box.close();
      actNow(newRequestId(), action, { player: player.id, ...fields }, `${player.name}: ${label}`);
    });
  const away = player.absent ? (player.signed_in ? "Back at the table" : "Sign in") : "Away from the table";
  const box = modal(
    player.name,
    hint(`Has paid ${player.paid} for ${number(player.chips_bought)} chips.`),
    el(
      "div.menu",
      playing && terms.rebuy && open(still ? "Re-buy…" : "Re-buy and come back…", rebuy),
      playing && player.status === "playing" && open("Out of chips…", bust),
      playing && player.status !== "playing" && open("Entered as out by mistake…", bringBack),
      still && does(away, "set_absent", { absent: !player.absent }),
      still && terms.sign_in && !player.sign_in_chips && does(`Sign-in chips: ${terms.sign_in}`, "buy_at_sign_in"),
      still && player.seat && open("Move to another seat…", move),
      still && terms.rebuy && does(player.barred ? "Allow re-buys" : "Bar from re-buying", "bar", { barred: !player.barred }),
      open("Rename…", rename),
      does(player.prepaid ? "Was not prepaid" : "Was prepaid", "set_prepaid", { prepaid: !player.prepaid }),
      player.sign_in_chips > 0 && does("Refund the sign-in chips", "refund", { item: "sign_in" }),
      player.rebuys > 0 && does("Refund the last re-buy", "refund", { item: "rebuy" }),
      still && !playing && does("Withdraw and refund", "withdraw"),
    ),
    el("div.buttons", button("Close", () => box.close())),
  );
}

export function lateEntry() {
  const name = el("input", { required: true, maxLength: 60 });
  const [prepaid, signIn] = [checkbox(), checkbox()];
  dialog({
    title: "Late entry",
    body: [field("Name", name), check("Prepaid", prepaid), live.feed.state.terms.sign_in && check("Sign-in chips", signIn)],
    confirm: "Register",
    override: true,
    action: "register",
    fields: () => ({ players: [{ name: name.value, prepaid: prepaid.checked, sign_in: signIn.checked }] }),
  });
}

export function setClock() {
  const { clock, secondsLeft } = live.feed;
  const level = numberInput(clock.level, { min: 1, max: 500 });
  const minutes = numberInput(Math.floor(secondsLeft / 60));
  const seconds = numberInput(Math.floor(secondsLeft % 60), { max: 59 });
  const onBreak = checkbox(clock.on_break);
  dialog({
    title: "Set the clock",
    body: [
      el("div.row", field("Level", level), field("Minutes left", minutes), field("Seconds", seconds)),
      check("In the break after that level", onBreak),
      hint("The time for re-buys follows the clock."),
    ],
    confirm: "Set the clock",
    override: true,
    action: "set_clock",
    fields: () => ({
      level: level.valueAsNumber,
      seconds_left: 60 * minutes.valueAsNumber + seconds.valueAsNumber,
      on_break: onBreak.checked,
    }),
  });
}

export function colourUp() {
  const added = numberInput(0, { min: "" });
  dialog({
    title: "Colour-up done",
    body: field("Value given out in the races, less the value taken off (0 if not counted)", added),
    confirm: "Record colour-up",
    action: "colour_up",
    fields: () => ({ chips_added: added.valueAsNumber }),
  });
}

export function correctChips() {
  const counted = numberInput(live.feed.state.chips_in_play);
  dialog({
    title: "Correct the chip count",
    body: field("Chips counted on the tables", counted),
    confirm: "Correct",
    override: true,
    action: "correct_chips",
    fields: () => ({ chips_in_play: counted.valueAsNumber }),
  });
}

export function ruling() {
  const text = el("input", { required: true, maxLength: 500 });
  dialog({
    title: "Log a ruling",
    body: field("What was decided", text),
    confirm: "Log it",
    action: "note",
    fields: () => ({ text: text.value }),
  });
}

export function drawAgain() {
  dialog({
    title: "Draw the seats again?",
    body: hint("Everyone gets a new seat, and a printed list will be out of date."),
    confirm: "Draw again",
    action: "draw_seats",
    fields: () => ({}),
  });
}

export function undo() {
  const { action, lines } = live.feed.state.undo;
  dialog({
    title: "Undo the latest action?",
    body: el("p.lead", summary(lines)),
    confirm: "Undo",
    submit: (request) => send("/api/undo", { request, action }),
  });
}
