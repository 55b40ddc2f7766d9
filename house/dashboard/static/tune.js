// The Tune tab: the round-numbered paytables nearest a target edge.

import { Latest, runJob } from "./api.js";
import { $, explain, h, options, put, redraw, table } from "./dom.js";
import { setAt, tablePath, valueAt } from "./draft.js";
import { capital, decimal, fraction, handName, percent, signed } from "./format.js";

const tuning = new Latest();
const locked = new Set(); // each a table's key and a line, as text
let game;
let tables;
let found;
let adopt;

const chosen = () => tables[$("#tune-table").selectedIndex]?.key;
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const lockOf = (key, line) => JSON.stringify([...key, line]);

/** Proposals stay true while the game differs from theirs only in the table that was tuned. */
function stillTrue({ key, present }) {
  const path = tablePath(game, key);
  if (!path) return false;
  const [now, then] = [game, present.game].map((one) => ({ ...structuredClone(one), name: undefined, description: undefined }));
  setAt(now, path, present.pays);
  return same(now, then);
}

function drawLocks() {
  const key = chosen();
  const lock = ([line, pay]) => {
    const onchange = ({ target }) => locked[target.checked ? "add" : "delete"](lockOf(key, line));
    return h("label.check", h("input", { type: "checkbox", checked: locked.has(lockOf(key, line)), onchange }), handName(line), h("b", String(pay)));
  };
  put($("#locks"), key ? Object.entries(valueAt(game, tablePath(game, key))).map(lock) : h("p.hint", "Give the game a paytable first."));
  $("#tune-start").disabled = !key;
}

function drawProposals() {
  if (!found) return put($("#proposals"));
  const { present, proposals, target, reached, title } = found;
  const all = [present, ...proposals];
  const row = (label, cell) => [label, ...all.map(cell)];
  const pay = (line) => ({ pays }) => (pays[line] === present.pays[line] ? String(pays[line]) : h("mark", String(pays[line])));
  const use = ({ pays }, n) => {
    const inUse = same(pays, valueAt(game, tablePath(game, found.key)));
    return h("button", {
      type: "button", id: `use-${n}`, "aria-pressed": String(inUse), "aria-label": n ? `Use proposal ${n}` : "Use the earlier table",
      onclick: () => inUse || adopt(tablePath(game, found.key), structuredClone(pays)),
    }, inUse ? "In use" : "Use");
  };
  const verdict = reached ? "Each is solved exactly" : "No round table reaches the target; these are nearest, each solved exactly";
  redraw($("#proposals"), h("section.card",
    h("div.card-head", h("h2", `${title}: nearest to ${decimal(100 * target, 2)}%`), h("p.hint", verdict)),
    table(row("Pays, to 1", (_, n) => (n ? `Proposal ${n}` : "Before")), [
      ...Object.keys(present.pays).map((line) => row([handName(line), found.locked.includes(line) && h("span.tag", "locked")], pay(line))),
      row(h("b", "House edge"), ({ house_edge }) => h("b", percent(house_edge))),
      row("From the target", ({ house_edge }) => `${signed(100 * (house_edge - target), 4)}%`),
      row("Standard deviation", ({ standard_deviation }) => decimal(standard_deviation, 4)),
      row("Largest payout", ({ largest_payout }) => fraction(largest_payout).toLocaleString("en-US")),
      row("", use),
    ])));
}

export function stopTuning() {
  tuning.stop();
  $("#tune-progress").hidden = true;
}

$("#tune-form").onsubmit = (event) => {
  event.preventDefault();
  if (["invalid", "checking"].includes(document.body.dataset.status)) return explain($("#tune-fault"), null, "Mend the design first.");
  const key = chosen();
  const path = tablePath(game, key);
  const lines = Object.keys(valueAt(game, path)).filter((line) => locked.has(lockOf(key, line)));
  explain($("#tune-fault"), $("#target"));
  found = null;
  drawProposals();
  tuning.run(async (signal) => {
    found = await runJob("tune", { game, table: path, target: $("#target").value, locked: lines }, signal, ({ progress }) => {
      $("#tune-progress").hidden = false;
      $("#tune-progress progress").value = progress;
    });
    found.key = key;
    stopTuning();
    drawProposals();
  }, ({ field = [], problem, message }) => {
    stopTuning();
    explain($("#tune-fault"), field[0] === "target" ? $("#target") : null, capital(problem ?? message));
  });
};
$("#tune-table").onchange = drawLocks;
$("#tune-stop").onclick = () => {
  stopTuning();
  $("#tune-start").focus();
};

/** `onAdopt(path, pays)` puts a proposal into the design. */
export function showTuner(answer, onAdopt) {
  adopt = onAdopt;
  if (same(game, answer.game)) return;
  [game, tables] = [answer.game, answer.display.tables];
  const list = $("#tune-table");
  put(list, options(tables.map(({ key, title }) => [key.join("."), title]), list.value));
  if (found && !stillTrue(found)) found = null;
  drawLocks();
  drawProposals();
}
