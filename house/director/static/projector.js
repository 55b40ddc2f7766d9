// The room's big screen.

import { html, render, useLayoutEffect } from "/web/vendor/preact.js";
import { Figure, number, useClock, useFeed } from "./common.js";

const PAGE_SIZE = 10;

/** A long list is shown a page at a time, ten seconds each. */
function currentPage(items) {
  const page = Math.floor(Date.now() / 10_000) % Math.max(1, Math.ceil(items.length / PAGE_SIZE));
  return items.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
}

/** Names are never cut: they wrap, and the lists shrink until the screen holds them. */
function fit() {
  const main = document.querySelector("main");
  if (!main) return;
  const overflows = () =>
    [...main.children].some((part) => part.offsetHeight > main.clientHeight) ||
    [main, document.body].some((box) => box.scrollHeight > box.clientHeight + 1);
  for (let size = 1; size > 0.4; size -= 0.05) {
    document.body.style.setProperty("--fit", size);
    if (!overflows()) break;
  }
}

const Draw = ({ tables }) => html`<main id="draw">
  ${tables.map(({ name, seats }) => html`<section><h2>Table ${name}</h2><ol>${seats.map((who) => html`<li><span>${who?.name}</span></li>`)}</ol></section>`)}
</main>`;

function Board({ state, clock, shown, prizes }) {
  const race = state.colour_up && `Colour up: chips under ${number(state.colour_up)} come off`;
  const inPlay = state.winner === null;
  const prize = ({ place, amount, name, shared }) =>
    html`<li><span class="place">${shared ? `${place} (tie)` : place}</span><span class="name">${name}</span><b>${amount}</b></li>`;
  return html`<main id="board">
    <dl>
      ${inPlay &&
      html`<${Figure} id="players-left" label="Players">${shown.players}<//>
        <div>
          <dt>Average stack</dt>
          <dd id="average">${number(state.average_stack)}</dd>
          <dd class="small">${number(Math.floor(state.average_stack / state.big_blind))} big blinds</dd>
        </div>
        <${Figure} id="next-break" label="Next break">${shown.nextBreak}<//>`}
      ${state.cause && html`<${Figure} id="cause" label="For the cause">${state.cause}<//>`}
    </dl>
    ${inPlay
      ? html`<section id="clock">
          <p id="stage">${shown.stage}</p>
          <p id="time-left" role="timer" style="--letters: ${shown.timeLeft.length}">${shown.timeLeft}</p>
          ${shown.progress}
          <p class="label">${shown.blindsLabel}</p>
          <p id="blinds" style="--letters: ${shown.blinds.length}">${shown.blinds}</p>
          <p id="next">${clock.on_break ? race : `Next: ${clock.next_blinds}`}</p>
        </section>`
      : html`<section id="winner"><p class="label">Winner</p><p id="winner-name">${state.winner}</p></section>`}
    <section><h2 class="label">Prizes</h2><ol id="prizes">${prizes.map(prize)}</ol></section>
  </main>`;
}

function Room({ feed }) {
  const { state, clock } = feed;
  const shown = useClock(feed);
  const drawn = state.phase === "seated";
  const listed = currentPage(drawn ? state.tables : state.prizes);
  const moves = drawn ? [] : currentPage(clock.moves);
  useLayoutEffect(fit, [JSON.stringify([listed, moves])]);
  return html`<header>
      <h1>${state.name}</h1>
      <span id="offline" hidden=${!feed.failure}>Reconnecting…</span>
      <span id="rebuy-line">${clock.rebuys}</span>
    </header>
    ${drawn ? html`<${Draw} tables=${listed} />` : html`<${Board} state=${state} clock=${clock} shown=${shown} prizes=${listed} />`}
    <footer id="moves">${moves.map(({ name, to }) => html`<p><span>${name}</span><b>→ Table ${to.table}, seat ${to.seat}</b></p>`)}</footer>`;
}

function Projector() {
  const feed = useFeed(async (revision) => {
    const response = await fetch(`/api/room?revision=${revision}`, { signal: AbortSignal.timeout(10_000) });
    if (!response.ok) throw new Error(response.statusText);
    return response.json();
  });
  return feed.state && html`<${Room} feed=${feed} />`;
}

render(html`<${Projector} />`, document.body);
addEventListener("resize", fit);

// A projector's screen should not go to sleep. Where the browser refuses, it just may.
const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
stayAwake();
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("dblclick", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
