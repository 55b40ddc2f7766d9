// The four tabs and the log.

import { byId, el, fill, number } from "./common.js";
import { actionButton, button, toast } from "./controls.js";
import * as dialogs from "./dialogs.js";
import { download } from "./server.js";

const empty = (text) => el("p.empty", text);
const save = (name) => () => download(name).catch((error) => toast(error.message, true));
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

function table(headings, rows) {
  const cell = (heading) => el(heading.startsWith(">") ? "th.right" : "th", heading.replace(">", ""));
  return el("table", el("thead", el("tr", headings.map(cell))), el("tbody", rows));
}

function tags(player) {
  const away = player.absent && player.status !== "out";
  return [
    player.status === "broke" && el("span.tag.alert", "broke"),
    away && el("span.tag.alert", player.signed_in ? "away" : "not here"),
    player.barred && el("span.tag.alert", "barred"),
  ];
}

function playerButtons(player, { phase, terms }) {
  const still = player.status !== "out" && phase !== "finished";
  const { id } = player;
  const maySignIn = terms.sign_in && !player.sign_in_chips && (phase !== "playing" || !player.signed_in);
  const more = button("⋯", () => dialogs.playerMenu(player), "more");
  more.ariaLabel = `More for ${player.name}`;
  return [
    still && !player.signed_in && actionButton("Sign in", "set_absent", { player: id, absent: false }),
    still && maySignIn && actionButton("Buy chips", "buy_at_sign_in", { player: id }),
    still && phase === "playing" && terms.rebuy && terms.rebuys_open && button("Re-buy", () => dialogs.rebuy(player)),
    phase === "playing" && player.status === "playing" && button("Out", () => dialogs.bust(player)),
    phase === "playing" && player.status === "out" && button("Bring back", () => dialogs.bringBack(player)),
    more,
  ];
}

function playerRow(player, state) {
  const bought = [
    player.prepaid && "prepaid",
    player.sign_in_chips && "sign-in chips",
    player.rebuys && `${player.rebuys} re-buy${player.rebuys > 1 ? "s" : ""}`,
  ];
  const seat = player.seat ? `${player.seat.table} · ${player.seat.seat}` : "—";
  return el(
    `tr.${player.status}`,
    el("td", el("bdi.name", player.name), tags(player)),
    el("td.seat", player.result?.place ?? seat),
    el("td.dim.optional", bought.filter(Boolean).join(", ")),
    el("td.right.optional", player.paid),
    el("td.right.actions", playerButtons(player, state)),
  );
}

export function drawPlayers(state) {
  const wanted = plain(byId("search").value.trim());
  const shown = state.players
    .filter((player) => plain(player.name).includes(wanted))
    .sort((a, b) => (a.result?.rank ?? 0) - (b.result?.rank ?? 0) || byName(a.name, b.name));
  const none = state.players.length
    ? "Nobody has that name."
    : "Nobody is registered yet. Type a name above, or import a list from a spreadsheet.";
  const rows = shown.map((player) => playerRow(player, state));
  fill(byId("players"), rows.length ? table(["Player", "Table · seat", "Bought", ">Paid", ""], rows) : empty(none));
}

export function drawTables(state) {
  const players = new Map(state.players.map((player) => [player.id, player]));
  function seat(who, index) {
    const player = who && players.get(who.id);
    const label = [el("span.number", index + 1), el("bdi.name", player?.name), player && tags(player)];
    return el("li", player ? button(label, () => dialogs.playerMenu(player)) : el("div.free", label));
  }
  const cards = state.tables.map(({ name, seats }) =>
    el(
      "section",
      el("h3", state.final_table && state.tables.length === 1 ? "Final table" : `Table ${name}`, el("span", `${seats.filter(Boolean).length} of ${seats.length}`)),
      el("ol", seats.map(seat)),
    ),
  );
  fill(byId("tables"), cards.length ? el("div.tables", cards) : empty("The seats have not been drawn yet."));
}

export function drawResults(state) {
  const trophy = (won) => won && el("span.tag.gold", "trophy");
  const row = (place, name, won, prize) =>
    el("tr", el("td.seat", place), el("td", name ? el("bdi.name", name) : el("span.dim", "still to be won"), trophy(won)), el("td.right", prize));
  const open = state.prizes.filter((prize) => !prize.name);
  const placed = state.players.filter((player) => player.result).sort((a, b) => a.result.rank - b.result.rank);
  const rows = [
    ...open.map((prize) => row(prize.place, null, prize.trophy, prize.amount)),
    ...placed.map(({ name, result }) => row(result.place, name, result.trophy, result.prize)),
  ];
  fill(
    byId("results"),
    rows.length ? table(["Place", "Player", ">Prize"], rows) : empty("There are no results yet."),
    placed.length > 0 && el("div.toolbar", button("Export the finishing order", save("results.csv"), "primary")),
  );
}

export function drawMoney(state) {
  const lines = (title, rows) =>
    el("section", table([title, ""], rows.map(([label, value]) => el("tr", el("td", label), el("td.right", value)))));
  fill(
    byId("money"),
    el("div.books", lines("In", state.money_in), lines("Out", state.money_out), lines("Chips", state.chips)),
    el(
      "div.toolbar",
      button("Export the ledger", save("ledger.csv"), "primary"),
      button("Export the log", save("log.csv")),
      state.phase === "playing" && button("Correct the chip count…", dialogs.correctChips),
    ),
  );
}

export function drawLog(state) {
  function entry({ time, lines: [first, ...rest], override, undone }) {
    const more = rest.map((line) => el("p.dim", line));
    return el(
      undone ? "li.undone" : "li",
      el("time", new Date(1000 * time).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit", hourCycle: "h23" })),
      el(
        "div",
        el("p", first),
        more.length > 3 ? el("details", el("summary", `${number(more.length)} more`), more) : more,
        override && el("p.override", `Override: ${override}`),
      ),
    );
  }
  fill(byId("log"), state.log.map(entry));
}
