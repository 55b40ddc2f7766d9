// The Search tab: from a brief to the games that meet it.

import { ask, download, withinLimit } from "../api.js";
import { Blocks } from "../blocks.js";
import { NEW_BRIEF, briefOf, typedBrief } from "../brief.js";
import { asTyped, gameOf, same } from "../draft.js";
import { capital, duration } from "../format.js";
import { Action, Check, FileButton, Warnings } from "../parts.js";
import { html, useLayoutEffect, useRef } from "../preact.js";
import { change, openGame } from "../store.js";
import { Progress, useAnswer, useTask } from "../work.js";
import { BriefCard, RulesCard, withoutEcho } from "./search/form.js";
import { Games } from "./search/games.js";

const TYPING_MS = 300;
const WATCH_MS = 500;

const count = (n, noun) => `${n.toLocaleString("en-US")} ${noun}${n === 1 ? "" : "s"}`;

/** Gives what the server knows of a search. While the search runs, it shows that as it grows. */
async function watch({ ask, pause, show }, request, running) {
  const rows = new Map();
  let status = {};
  await pause(running ? 0 : TYPING_MS);
  for (;;) {
    status = { ...status, ...(await ask("sweep/status?typing", { ...request, since: status.heard })) };
    for (const row of status.rows) rows.set(row.number, row);
    const found = { ...status, request, rows: [...rows.values()] };
    if (!running) return found;
    show(found);
    await pause(WATCH_MS);
  }
}

/** The search gives way whenever other work is waiting, such as the solve of a game that was opened. */
async function runToTheEnd({ job }, request) {
  while (!(await job("sweep", { ...request, give_way: true })).finished);
}

/** The server names figures and rules by their keys, and the page by their labels. A key in quotes
 *  is one to type, and stays. */
function wordsFor({ figures, rules }) {
  const labels = new Map([...figures, ...rules].map(({ key, label }) => [key, withoutEcho(label)]));
  const minus = (said) => said.replace(/(?<=^|[\s(])-(?=\d)/g, "−");
  const text = (said) => minus(said).replace(/(?<![\w.'])[a-z]+(?:[._]\w+)+/g, (key) => (labels.has(key) ? `“${labels.get(key)}”` : key));
  const value = (key, typed) => new Map(rules.find((one) => one.key === key)?.choices).get(typed) ?? typed;
  const rows = (block) => block.rows?.map(([key, ...rest]) => [labels.get(key) ?? key, ...rest.map((cell) => minus(value(key, cell)))]);
  return {
    text,
    rule: (key, typed) => `${labels.get(key) ?? key} = ${value(key, typed)}`,
    block: (block) => ({ ...block, rows: rows(block), items: block.items?.map(text) }),
  };
}

function timeLeft({ seconds, seconds_each }) {
  const solves = seconds > 0 ? `The solves take about ${duration(Math.max(seconds, 1))} here. ` : "";
  return solves + (seconds_each > 0 ? `Cards and leaks take about ${duration(Math.max(seconds_each, 1))} for each game that gets so far.` : "");
}

/** It is `busy` while the search runs, and until its end has been heard. */
function Start({ found, current, busy, stopped, words, start }) {
  const { games, rows, finished, display } = found;
  const solved = `${rows.length.toLocaleString("en-US")} of ${count(games, "game")} solved.`;
  let said = `${stopped ? "Stopped." : ""} ${rows.length > 0 || stopped ? solved : ""} ${timeLeft(found)}`;
  if (busy && !finished && rows.length > 0) said = `${solved} ${words.text(display.note) || timeLeft(found)}`;
  else if (finished) said = html`<b>${display.blocks[0]?.text ?? solved}</b>`;
  const isBegun = (rows.length > 0 || stopped) && !finished && !busy;
  return html`<div class="task">
      <button type="button" id="search-start" class="primary" disabled=${!current || finished || busy} onClick=${start}>
        ${!current ? "Search" : isBegun ? "Resume the search" : `Search ${count(games, "game")}`}
      </button>
      <span id="search-time" class="hint" role="status">${current && said}</span>
    </div>
    ${current && html`<${Warnings} id="search-skipped" warnings=${display.skipped.map(words.text)} most=${2} />`}`;
}

export function Search({ design, game: edited, open }) {
  const brief = design.brief ?? NEW_BRIEF;
  const game = brief.game ? gameOf(brief.game) : edited;
  const request = { game, brief: briefOf(brief), screen: brief.screen };
  const isBlank = brief.vary.length === 0 && !request.brief.target && Object.keys(request.brief.require).length === 0;

  const form = useAnswer(open && { game }, ({ ask }) => ask("sweep/form?typing"));
  const search = useTask(request);
  const running = Boolean(search.running);
  const status = useAnswer(open && !isBlank && { ...request, running }, (tools) => watch(tools, request, running));
  const filing = useTask(request);
  const starter = useRef();
  useLayoutEffect(() => void (running && starter.current?.scrollIntoView({ block: "start" })), [running, status.last?.rows.length > 0]);

  return () => {
    if (form.error?.field) return html`<p class="empty">A search starts from the design, so its mistakes must be mended first.</p>`;
    if (!form.last) return html`<${Progress} id="search-form" task=${form} label="Reading" />`;
    const words = wordsFor(form.last);
    const current = !status.error && JSON.stringify(status.last?.request) === JSON.stringify(request);
    const found = current ? status.last : null;
    const faults = (status.error?.faults ?? []).map(({ field, problem }) => ({ field: field.slice(1), problem: words.text(problem) }));
    const isBesideAField = ({ field }) => field.length > 1 || ["target", "within"].includes(field[0]);

    const edit = (parts, field) => change({ brief: { ...brief, ...parts } }, { field });
    const save = (path, body) => filing.start(() => download(path, body));
    const read = (file) => filing.start(async ({ signal }) => {
      const body = new FormData();
      body.append("file", withinLimit(file));
      body.append("request", JSON.stringify({ game }));
      const filed = await ask("import/brief", body, signal);
      change({ brief: { ...typedBrief(filed), game: brief.game } });
    });
    const openRow = (row) => openGame(row.game, { strategy: row.card ? asTyped(row.card) : undefined, brief: { ...brief, game: brief.game ?? design.game } });

    const briefTools = html`<div class="tools">
      <${FileButton} id="brief-open" label="Open a brief" use=${read}>Open…<//>
      <button type="button" id="brief-save" disabled=${!found} onClick=${() => save("export/brief", request)}>Save the brief</button>
    </div>`;
    const meeting = found?.rows.filter(({ verdict }) => verdict === "meets").length;
    const gameTools = (meeting > 0 || found?.nearest.length > 0) && html`<div class="tools">
      <button type="button" id="games-save" onClick=${() => save("export/sweep", request)}>Save ${meeting > 0 ? "all that meet the brief" : "the nearest"}</button>
    </div>`;
    return html`
      ${brief.game && html`<p id="search-from" class="card hint">This search starts from <b>${brief.game.name}</b>, and goes on while you edit a game that it found.${" "}
        <${Action} onClick=${() => openGame(brief.game)}>Put that game back in the editor<//>, or${" "}
        <${Action} onClick=${() => edit({ game: undefined })}>search from the one that is there now<//>.</p>`}
      ${filing.error && html`<p id="search-filing" class="card fault" role="alert">${filing.error.message}</p>`}
      <${BriefCard} brief=${brief} form=${form.last} faults=${faults} edit=${edit} tools=${briefTools} />
      <${RulesCard} vary=${brief.vary} rules=${form.last.rules} faults=${faults} set=${(vary, field) => edit({ vary }, field)} />
      <section id="search-run" class="card" ref=${starter}>
        <${Check} id="search-screen" checked=${brief.screen} set=${(screen) => edit({ screen })}>Rule out hopeless games by estimates, which is quicker<//>
        ${isBlank && html`<p class="hint note">Give a figure its range and tick a rule, and you can search.</p>`}
        <p id="search-fault" class="fault" role="alert">${faults.filter((one) => !isBesideAField(one)).map(({ problem }) => capital(problem)).join(" ") || (faults.length > 0 ? "A value above needs mending." : null)}</p>
        ${!isBlank && status.last && html`<${Start} found=${status.last} current=${current} busy=${running || !status.value} words=${words}
          stopped=${search.stopped === "by hand"} start=${() => search.start((tools) => runToTheEnd(tools, request))} />`}
        <${Progress} id="search-status" task=${status} label="Checking" fields=${["brief", "game"]} />
        <${Progress} id="search-progress" task=${{ ...search, stopped: search.stopped === "by hand" ? null : search.stopped }} label="Searching" />
      </section>
      ${found?.rows.length > 0 && html`<${Games} found=${found} figures=${form.last.figures} words=${words} tools=${gameTools}
        axes=${brief.plot ?? {}} setAxes=${(plot) => edit({ plot })}
        inEditor=${(row) => same(row.game, design.game)} open=${openRow} save=${(row) => save("export/game", { game: row.game })} />`}
      ${found?.display.blocks.length > 0 && html`<section id="search-verdict" class="card"><${Blocks} blocks=${found.display.blocks.map(words.block)} /></section>`}`;
  };
}
