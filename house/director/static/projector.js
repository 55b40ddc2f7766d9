import { Feed, byId, el, fill, number, whenChanged, write } from "./common.js";

const PRIZES_SHOWN = 10;
const TABLES_SHOWN = 10;
const MOVES_SHOWN = 10;

/** A long list is shown a page at a time, ten seconds each. */
function currentPage(items, size) {
  const page = Math.floor(Date.now() / 10_000) % Math.max(1, Math.ceil(items.length / size));
  return items.slice(page * size, (page + 1) * size);
}

/** Names are never cut: they wrap, and the lists shrink until the screen holds them. */
function fit() {
  const main = document.querySelector("main:not([hidden])");
  const overflows = () =>
    [...main.children].some((part) => part.offsetHeight > main.clientHeight) ||
    [main, document.body].some((box) => box.scrollHeight > box.clientHeight + 1);
  for (let size = 1; size > 0.4; size -= 0.05) {
    document.body.style.setProperty("--fit", size);
    if (!overflows()) break;
  }
}

const list = (id, item) =>
  whenChanged((items) => {
    fill(byId(id), items.map(item));
    fit();
  });

const drawPrizes = list("prizes", ({ place, amount, name, shared }) =>
  el("li", el("span.place", shared ? `${place} (tie)` : place), el("span.name", name), el("b", amount)),
);

const drawTables = list("draw", ({ name, seats }) =>
  el("section", el("h2", `Table ${name}`), el("ol", seats.map((who) => el("li", el("span", who?.name))))),
);

const drawMoves = list("moves", ({ name, to }) => el("p", el("span", name), el("b", `→ Table ${to.table}, seat ${to.seat}`)));

function onState(state) {
  byId("board").hidden = state.phase === "seated";
  byId("draw").hidden = state.phase !== "seated";
  byId("clock").hidden = state.winner !== null;
  byId("winner").hidden = state.winner === null;
  for (const box of document.querySelectorAll(".in-play")) box.hidden = state.winner !== null;
  byId("cause-box").hidden = state.cause === null;
  write("winner-name", state.winner);
  write("cause", state.cause);
  write("average-blinds", `${number(Math.floor(state.average_stack / state.big_blind))} big blinds`);
}

function onClock(clock) {
  const { state } = feed;
  const race = state.colour_up && `Colour up: chips under ${number(state.colour_up)} come off`;
  write("next", clock.on_break ? race : `Next: ${clock.next_blinds}`);
  byId("blinds").style.setProperty("--letters", byId("blinds").textContent.length);
  byId("time-left").style.setProperty("--letters", byId("time-left").textContent.length);
  drawPrizes(currentPage(state.prizes, PRIZES_SHOWN));
  drawTables(state.phase === "seated" ? currentPage(state.tables, TABLES_SHOWN) : []);
  drawMoves(state.phase === "seated" ? [] : currentPage(clock.moves, MOVES_SHOWN));
}

const feed = new Feed({
  async ask(revision) {
    const response = await fetch(`/api/room?revision=${revision}`, { signal: AbortSignal.timeout(10_000) });
    if (!response.ok) throw new Error(response.statusText);
    return response.json();
  },
  onState,
  onClock,
  onFailure: (error) => (byId("offline").hidden = !error),
});
feed.start();
addEventListener("resize", fit);

// A projector's screen should not go to sleep. Where the browser refuses, it just may.
const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
stayAwake();
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("dblclick", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
