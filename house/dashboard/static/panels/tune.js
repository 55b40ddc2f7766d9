// The Tune tab: the round-numbered paytables nearest a target edge, or an option for each of several.

import { $, explain, explainIn, h, options, put, redraw, same, table } from "../dom.js";
import { setAt, valueAt, wagerPath } from "../draft.js";
import { capital, decimal, fraction, percent, signed } from "../format.js";
import { Task } from "../task.js";

const tuning = new Task($("#tune-progress"), "Tuning", { started: true });
const locked = new Set(); // each a table's key and a line, as text
const inputs = [$("#target"), $("#within")];
let game;
let tables;
let editor;
let found;
let waiting; // the button was pressed before the last edit had its answer

const chosen = () => tables[$("#tune-table").selectedIndex];
const lockOf = ({ key }, line) => JSON.stringify([...key, line.key]);

const wagerIn = (one, key) => valueAt(one, wagerPath(one, key));

/** The keys of its wager that tuning a table may change. */
const tunedKeys = ([owner, slot]) => (owner === "side_bets" || slot === "pays" ? ["pays", "lines", "options", "in_play", "meters"] : [slot]);

/** All else that the wager's figures depend on. */
function basis(original, key) {
  const one = structuredClone(original);
  const wager = wagerIn(one, key);
  const seeds = wager.meters?.map(({ name, seed }) => [name, seed]);
  for (const part of tunedKeys(key)) delete wager[part];
  const { name, description, format, side_bets, ...main } = one;
  return key[0] === "side_bets" ? [main.player.cards, main.dealer.hand, wager, seeds] : main;
}

function whyWithdrawn({ key, title, present }) {
  const path = wagerPath(game, key);
  if (!path) return `${title} is no longer in the design.`;
  if (same(basis(game, key), basis(present.game, key))) return null;
  return `The ${key[0] === "side_bets" ? "bet" : "main game"} has changed since, so their edges no longer hold. Tune again.`;
}

/** The design's wager with a proposal in it. Options that were not tuned stay as they now are. */
function wagerWith(proposed) {
  const [wager, tuned] = [game, proposed].map((one) => structuredClone(wagerIn(one, found.key)));
  if (!found.options && tuned.options && wager.options) tuned.options = { ...wager.options, [tuned.in_play]: tuned.options[tuned.in_play] };
  for (const part of tunedKeys(found.key)) setAt(wager, [part], tuned[part]);
  return wager;
}

const settled = () => !["invalid", "checking"].includes(document.body.dataset.status) || explain($("#tune-fault"), null, "Mend the design first.");

function useButton(proposed, id, label, text = "Use") {
  const inUse = same(wagerIn(game, found.key), wagerWith(proposed));
  const onclick = () => {
    const path = wagerPath(editor.draft, found.key);
    if (!inUse && settled() && path) editor.change(path, wagerWith(proposed));
  };
  return h("button", { type: "button", id, "aria-pressed": String(inUse), "aria-label": label, onclick }, inUse ? "In use" : text);
}

function drawLocks() {
  const lock = (line) => {
    const key = lockOf(chosen(), line);
    const onchange = ({ target }) => locked[target.checked ? "add" : "delete"](key);
    return h("label.check", h("input", { type: "checkbox", checked: locked.has(key), onchange }), capital(line.label), h("b", line.shown));
  };
  put($("#locks"), chosen()?.lines.map(lock) ?? h("p.hint", "Give the game a paytable first."));
  $("#tune-start").disabled = !chosen();
}

function drawProposals() {
  if (!found) return put($("#proposals"));
  const { present, columns, title, lines, reached } = found;
  const reason = whyWithdrawn(found);
  if (reason) return put($("#proposals"), h("p.card.hint", `The proposals for ${title} are withdrawn. ${reason}`));
  const all = [{ ...present, heading: "Before" }, ...columns];
  const row = (label, cell) => [label, ...all.map(cell)];
  const pay = (n) => ({ shown }) => (shown[n] === present.shown[n] ? shown[n] : h("mark", shown[n]));
  const use = (one, n) => useButton(one.game, `use-${n}`, n ? `Use proposal ${n}` : "Use the earlier table");
  const warnings = columns.flatMap(({ heading, warnings }) => warnings.map((text) => h("li", `${heading}: ${text}`)));
  const verdict = reached ? `Each is solved exactly; the margin was ${percent(found.within, 3)}` : "No round table reaches the target; these are nearest, each solved exactly";
  redraw($("#proposals"), h("section.card",
    h("div.card-head", h("h2", `${title}: ${found.options ? "a set of options" : `nearest to ${percent(found.target, 2)}`}`), h("p.hint", verdict)),
    table(row("Pays", ({ heading }) => heading), [
      ...lines.map(({ key, label }, n) => row([capital(label), found.locked.includes(key) && h("span.tag", "locked")], pay(n))),
      row(h("b", "House edge"), ({ house_edge }) => h(house_edge < 0 ? "b.adverse" : "b", percent(house_edge))),
      row("From the target", ({ house_edge, target }) => (target === undefined ? "" : `${signed(100 * (house_edge - target), 4)}%`)),
      row("Standard deviation", ({ standard_deviation }) => decimal(standard_deviation, 4)),
      row("Largest payout", ({ largest_payout }) => fraction(largest_payout).toLocaleString("en-US")),
      found.options ? h("tr", h("td"), h("td.figure", use(all[0], 0)), h("td.figure", { colspan: columns.length }, useButton(found.options, "use-options", "Use these options", "Use these options")))
        : row("", use),
    ]),
    h("ul.warnings", warnings)));
}

/** A tuning, or a set of options, as columns to set beside the present table. */
function inColumns(result) {
  if (!result.options) {
    return { ...result, columns: result.proposals.map((one, n) => ({ ...one, heading: `Proposal ${n + 1}`, target: result.target })) };
  }
  return {
    ...result.options[0],
    present: { ...result.options[0].present, game },
    reached: result.options.every(({ reached }) => reached),
    within: Math.max(...result.options.map(({ within }) => within)),
    columns: result.options.map(({ name, proposals, target }) => ({ ...proposals[0], heading: `${name}: ${percent(target, 2)}`, target })),
    options: result.game,
  };
}

$("#tune-form").onsubmit = (event) => {
  event.preventDefault();
  explainIn($("#tune-fault"), inputs);
  waiting = document.body.dataset.status === "checking";
  if (waiting || !settled()) return;
  const { key, path, lines } = chosen();
  const targets = $("#target").value.split(/(?<=%)[\s,;]*|;|,\s+/).filter((target) => target.trim());
  const request = { table: path, within: $("#within").value, locked: lines.filter((line) => locked.has(lockOf({ key }, line))).map((line) => line.key) };
  found = null;
  drawProposals();
  tuning.run(game, async (job) => {
    const result = targets.length > 1 ? await job("tune/options", { ...request, targets }) : await job("tune", { ...request, target: $("#target").value });
    found = { ...inColumns(result), key };
    drawProposals();
  }, (error) => explainIn($("#tune-fault"), inputs, error));
};
$("#tune-table").onchange = drawLocks;

export function showTuner(answer, form) {
  editor = form;
  if (waiting) queueMicrotask(() => $("#tune-form").requestSubmit());
  if (same(game, answer.game)) return;
  [game, tables] = [answer.game, answer.display.tables];
  const list = $("#tune-table");
  put(list, options(tables.map(({ key, title }) => [key.join("."), title]), list.value));
  drawLocks();
  drawProposals();
}
