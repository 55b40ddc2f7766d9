// The Report tab: the math report's downloads, the pieces for a printer, and the rules in words.

import { saveResult } from "../api.js";
import { strategyOf } from "../draft.js";
import { capital } from "../format.js";
import { Earlier, ThemePicker, useKept } from "../kept.js";
import { Action, Card, Check, Setting } from "../parts.js";
import { html, useState } from "../preact.js";
import { change, openTab } from "../store.js";
import { TERMS, Term, stated } from "../terms.js";
import { Progress, useAnswer, useTask } from "../work.js";
import { check } from "./strategy.js";

const FORMATS = [
  ["pdf", "PDF", "Ready to submit to a test lab"],
  ["html", "HTML", "The same, as one web page"],
  ["xlsx", "Excel workbook", "Live formulas over the counts"],
  ["csv", "CSV", "The same figures as plain rows"],
];
const PIECES = [
  ["rack-card", "Rack card", "4 × 9 inches, with bleed and crop marks"],
  ["felt", "Felt", "At its full size, for a printer of cloth"],
];
const RECORD = { author: "Author", client: "Client", revision: "Revision", date: "Date" };

/** Says that the report carries the designer's own strategy, or why it cannot. */
function OwnStrategy({ name, fault }) {
  const words = fault ? `The Strategy tab's rules, “${name}”, do not fit this design. ${capital(fault.problem)}.` : `The report carries the Strategy tab's rules, “${name}”.`;
  return html`<p id="report-strategy" class=${fault ? "fault" : "hint note"} role="status">
    ${words} <${Action} onClick=${() => openTab("strategy")}>See them<//> · <${Action} onClick=${() => change({ strategy: undefined })}>Drop them<//>
  </p>`;
}

export function Report({ design, game, answer, shown, exact, open }) {
  const [parts, setParts] = useState({ newCard: false, protection: false });
  const own = design.strategy && !parts.newCard ? strategyOf(design.strategy) : undefined;
  const fit = useAnswer(open && answer && own && { game, own }, (tools) => check(tools, own));
  const [record, setRecord] = useState({});
  const { earlier, theme } = useKept();
  const shared = { ...record, strategy: parts.newCard ? "new" : own };
  const request = { ...shared, ...stated(design.terms), protection: parts.protection, since: earlier };
  const writing = useTask({ game, request });
  const printing = useTask({ game, shared, theme: theme?.id });

  return () => {
    const fault = fit.value?.faults[0];
    const note = exact ? `Rules hash ${answer.analysis.rules_hash.slice(0, 16)}…` : "Ready once the design is solved exactly";
    const part = (name, id, text) => html`<${Check} id=${id} checked=${parts[name]} set=${(checked) => setParts({ ...parts, [name]: checked })}>${text}<//>`;
    const write = (format) => writing.start(async ({ job }) => saveResult(await job("report/full?typing", { format, ...request })));
    const print = (piece) => printing.start(async ({ job }) => {
      const file = await job(`report/${piece}?typing`, { ...shared, theme: theme?.content });
      saveResult(file);
      return file.left_off;
    });
    const fact = ([name, label]) => html`<${Setting} id="record-${name}" name=${name} label=${label} value=${record[name] ?? ""}
      set=${(text) => setRecord({ ...record, [name]: text })} placeholder=${name === "date" ? "2026-03-31, or today" : "Not stated"} error=${writing.error ?? printing.error} />`;
    const button = (write) => ([kind, name, about]) => html`<button type="button" id="report.${kind}" disabled=${!exact || Boolean(fault)} onClick=${() => write(kind)}>
      <b>${name}</b><span>${about}</span>
    </button>`;
    return html`
      <${Card} title="Math report" hint=${note}>
        <fieldset id="terms" class="controls"><legend>The ante and pace of the Risk tab, and the table's limits in money if you want them stated</legend>
          ${TERMS.map((name) => html`<${Term} id="terms-${name}" name=${name} terms=${design.terms} error=${writing.error} />`)}
        </fieldset>
        <fieldset id="record" class="controls"><legend>For the cover. These are no part of the rules hash</legend>${Object.entries(RECORD).map(fact)}</fieldset>
        <fieldset><legend>A section of changes since an earlier revision</legend><${Earlier} id="since" game=${answer?.game} /></fieldset>
        <fieldset><legend>Parts that take a while the first time</legend><div class="chips">
          ${part("newCard", "with-new-card", "A new rack card, in place of the Strategy tab's")}
          ${part("protection", "with-protection", "What seen and shared cards are worth")}
        </div></fieldset>
        ${own && html`<${OwnStrategy} name=${own.name} fault=${fault} />`}
        <div class="downloads">${FORMATS.map(button(write))}</div>
        <${Progress} id="report-progress" task=${writing} label="Writing the report" fields=${[...TERMS, ...Object.keys(RECORD)]} />
      <//>
      <${Card} title="For a printer" hint="Each alone, as a PDF to scale">
        <${ThemePicker} id="print-theme" />
        <div class="downloads">${PIECES.map(button(print))}</div>
        ${printing.value?.length > 0 && html`<p class="fault slip" role="status">The felt has no room for these paytables: ${printing.value.join(", ")}.</p>`}
        <${Progress} id="print-progress" task=${printing} label="Drawing it" fields=${Object.keys(RECORD)} />
      <//>
      <${Card} class="live" title="The rules in words"><ol id="rules" class="steps">${shown.display.rules.map((step) => html`<li>${step}</li>`)}</ol><//>`;
  };
}
