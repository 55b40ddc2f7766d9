// The preview of a list of players. Nobody is registered until the director has answered for every row.

import { html, useRef, useState } from "/web/vendor/preact.js";
import { number } from "./common.js";
import { Button, Check, Dialog, Field, useDesk } from "./controls.js";
import { call } from "./server.js";

const ROLES = { name: "Names", last: "Last names", prepaid: "Prepaid", sign_in: "Sign-in chips", present: "Here" };
const ALPHABETS = { "": "Automatic", western: "Western European", central: "Central European", cyrillic: "Cyrillic" };

/** A list that leaves something to settle is refused, but with its preview. */
async function read({ name, data }, choices = {}) {
  try {
    return await (await call(`/api/roster?${new URLSearchParams({ name, ...choices })}`, { body: data })).json();
  } catch (error) {
    if (error.answer?.rows) return error.answer;
    throw error;
  }
}

export function ImportButton() {
  const { open, toast } = useDesk();
  const input = useRef();
  async function onChange({ target }) {
    const [chosen] = target.files;
    if (!chosen) return;
    try {
      const file = { name: chosen.name, data: await chosen.arrayBuffer() };
      open(Preview, { file, firstReading: await read(file) });
    } catch (error) {
      toast(error.message, true);
    }
    target.value = "";
  }
  return html`<${Button} onClick=${() => input.current.click()}>Import a list…<//>
    <input id="roster" ref=${input} type="file" accept=".csv,.tsv,.txt,.xlsx" hidden onChange=${onChange} />`;
}

function Preview({ file, firstReading }) {
  const [list, setList] = useState(firstReading);
  // Both are kept by sheet and by row or value, so a change of column or sheet loses neither.
  const [ticks, setTicks] = useState({});
  const [answers, setAnswers] = useState({});
  const reading = useRef(null);
  const key = (...parts) => JSON.stringify([list.sheet, ...parts]);

  async function choose(choices) {
    const asked = (reading.current = read(file, choices).catch((error) => ({ ...list, rows: [], error: error.message })));
    const answer = await asked;
    if (reading.current !== asked) return;
    reading.current = null;
    setList(answer);
  }

  /** Whether the row is to be registered; undefined while that waits for an answer. */
  function isWanted(row) {
    if (row.passed_over && !row.player) return false;
    if (key(row.number) in ticks) return ticks[key(row.number)];
    const said = row.questions.map((question) => answers[key(...question)]);
    if (row.passed_over || said.includes(false)) return false;
    return said.includes(undefined) ? undefined : true;
  }

  const wanted = list.rows.filter(isWanted);
  const undecided = list.rows.filter((row) => isWanted(row) === undefined);
  const leftOut = list.rows.length - wanted.length - undecided.length;

  function fields({ prepaid, present }) {
    const faulty = wanted.find((row) => !row.player);
    if (reading.current) throw new Error("The list is still being read.");
    if (undecided.length) throw new Error(`Say whether row ${undecided[0].number} is playing: answer the questions above the list.`);
    if (faulty) throw new Error(`Row ${faulty.number} cannot be registered as it is. Untick it, or mend the file.`);
    if (!wanted.length) throw new Error("No row is ticked.");
    return { players: wanted.map(({ player }) => ({ prepaid: Boolean(prepaid?.checked), present: Boolean(present?.checked), ...player })) };
  }

  const topics = new Map(); // each with the number of rows for each of its values
  for (const [topic, value] of list.rows.flatMap((row) => row.questions)) {
    if (!topics.has(topic)) topics.set(topic, new Map());
    topics.get(topic).set(value, (topics.get(topic).get(value) ?? 0) + 1);
  }
  const question = ([topic, counts]) => html`<${Question}
    key=${topic}
    topic=${topic}
    counts=${counts}
    answerTo=${(value) => answers[key(topic, value)]}
    answer=${(values, playing) => setAnswers({ ...answers, ...Object.fromEntries(values.map((value) => [key(topic, value), playing])) })}
  />`;

  return html`<${Dialog} wide title="Import ${file.name}" confirm="Register them" action="register" fields=${fields}>
    <${Choices} list=${list} choose=${choose} />
    ${list.error && html`<p class="problem">${list.error}</p>`}
    ${topics.size > 0 && html`<p class="lead">Who is playing?</p><div class="questions">${[...topics].map(question)}</div>`}
    ${list.rows.length > 0 &&
    html`<p class="lead" id="tally">
        ${number(wanted.length)} to register, ${number(leftOut)} left out${undecided.length > 0 && `, ${number(undecided.length)} waiting for your answer`}
      </p>
      <${Rows} list=${list} isWanted=${isWanted} tick=${(row, ticked) => setTicks({ ...ticks, [key(row.number)]: ticked })} />`}
    ${!list.error && !list.headed && html`<p class="hint">No heading was found. Check that each ticked row is a player.</p>`}
    ${!("prepaid" in list.columns) && html`<${Check} name="prepaid" label="They paid in advance" />`}
    ${!("present" in list.columns) && html`<${Check} name="present" label="They are all here, so sign them in" />`}
  <//>`;
}

function Choices({ list, choose }) {
  const { terms } = useDesk().state;
  const roles = Object.keys(ROLES).filter((role) => role !== "sign_in" || terms.sign_in);
  function onChange({ target }) {
    const choices = [...target.form.querySelectorAll(".choices select")].map(({ name, value }) => [name, value]);
    choose(target.name === "sheet" ? { sheet: target.value } : Object.fromEntries(choices));
  }
  const column = (role) => html`<${Field} key=${`${list.sheet} ${role}`} label=${ROLES[role]}>
    <select name="${role}_column" aria-label="Column for ${ROLES[role]}">
      <option value="">${role === "name" ? "Choose…" : "None"}</option>
      ${list.headings.map((heading, place) => html`<option value=${place} defaultSelected=${list.columns[role] === place}>${heading}</option>`)}
    </select>
  <//>`;
  return html`<div class="choices" onChange=${onChange}>
    ${list.sheets.length > 1 &&
    html`<${Field} label="Sheet (one of ${list.sheets.length})">
      <select name="sheet" aria-label="Sheet">
        <option value="" disabled defaultSelected=${!list.sheet}>Choose…</option>
        ${list.sheets.map((name) => html`<option value=${name} defaultSelected=${name === list.sheet}>${name}</option>`)}
      </select>
    <//>`}
    ${(list.headings.length > 1 || (list.error && list.headings.length > 0)) && roles.map(column)}
    ${!list.plain_letters &&
    html`<${Field} label="Letters, if names look wrong">
      <select name="alphabet">${Object.entries(ALPHABETS).map(([value, label]) => html`<option value=${value}>${label}</option>`)}</select>
    <//>`}
  </div>`;
}

function Question({ topic, counts, answerTo, answer }) {
  const values = [...counts.keys()];
  const unanswered = values.filter((value) => answerTo(value) === undefined);
  const choice = (value, playing, label) =>
    html`<${Check} type="radio" name="${topic} ${value}" label=${label} checked=${answerTo(value) === playing} onInput=${() => answer([value], playing)} />`;
  return html`<section class=${unanswered.length ? "question open" : "question"} role="group" aria-label=${topic}>
    <div class="pair">
      <h3><bdi>${topic}</bdi></h3>
      <${Button} disabled=${!unanswered.length} onClick=${() => answer(unanswered, true)}>
        ${unanswered.length < values.length ? "The rest are playing" : "All are playing"}
      <//>
    </div>
    <div class="values">
      ${values.map(
        (value) => html`<div class="pair" key=${value} role="radiogroup" aria-label=${value}>
          <span><bdi>${value}</bdi> <span class="dim">× ${number(counts.get(value))}</span></span>
          ${choice(value, true, "Playing")} ${choice(value, false, "Not playing")}
        </div>`,
      )}
    </div>
  </section>`;
}

function Rows({ list, isWanted, tick }) {
  function outcome({ player, fault, passed_over: passedOver }, wanted) {
    if (wanted === false) return passedOver || "left out";
    if (!player) return html`<span class="fault">${fault}</span>`;
    if (wanted === undefined) return "waiting for your answer";
    const tags = [player.prepaid && "prepaid", player.sign_in && "sign-in chips", player.present && "here"];
    return html`<bdi class="name">${player.name}</bdi>${tags.map((tag) => tag && html`<span class="tag">${tag}</span>`)}`;
  }
  function line(row) {
    const wanted = isWanted(row);
    return html`<tr key=${row.number} class=${{ true: "", false: "left-out", undefined: "undecided" }[wanted]}>
      <td>
        <${Check}
          label=${row.number}
          aria-label="Row ${row.number}: ${row.cells.join(" ")}"
          checked=${Boolean(wanted)}
          indeterminate=${wanted === undefined}
          disabled=${!row.player && !row.fault}
          onInput=${({ target }) => tick(row, target.checked)}
        />
      </td>
      ${list.headings.map((_, column) => html`<td class=${row.struck.includes(column) ? "struck" : ""}><bdi>${row.cells[column]}</bdi></td>`)}
      <td>${outcome(row, wanted)}</td>
    </tr>`;
  }
  return html`<div class="list rows">
    <table>
      <thead><tr><th>Row</th>${list.headings.map((heading) => html`<th>${heading.split(":")[0]}</th>`)}<th>Taken as</th></tr></thead>
      <tbody>${list.rows.map(line)}</tbody>
    </table>
  </div>`;
}
