// The dialog that fills a paytable from a pasted range, a CSV file or a workbook. It shows every
// row as it was understood, and the design changes only when the person accepts that.

import { ask, withinLimit } from "../api.js";
import { gameOf, idOf, tablePath, valueAt, withValue } from "../draft.js";
import { capital } from "../format.js";
import { ANY_HAND } from "../hands.js";
import { Check, FileButton, Select, Table, Warnings } from "../parts.js";
import { html, useLayoutEffect, useRef, useState } from "../preact.js";
import { useAnswer } from "../work.js";

const TYPING_MS = 200;
const ALL = "\0all";
const ODDS = [["", "As the sheet says"], ["to", "To 1"], ["for", "For 1"]];

/** `path` is the table's place as the API names it: ["side_bets", 0, "pays"]. The dialog belongs to
 *  the draft on which it was opened, so it closes if Back or anything else changes that. */
export function ImportButton({ form, path, title }) {
  const [openOn, setOpenOn] = useState(null);
  return html`${form.button("Import…", [...path, "import"], () => setOpenOn(form.draft), `${title}: import from a spreadsheet`)}
    ${openOn === form.draft && html`<${Importer} form=${form} path=${path} title=${title} close=${() => setOpenOn(null)} />`}`;
}

/** The table that is about to be replaced may be half typed. The server allows for that in a side
 *  bet, and this allows for it in the main game. */
function withStandIn(game, path) {
  return path[0] === "side_bets" ? game : withValue(game, tablePath(game, path), { [ANY_HAND]: 1 });
}

function Choices({ read: { sheets, sheet, columns, column, odds }, picks, pick, several }) {
  const list = (name, label, choices, value, choose) => html`<label class="stack" key=${name}>${label}
    <${Select} id="import-${name}" choices=${choices} value=${value} choose=${(word) => pick({ ...picks, ...choose(word || null) })} />
  </label>`;
  const named = (names) => names.map((name) => [name, name]);
  const sources = several ? [...named(columns), [ALL, "All, as options"]] : named(columns);
  const chooseColumn = (name) => (name === ALL ? { column: null, options: true } : { column: name, options: false });
  return html`<div class="controls">
    ${sheets.length > 1 && list("sheet", "Sheet", named(sheets), picks.sheet ?? sheet, (name) => ({ sheet: name, column: null, options: false, skip: [] }))}
    ${(columns.length > 1 || (columns.length > 0 && column === null)) && list("column", "Pays from", sources, picks.options ? ALL : picks.column ?? column, chooseColumn)}
    ${columns.length > 0 && list("odds", "Plain numbers are", ODDS, "odds" in picks ? picks.odds : odds, (word) => ({ odds: word }))}
  </div>`;
}

function Rows({ read: { across, rows }, picks, pick }) {
  const unit = across ? "Column" : "Row";
  const row = ({ number, cells, status, reason, reading }) => {
    const others = picks.skip.filter((other) => other !== number);
    const tick = html`<${Check} id="import-row-${number}" label="Read ${unit.toLowerCase()} ${number}" checked=${!picks.skip.includes(number)}
      set=${(checked) => pick({ ...picks, skip: checked ? others : [...others, number] })}>${number}<//>`;
    const inSheet = cells.filter(Boolean).map((cell) => html`<span class="cell">${cell}</span>`);
    return { kind: status, cells: [tick, inSheet, capital(status === "used" ? reading : reason)] };
  };
  return html`<div id="import-rows"><${Table} headings=${[unit, "In the sheet", "Read as"]} rows=${rows.map(row)} words=${[0, 1, 2]} /></div>`;
}

function Effect({ before, after, path }) {
  const edge = (answer) => answer?.display.tables.find((table) => idOf(table.path) === idOf(path))?.edge;
  const was = before?.analysis && (edge(before) ?? before.display.edge);
  return html`<p>House edge: ${was && `${was} now, `}<b>${edge(after) ?? "being worked out"}</b> with this table</p>
    <${Warnings} warnings=${after.warnings.filter((warning) => !before?.warnings.includes(warning))} />`;
}

function Importer({ form, path, title, close }) {
  const dialog = useRef();
  const [source, setSource] = useState({ number: 0, pasted: "", file: null });
  const [picks, pick] = useState({ skip: [] });
  const begin = (pasted, file) => {
    setSource({ number: source.number + 1, pasted, file });
    pick({ skip: [] });
  };
  useLayoutEffect(() => {
    const node = dialog.current;
    node.showModal();
    return () => node.close(); // which gives the focus back
  }, []);

  const game = gameOf(form.draft);
  const preview = useAnswer(source.file && { source: source.number, picks }, async ({ job, pause, show, signal }) => {
    await pause(TYPING_MS);
    const before = await ask("price?typing", { game }, signal).catch(() => signal.throwIfAborted());
    const body = new FormData();
    body.set("request", JSON.stringify({ game: before ? game : withStandIn(game, path), table: path, ...picks }));
    body.set("file", withinLimit(source.file));
    const found = { source: source.number, before, read: await ask("import/preview?typing", body, signal) };
    if (found.read.problem) return found;
    show(found);
    show({ ...found, after: await ask("price", { game: found.read.game }, signal) });
    return { ...found, after: await job("solve", { game: found.read.game }) };
  });
  const { value, last, error } = preview;
  const read = last?.source === source.number && last.read;
  const accepted = value && !value.read.problem && value.read.game;
  const problem = error?.field?.[0] === "game" ? "The design has a mistake outside this table. Mend that first." : error?.message ?? value?.read.problem;
  const use = () => {
    const wager = path.slice(0, -1);
    const { alike = [] } = value.before?.display.tables.find((table) => idOf(table.path) === idOf(path)) ?? {};
    const others = alike.filter(([owner]) => owner !== path[0]); // a game with no dealer may have one table for all
    form.changeAll([wager, ...others].map((place) => [place, valueAt(accepted, place)]));
  };
  const paste = ({ target: { value: text } }) => begin(text, text.trim() ? new File([text], "the paste") : null);

  return html`<dialog id="importer" ref=${dialog} aria-labelledby="import-title" onClose=${close}>
    <h2 id="import-title">Import a paytable: ${title}</h2>
    <label class="stack">Paste hands and pays from a spreadsheet, a web page or a PDF
      <textarea id="pasted" rows="4" spellcheck=${false} aria-describedby="import-fault" placeholder=${"Hand\tPays"} value=${source.pasted} onInput=${paste} />
    </label>
    <p class="controls">
      <${FileButton} id="sheet" label="Import a CSV or .xlsx file" use=${(file) => begin("", file)}>Or choose a CSV or .xlsx file…<//>
      <span class="hint">${source.pasted === "" && source.file?.name}</span>
    </p>
    ${read && html`
      <${Choices} read=${read} picks=${picks} pick=${pick} several=${path.at(-1) === "pays"} />
      ${read.rows.length > 0 && html`<${Rows} read=${read} picks=${picks} pick=${pick} />`}
      <ul id="import-notes" class="hint">${read.notes.map((note) => html`<li>${note}</li>`)}</ul>`}
    <footer>
      <p id="import-fault" class="fault" role="alert">${problem && capital(problem)}</p>
      <div id="import-effect" role="status">${value?.after && html`<${Effect} before=${value.before} after=${value.after} path=${path} />`}</div>
      <div class="controls">
        <button type="button" id="import-cancel" onClick=${close}>Cancel</button>
        <button type="button" id="import-use" class="primary" disabled=${!accepted} onClick=${use}>Use this table</button>
      </div>
    </footer>
  </dialog>`;
}
