import { Feed, byId, fill, number, write } from "./common.js";
import { actNow, actionButton, button, live } from "./controls.js";
import * as dialogs from "./dialogs.js";
import { importList } from "./importing.js";
import { drawLog, drawMoney, drawPlayers, drawResults, drawTables } from "./panels.js";
import { call, newRequestId } from "./server.js";
import { drawMoves, drawTasks } from "./tasks.js";

function clockButtons({ phase }, { paused }) {
  if (phase === "registration") return actionButton("Draw seats", "draw_seats", {}, "gold");
  if (phase === "seated") return [actionButton("Start play", "start", {}, "gold"), button("Draw again…", dialogs.drawAgain)];
  if (phase === "finished") return null;
  return [
    actionButton(paused ? "Resume" : "Pause", "set_paused", { paused: !paused }, paused ? "gold" : ""),
    button("Set…", dialogs.setClock),
  ];
}

function onState(state) {
  const { terms, phase } = state;
  const before = phase === "registration" || phase === "seated";
  byId("register").hidden = byId("import").hidden = !before;
  byId("late-entry").hidden = phase !== "playing";
  byId("undo").disabled = !state.undo;
  write("chips", number(state.chips_in_play));
  write(
    "terms",
    [
      `Entry ${terms.entry}`,
      terms.prepaid !== terms.entry && `prepaid ${terms.prepaid}`,
      terms.sign_in && `sign-in ${terms.sign_in}`,
      `${number(state.entries)} of ${number(state.max_players)} places taken`,
    ]
      .filter(Boolean)
      .join(" · "),
  );
  fill(byId("clock-buttons"), clockButtons(state, feed.clock));
  for (const draw of [drawTasks, drawPlayers, drawTables, drawResults, drawMoney, drawLog]) draw(state);
  byId("console").hidden = false;
  live.onState?.(state);
}

function onFailure(error) {
  const locked = error?.status === 403;
  byId("locked").hidden = !locked;
  byId("offline").hidden = !error || locked;
  if (locked) byId("console").hidden = true;
}

function showTab(name) {
  for (const tab of document.querySelectorAll("[role=tab]")) tab.ariaSelected = String(tab.dataset.tab === name);
  for (const panel of document.querySelectorAll("[role=tabpanel]")) panel.hidden = panel.dataset.tab !== name;
}

const feed = (live.feed = new Feed({
  ask: async (revision) => (await call(`/api/state?revision=${revision}`)).json(),
  onState,
  onClock: (clock) => drawMoves(clock.moves),
  onFailure,
}));
feed.start();

let registration = newRequestId();
byId("register").oninput = () => (registration = newRequestId());
byId("register").onsubmit = async (event) => {
  event.preventDefault();
  const request = registration;
  const player = {
    name: byId("new-name").value,
    prepaid: byId("new-prepaid").checked,
    sign_in: Boolean(byId("new-sign-in")?.checked),
  };
  const done = await actNow(request, "register", { players: [player] }, `Register ${player.name}`);
  if (done && request === registration) event.target.reset(); // unless the next name is being typed
  byId("new-name").focus();
};
byId("search").oninput = () => drawPlayers(feed.state);
byId("import").onclick = () => byId("roster").click();
byId("roster").onchange = async ({ target }) => {
  if (target.files.length) await importList(target.files[0]);
  target.value = "";
};
byId("late-entry").onclick = dialogs.lateEntry;
byId("ruling").onclick = dialogs.ruling;
byId("undo").onclick = dialogs.undo;
for (const tab of document.querySelectorAll("[role=tab]")) tab.onclick = () => showTab(tab.dataset.tab);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.closest("input, dialog")) {
    event.preventDefault();
    showTab("players");
    byId("search").select();
  }
});
