// The dialog that fills a paytable from a pasted range, a CSV file or a workbook. It shows every
// row as it was understood, and the design changes only when the person accepts that.

import { Latest, ask, pause, runJob, withinLimit } from "../api.js";
import { $, explain, h, options, put, redraw, table, whenFileChosen } from "../dom.js";
import { gameOf, setAt, tablePath, valueAt } from "../draft.js";
import { capital } from "../format.js";

const TYPING_MS = 200;
const ALL = "\0all";
const ODDS = [["", "As the sheet says"], ["to", "To 1"], ["for", "For 1"]];

const dialog = $("#importer");
const reading = new Latest();
let target; // the form, and the path of the table in it
let file;
let picks;

/** The table that is about to be replaced may be half typed, so it is then stood in for. */
async function present(signal) {
  const game = gameOf(target.form.draft);
  try {
    return { game, before: await ask("price?typing", { game }, signal) };
  } catch {
    signal.throwIfAborted();
    setAt(game, tablePath(game, target.path), { pair: 1 });
    return { game };
  }
}

function choice(name, label, choices, chosen, choose) {
  const listed = chosen === null ? [["", "Choose…"], ...choices] : choices;
  const onchange = ({ target: { value } }) => ((picks = { ...picks, ...choose(value || null) }), preview());
  return h("label.stack", label, h("select", { id: `import-${name}`, onchange }, options(listed, chosen)));
}

function draw({ sheets, sheet, columns, column, odds, across, rows, notes, problem }) {
  const named = (names) => names.map((name) => [name, name]);
  const several = [...named(columns), ...(target.path.at(-1) === "pays" ? [[ALL, "All, as options"]] : [])];
  redraw($("#import-choices"),
    sheets.length > 1 && choice("sheet", "Sheet", named(sheets), sheet, (name) => ({ sheet: name, column: null, options: false, skip: [] })),
    (columns.length > 1 || (columns.length > 0 && column === null)) &&
      choice("column", "Pays from", several, picks.options ? ALL : column, (name) => ({ column: name === ALL ? null : name, options: name === ALL })),
    columns.length > 0 && choice("odds", "Plain numbers are", ODDS, odds ?? "", (word) => ({ odds: word })));
  const unit = across ? "Column" : "Row";
  const row = ({ number, cells, status, reason, reading: read }) => {
    const onchange = ({ target: { checked } }) => {
      picks.skip = checked ? picks.skip.filter((other) => other !== number) : [...picks.skip, number];
      preview();
    };
    const tick = { type: "checkbox", id: `import-row-${number}`, checked: status !== "unticked", "aria-label": `Read ${unit.toLowerCase()} ${number}`, onchange };
    return h(`tr.${status}`, h("td", h("label.check", status !== "passed" && h("input", tick), number)),
      h("td", cells.filter(Boolean).map((cell) => h("span.cell", cell))), h("td", capital(status === "used" ? read : reason)));
  };
  redraw($("#import-rows"), rows.length > 0 && table([unit, "In the sheet", "Read as"], rows.map(row), 3));
  put($("#import-notes"), notes.map((note) => h("li", note)));
  explain($("#import-fault"), null, capital(problem ?? ""));
}

function drawEffect(before, after) {
  const edge = (answer) => answer?.display.tables.find(({ path }) => String(path) === String(target.path))?.edge;
  const was = before?.analysis && (edge(before) ?? before.display.edge);
  put($("#import-effect"), h("p", "House edge: ", was && `${was} now, `, h("b", edge(after) ?? "being worked out"), " with this table"),
    h("ul.warnings", after.warnings.filter((warning) => !before?.warnings.includes(warning)).map((warning) => h("li", warning))));
}

function preview(delay = 0) {
  $("#import-use").disabled = true;
  put($("#import-effect"));
  reading.run(async (signal) => {
    await pause(delay, signal);
    const { game, before } = await present(signal);
    const body = new FormData();
    body.set("request", JSON.stringify({ game, table: target.path, ...picks }));
    body.set("file", withinLimit(file));
    const read = await ask("import/preview?typing", body, signal);
    draw(read);
    if (read.problem) return;
    const wager = target.path.slice(0, -1);
    $("#import-use").disabled = false;
    dialog.querySelector("form").onsubmit = () => target.form.change(wager, valueAt(read.game, wager));
    drawEffect(before, await ask("price", { game: read.game }, signal));
    drawEffect(before, await runJob("solve", { game: read.game }, signal));
  }, ({ field, message }) => explain($("#import-fault"), null, field?.[0] === "game" ? `Mend the design first: ${message}` : capital(message)));
}

function begin(chosen) {
  [file, picks] = [chosen, { skip: [] }];
  reading.stop();
  $("#import-use").disabled = true;
  for (const part of ["choices", "rows", "notes", "fault", "effect"]) put($(`#import-${part}`));
  put($("#import-file"), chosen?.name !== "the paste" && chosen?.name);
  if (chosen) preview(TYPING_MS);
}

dialog.onclose = () => reading.stop();
$("#import-cancel").onclick = () => dialog.close();
$("#pasted").oninput = ({ target: { value } }) => begin(value.trim() ? new File([value], "the paste") : null);
whenFileChosen($("#sheet"), (chosen) => {
  $("#pasted").value = "";
  begin(chosen);
});

/** `path` is the table's place as the API names it: ["side_bets", 0, "pays"]. */
export function importPaytable(form, path, title) {
  target = { form, path };
  $("#pasted").value = "";
  begin(null);
  $("#import-title").textContent = `Import a paytable: ${title}`;
  dialog.showModal();
}
