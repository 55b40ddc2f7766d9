// The four tabs and the log.

import { html, useRef, useState } from "/web/vendor/preact.js";
import { number } from "./common.js";
import { ActionButton, Button, Check, DialogButton, useAction, useDesk } from "./controls.js";
import * as dialogs from "./dialogs.js";
import { ImportButton } from "./importing.js";
import { download, newRequestId } from "./server.js";

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

const Empty = ({ children }) => html`<p class="empty">${children}</p>`;

/** The column at `figures` is set to the right. */
const Table = ({ headings, figures, children }) => html`<table>
  <thead><tr>${headings.map((heading, column) => html`<th class=${column === figures ? "right" : ""}>${heading}</th>`)}</tr></thead>
  <tbody>${children}</tbody>
</table>`;

function Export({ file, ...props }) {
  const { toast } = useDesk();
  return html`<${Button} onClick=${() => download(file).catch((error) => toast(error.message, true))} ...${props} />`;
}

function Tags({ player }) {
  const away = player.absent && player.status !== "out";
  const tags = [player.status === "broke" && "broke", away && (player.signed_in ? "away" : "not here"), player.barred && "barred"];
  return tags.map((tag) => tag && html`<span class="tag alert">${tag}</span>`);
}

function PlayerRow({ player }) {
  const { phase, terms } = useDesk().state;
  const { id, status, seat } = player;
  const playing = phase === "playing";
  const still = status !== "out" && phase !== "finished";
  const maySignIn = terms.sign_in && !player.sign_in_chips && (!playing || !player.signed_in);
  const opens = (label, dialog) => html`<${DialogButton} opens=${dialog} about=${{ player }}>${label}<//>`;
  const bought = [
    player.prepaid && "prepaid",
    player.sign_in_chips && "sign-in chips",
    player.rebuys && `${player.rebuys} ${player.rebuys > 1 ? "re-buys" : "re-buy"}`,
  ];
  const unseated = status === "out" ? "out" : "—";
  return html`<tr class=${status}>
    <td><bdi class="name">${player.name}</bdi><${Tags} player=${player} /></td>
    <td class="seat">${player.result?.place ?? (seat ? `${seat.table} · ${seat.seat}` : unseated)}</td>
    <td class="dim optional">${bought.filter(Boolean).join(", ")}</td>
    <td class="right optional">${player.paid}</td>
    <td class="right actions">
      ${still && !player.signed_in && html`<${ActionButton} label="Sign in" action="set_absent" fields=${{ player: id, absent: false }} />`}
      ${still && maySignIn && html`<${ActionButton} label="Buy chips" action="buy_at_sign_in" fields=${{ player: id }} />`}
      ${still && playing && terms.rebuy && terms.rebuys_open && opens("Re-buy", dialogs.Rebuy)}
      ${playing && status === "playing" && opens("Out", dialogs.Bust)}
      ${playing && status === "broke" && html`<${ActionButton} label="Out" action="eliminate" fields=${{ player: id }} />`}
      ${playing && status === "out" && opens("Bring back", dialogs.BringBack)}
      <${DialogButton} opens=${dialogs.PlayerMenu} about=${{ player }} class="more" aria-label="More for ${player.name}">⋯<//>
    </td>
  </tr>`;
}

function Registration() {
  const { terms, entries, max_players: places } = useDesk().state;
  const act = useAction();
  const latest = useRef(newRequestId());
  async function onSubmit(event) {
    event.preventDefault();
    const [form, request] = [event.target, latest.current];
    const done = await act(request, "register", dialogs.newPlayer(form.elements), `Register ${form.elements.name.value}`);
    if (done && request === latest.current) form.reset(); // unless the next name is being typed
    form.elements.name.focus();
  }
  const offers = [
    `Entry ${terms.entry}`,
    terms.prepaid !== terms.entry && `prepaid ${terms.prepaid}`,
    terms.sign_in && `sign-in ${terms.sign_in}`,
    `${number(entries)} of ${number(places)} places taken`,
  ];
  return html`<form id="register" autocomplete="off" onSubmit=${onSubmit} onInput=${() => (latest.current = newRequestId())}>
    <input id="new-name" name="name" aria-label="Name" placeholder="New player's name" maxlength="60" required />
    <${Check} label="Prepaid" name="prepaid" />
    ${terms.sign_in && html`<${Check} label="Sign-in chips" name="sign_in" />`}
    <button class="primary">Register</button>
    <p id="terms" class="hint">${offers.filter(Boolean).join(" · ")}</p>
  </form>`;
}

export function Players() {
  const { players, phase } = useDesk().state;
  const [search, setSearch] = useState("");
  const before = phase === "registration" || phase === "seated";
  const rank = (player) => player.result?.rank ?? (player.status === "out" ? 0 : -1);
  const shown = players
    .filter((player) => plain(player.name).includes(plain(search.trim())))
    .sort((a, b) => rank(a) - rank(b) || byName(a.name, b.name));
  const none = players.length ? "Nobody has that name." : "Nobody is registered yet. Type a name above, or import a list from a spreadsheet.";
  return html`${before && html`<${Registration} />`}
    <div class="toolbar">
      <input id="search" type="search" aria-label="Find a player" placeholder="Find a player  ( / )" onInput=${({ target }) => setSearch(target.value)} />
      ${phase === "playing" && html`<${DialogButton} opens=${dialogs.LateEntry}>Late entry…<//>`}
      ${before && html`<${ImportButton} />`}
    </div>
    <div id="players">
      ${shown.length
        ? html`<${Table} headings=${["Player", "Table · seat", "Bought", "Paid", ""]} figures=${3}>
            ${shown.map((player) => html`<${PlayerRow} key=${player.id} player=${player} />`)}
          <//>`
        : html`<${Empty}>${none}<//>`}
    </div>`;
}

export function Tables() {
  const { players, tables, final_table: finalTable } = useDesk().state;
  if (!tables.length) return html`<${Empty}>The seats have not been drawn yet.<//>`;
  const byId = new Map(players.map((player) => [player.id, player]));
  function seat(who, index) {
    const player = byId.get(who?.id);
    const label = html`<span class="number">${index + 1}</span><bdi class="name">${player?.name}</bdi>`;
    if (!player) return html`<li><div class="free">${label}</div></li>`;
    return html`<li><${DialogButton} opens=${dialogs.PlayerMenu} about=${{ player }}>${label}<${Tags} player=${player} /><//></li>`;
  }
  const card = ({ name, seats }) => html`<section>
    <h3>${finalTable && tables.length === 1 ? "Final table" : `Table ${name}`}<span>${seats.filter(Boolean).length} of ${seats.length}</span></h3>
    <ol>${seats.map(seat)}</ol>
  </section>`;
  return html`<div id="tables" class="tables">${tables.map(card)}</div>`;
}

export function Results() {
  const { prizes, players } = useDesk().state;
  const row = (place, name, trophy, prize) => html`<tr>
    <td class="seat">${place}</td>
    <td>${name ? html`<bdi class="name">${name}</bdi>` : html`<span class="dim">still to be won</span>`}${trophy && html`<span class="tag gold">trophy</span>`}</td>
    <td class="right">${prize}</td>
  </tr>`;
  const placed = players.filter((player) => player.result).sort((a, b) => a.result.rank - b.result.rank);
  const rows = [
    ...prizes.filter((prize) => !prize.name).map((prize) => row(prize.place, null, prize.trophy, prize.amount)),
    ...placed.map(({ name, result }) => row(result.place, name, result.trophy, result.prize)),
  ];
  return html`<div id="results">
    ${rows.length ? html`<${Table} headings=${["Place", "Player", "Prize"]} figures=${2}>${rows}<//>` : html`<${Empty}>There are no results yet.<//>`}
    ${placed.length > 0 && html`<div class="toolbar"><${Export} file="results.csv" class="primary">Export the finishing order<//></div>`}
  </div>`;
}

export function Money() {
  const { state } = useDesk();
  const book = (title, rows) => html`<section>
    <${Table} headings=${[title, ""]}>${rows.map(([label, value]) => html`<tr><td>${label}</td><td class="right">${value}</td></tr>`)}<//>
  </section>`;
  return html`<div id="money">
    <div class="books">${book("In", state.money_in)}${book("Out", state.money_out)}${book("Chips", state.chips)}</div>
    <div class="toolbar">
      <${Export} file="ledger.csv" class="primary">Export the ledger<//>
      <${Export} file="log.csv">Export the log<//>
      ${state.phase === "playing" && html`<${DialogButton} opens=${dialogs.CorrectChips}>Correct the chip count…<//>`}
    </div>
  </div>`;
}

export function Log() {
  const { log, undo } = useDesk().state;
  function entry({ time, lines: [first, ...rest], override, undone }) {
    const more = rest.map((line) => html`<p class="dim">${line}</p>`);
    return html`<li class=${undone ? "undone" : ""}>
      <time>${new Date(1000 * time).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit", hourCycle: "h23" })}</time>
      <div>
        <p>${first}</p>
        ${more.length > 3 ? html`<details><summary>${number(more.length)} more</summary>${more}</details>` : more}
        ${override && html`<p class="override">Override: ${override}</p>`}
      </div>
    </li>`;
  }
  return html`<aside class="card">
    <div class="heading">
      <h2>Log</h2>
      <${DialogButton} opens=${dialogs.Ruling}>Ruling…<//>
      <${DialogButton} opens=${dialogs.Undo} about=${undo} disabled=${!undo}>Undo…<//>
    </div>
    <ol id="log">${log.map(entry)}</ol>
  </aside>`;
}
