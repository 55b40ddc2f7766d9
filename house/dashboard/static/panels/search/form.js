// The Search tab's form: the brief, and the rules that may change.

import { capital } from "../../format.js";
import { Card, Check, Select, Setting } from "../../parts.js";
import { html } from "../../preact.js";

const KINDS = { main: "The main game", sharing: "Shared cards", seen: "Seen cards", card: "A strategy card" };
const EXAMPLES = { house_edge: "2% to 3.5%", fold_rate: "5% to 25%", win_rate: "at least 40%", card: "at most 0.5%", sharing: "above 0%", seen: "above -10%" };
const USUAL_CARD = "cost_of_6_lines";
const USUAL_FIGURES = ["house_edge", "fold_rate", "win_rate", USUAL_CARD, "edge_with_6_sharing", "standard_deviation"];

/** "Dealer: Dealer qualifies" needs no section before it. */
export const withoutEcho = (label) => label.replace(/^(\w+): (?=\1)/, "");

const toggled = (list, item, wanted) => (wanted ? [...list, item] : list.filter((one) => one !== item));

/** `faults` have paths within the brief. These are the ones at or under `path`. */
function problemAt(faults, ...path) {
  const own = faults.filter(({ field }) => path.every((step, n) => field[n] === step));
  return own.map(({ problem }) => capital(problem)).join(" ") || null;
}

function Typed({ id, label, value, placeholder, problem, set }) {
  return html`<input id=${id} aria-label=${label} value=${value} placeholder=${placeholder} autocomplete="off"
    aria-invalid=${Boolean(problem)} aria-describedby="${id}:fault" onInput=${({ target }) => set(target.value, id)} />`;
}

function Entry({ id, name, remove, problem, children }) {
  return html`<div class="entry">
    ${children}
    <button type="button" id="${id}.remove" class="quiet" aria-label="Remove ${name}" onClick=${remove}>×</button>
    <p id="${id}:fault" class="fault" role="alert">${problem}</p>
  </div>`;
}

function Bounds({ require, figures, faults, set }) {
  const ofKind = (kind) => figures.filter((one) => one.kind === kind);
  // One choice stands for the cards of every length.
  const options = (card) => Object.entries(KINDS).map(([kind, label]) => html`<optgroup label=${label}>
    ${(kind === "card" ? [{ key: card, label: "Cost of a strategy card" }] : ofKind(kind)).map((one) => html`<option value=${one.key}>${one.label}</option>`)}
  </optgroup>`);
  const bound = ([key, range], n) => {
    const figure = figures.find((one) => one.key === key);
    const [id, name] = [`require.${n}`, figure?.label ?? key];
    const isCard = figure?.kind === "card";
    const choose = (chosen) => set(require.with(n, [chosen, range]));
    const example = EXAMPLES[key] ?? EXAMPLES[figure?.kind] ?? (figure?.unit === "antes" ? "at most 3" : "at least 10%");
    const problem = range.trim() ? problemAt(faults, "require", key) : null;
    return html`<${Entry} key=${n} id=${id} name=${name} problem=${problem} remove=${() => set(require.toSpliced(n, 1))}>
      <div class="figure-choice">
        <select id="${id}.figure" aria-label="Figure ${n + 1}" value=${key} onChange=${({ target }) => choose(target.value)}>
          ${!figure && html`<option value=${key}>${key}</option>`}${options(isCard ? key : USUAL_CARD)}
        </select>
        ${isCard && html`<select id="${id}.lines" aria-label="Figure ${n + 1}: the card's length" value=${key} onChange=${({ target }) => choose(target.value)}>
          ${ofKind("card").map((one) => html`<option value=${one.key}>${one.count} ${one.count === 1 ? "line" : "lines"}</option>`)}
        </select>`}
      </div>
      <${Typed} id=${id} label="${name}: range" value=${range} placeholder="Any, or such as ${example}" problem=${problem}
        set=${(typed, field) => set(require.with(n, [key, typed]), field)} />
    <//>`;
  };
  const next = USUAL_FIGURES.find((key) => require.every(([one]) => one !== key)) ?? USUAL_FIGURES[0];
  return html`${require.map(bound)}
    <button type="button" id="require.add" class="quiet" onClick=${() => set([...require, [next, ""]])}>+ Add a figure</button>`;
}

function Tuning({ brief, tables, faults, edit }) {
  const table = tables.find(({ name }) => name === brief.table) ?? tables[0];
  const setting = (name, label, placeholder) => html`<${Setting} id="brief-${name}" name=${name} label=${label} value=${brief[name]}
    placeholder=${placeholder} error=${{ faults }} set=${(typed) => edit({ [name]: typed }, name)} />`;
  const lock = ({ key, label }) => html`<${Check} key=${key} checked=${brief.lock.includes(key)}
    set=${(locked) => edit({ lock: toggled(brief.lock, key, locked) })}>${capital(label)}<//>`;
  const isTuned = brief.target.trim() !== "";
  const strays = brief.lock.filter((key) => !table?.lines.some((line) => line.key === key)).map((key) => ({ key, label: key }));
  return html`<fieldset><legend>Tune each game's pays to one edge first, so that all are compared at the same price</legend>
    <div class="controls">
      ${setting("target", "Target edge", "None")}
      ${isTuned && setting("within", "Within", "0.25%")}
      ${isTuned && (tables.length > 1 || brief.table) && html`<label class="stack">Paytable
        <${Select} id="brief-table" value=${brief.table || table.name} choices=${tables.map(({ name, title }) => [name, title])}
          choose=${(name) => edit({ table: name, lock: [] })} />
      </label>`}
    </div>
    ${isTuned && html`<fieldset><legend>Lines that must stay put</legend>
      <div id="brief-locks" class="chips">${[...(table?.lines ?? []), ...strays].map(lock)}</div>
    </fieldset>`}
  </fieldset>`;
}

export function BriefCard({ brief, form, faults, edit, tools }) {
  return html`<${Card} id="brief" title="The brief" tools=${tools}>
    <fieldset><legend>The figures that a game must have, with best play</legend>
      <${Bounds} require=${brief.require} figures=${form.figures} faults=${faults} set=${(require, field) => edit({ require }, field)} />
    </fieldset>
    <${Tuning} brief=${brief} tables=${form.tables} faults=${faults} edit=${edit} />
  <//>`;
}

/** A rule that is ticked starts with all its choices, or else with its present value. */
const firstValues = ({ choices, present }) => (choices.length > 0 ? choices.map(([value]) => value).join(", ") : present);

function Values({ id, rule, typed, problem, set }) {
  const listed = typed.split(",").map((one) => one.trim()).filter(Boolean);
  const choices = rule.choices ?? [];
  if (choices.length === 0 || listed.some((one) => choices.every(([value]) => value !== one))) {
    return html`<${Typed} id=${id} label="${rule.label}: values" value=${typed} placeholder="Values, with commas between" problem=${problem} set=${set} />`;
  }
  const choose = (value, wanted) => choices.map(([one]) => one).filter((one) => (one === value ? wanted : listed.includes(one))).join(", ");
  return html`<div id=${id} class="chips" role="group" aria-label="${rule.label}: values">
    ${choices.map(([value, label]) => html`<${Check} key=${value} checked=${listed.includes(value)} set=${(wanted) => set(choose(value, wanted))}>${label}<//>`)}
  </div>`;
}

export function RulesCard({ vary, rules, faults, set, children }) {
  const without = (key) => vary.filter(([one]) => one !== key);
  const tick = (rule) => html`<${Check} key=${rule.key} id="tick-${rule.key}" title=${rule.help} label=${rule.label}
    checked=${vary.some(([key]) => key === rule.key)} set=${(wanted) => set(wanted ? [...vary, [rule.key, firstValues(rule)]] : without(rule.key))}>
    ${capital(rule.label.slice(rule.label.indexOf(":") + 1).trim())}<//>`;
  const sections = Map.groupBy(rules, ({ label }) => (label.includes(":") ? label.split(":")[0] : "The game"));
  const entry = ([key, typed], n) => {
    const rule = rules.find((one) => one.key === key) ?? { key, label: key };
    const problem = problemAt(faults, "vary", key) && (typed.trim() ? problemAt(faults, "vary", key) : "Give it at least one value.");
    return html`<${Entry} key=${key} id="vary.${key}" name=${rule.label} problem=${problem} remove=${() => set(without(key))}>
      <span title=${rule.help}>${withoutEcho(rule.label)}</span>
      <${Values} id="vary.${key}" rule=${rule} typed=${typed} problem=${problem} set=${(values, field) => set(vary.with(n, [key, values]), field)} />
    <//>`;
  };
  const addKey = (event) => {
    event.preventDefault();
    const [input] = event.target.elements;
    const key = input.value.trim();
    if (key && vary.every(([one]) => one !== key)) set([...vary, [key, ""]]);
    input.value = "";
  };
  return html`<${Card} id="rules-to-vary" title="The rules that may change" hint="Every combination is tried">
    ${[...sections].map(([name, some]) => html`<div key=${name} class="ticks"><h3>${name}</h3><div class="chips">${some.map(tick)}</div></div>`)}
    <form class="ticks" onSubmit=${addKey}><h3>Another</h3>
      <div class="chips"><input id="vary-other" aria-label="Another key of a game file" placeholder="Any key of a game file" autocomplete="off" /><button>Add</button></div>
    </form>
    ${vary.length > 0 && html`<fieldset><legend>The values to try. Put commas between those that you type, as in “2, 3, 2+3”</legend>${vary.map(entry)}</fieldset>`}
    ${children}
  <//>`;
}
