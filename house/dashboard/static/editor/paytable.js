// The editor's paytables: by hand, by lines that name cards, and several of either as options.

import { Refusal } from "../api.js";
import { idOf, keysIn, slotOf } from "../draft.js";
import { ANY_HAND, Hands, spoken } from "../hands.js";
import { Select } from "../parts.js";
import { Fragment, html, useState } from "../preact.js";
import { useAnswer } from "../work.js";
import { followers, followsTheAnte, isShown } from "./applies.js";
import { ANOTHER, HandName, HandSelect } from "./hand.js";
import { ImportButton } from "./importer.js";
import { firstLine } from "./starters.js";

// How to speak of the tables that a wager may have beside its `pays`, where their labels will not do.
const EXTRAS = {
  pays_on_loss: { offer: "pays for a bad beat", title: "on a loss", headings: ["Beaten with", "Pays, to 1"], imports: true },
  bonus: { offer: "a bonus", headings: ["Bonus, win or lose", "Pays, to 1", "+1 costs"], imports: true },
  envy: { headings: ["Envy, for a winner's", "Pays the others"] },
};
const COSTS = "What one more unit on this line takes off the house edge, with the strategy held";

// A line's conditions that are shown only once they are asked for, with their choices.
const ON_REQUEST = {
  colour: ({ labels }) => [["", "Any colours"], ...Object.entries(labels).map(([word, label]) => [word, `All ${label.toLowerCase()}`])],
  suited: () => [["", "Any suits"], ...[2, 3, 4, 5, 6, 7, 8].map((count) => [count, `${count} of one suit`])],
};

/** Arrow keys change a closed list at once, so a hand is chosen first and added by the button. */
function AddHand({ form, path, title, hands, unused, add }) {
  const [picked, pick] = useState();
  const choices = [...unused.map((line) => [line, hands.name(line)]), ANOTHER];
  const [hand] = choices.find(([one]) => one === picked) ?? choices[0];
  const addNamed = (key) => {
    pick(undefined);
    add(key);
  };
  return html`<div class="table-tools">
      <${Select} id=${idOf([...path, "add"])} aria-label="${title}: hand to add" value=${hand} choose=${pick} choices=${choices} />
      ${hand !== ANOTHER[0] && form.button("Add", [...path, "new"], () => add(hand), `${title}: add the line`)}
    </div>
    ${hand === ANOTHER[0] && html`<${HandName} id=${idOf([...path, "add"])} label=${title} hands=${hands} use=${addNamed} text="Add" />`}`;
}

/** `rows` are by the hand's key. Those that are not usual take their places when the server has ranked them. */
function BestFirst({ hands, rows }) {
  const unknown = [...rows.keys()].filter((key) => !hands.find(key));
  const leaveUnranked = (error) => {
    if (!(error instanceof Refusal)) throw error; // a refusal is explained beside its line
  };
  useAnswer(unknown.length > 0 && { unknown, ranking: hands.ranking }, ({ signal }) => Promise.all(unknown.map((key) => hands.learn(key, signal).catch(leaveUnranked))));
  return hands.bestFirst([...rows.keys()]).map((key) => rows.get(key));
}

/** `optional`: the table goes with its last line. `floor`: lines that come with its first. */
function byHand(form, path, title, { hands, headings, optional, floor }) {
  const pays = form.at(path) ?? {};
  const lines = Object.keys(pays);
  const row = (line) => {
    const at = [...path, line];
    const remove = () => form.change(optional && lines.length === 1 ? path : at, undefined, [...path, "add"]);
    return html`<${Fragment} key=${line}>
      <div class="pay">
        <label for=${idOf(at)}>${hands.name(line)}</label>
        ${form.input(at, { "aria-label": `${title}: ${hands.name(line)}` })}${form.note(at)}
        ${form.button("×", [...at, "remove"], remove, `${title}: remove ${hands.name(line)}`)}
      </div>
      ${form.fault(at)}
    <//>`;
  };
  const add = (line) => {
    const order = hands.bestFirst([...lines, line]);
    const near = order[order.indexOf(line) + 1] ?? order.at(-2);
    form.change(path, { ...(lines.length ? pays : floor), [line]: pays[line] ?? pays[near] ?? 1 }, [...path, line]);
  };
  const unused = hands.usual.filter((line) => !(line in pays));
  return html`
    ${lines.length > 0 && html`<div class="pay headings" aria-hidden="true">
      ${headings.map((text, n) => html`<span title=${n === 2 ? COSTS : null}>${text}</span>`)}
    </div>`}
    <${BestFirst} hands=${hands} rows=${new Map(lines.map((line) => [line, row(line)]))} />${form.fault(path)}
    <${AddHand} form=${form} path=${path} title=${title} hands=${hands} unused=${unused} add=${add} />`;
}

function byLine(form, path, title, hands) {
  const lines = form.at(path);
  const asked = lines.some((line) => Object.keys(ON_REQUEST).some((name) => name in line));
  const keys = keysIn("side_bets[].lines[]").filter((key) => key.type !== "pay" && [{}, ...lines].some((line) => isShown(key, form.draft, line)));
  const [conditions, extras] = [false, true].map((is) => keys.filter(({ name }) => name in ON_REQUEST === is));
  const row = (line, n) => {
    const at = [...path, n];
    const named = (part) => `${title}: line ${n + 1}: ${part}`;
    const condition = (key) => {
      const [place, label] = [[...at, key.name], named(key.label.toLowerCase())];
      const attributes = { "aria-label": label };
      if (key.type === "hand") return form.select(place, [], { as: HandSelect, hands, first: [["", "Any"]], title: label, ...attributes });
      if (key.name in ON_REQUEST) return form.select(place, ON_REQUEST[key.name](key), { choose: (word) => form.change(place, word), ...attributes });
      if (key.type === "choice") return form.select(place, [["", "Any"], ...Object.entries(key.labels)], attributes);
      return form.input(place, { placeholder: "Any", ...attributes });
    };
    const raise = () => form.change(path, lines.toSpliced(n - 1, 2, line, lines[n - 1]), [...path, n - 1, n > 1 ? "up" : "pays"]);
    return html`<div class="line">
      <div class="cards">${conditions.map(condition)}</div>
      ${asked && html`<div class="cards">${extras.map(condition)}</div>`}
      <div class="pay">
        <span class="hint">${n > 0 && form.button("↑", [...at, "up"], raise, named("move up"))}pays</span>
        ${form.input([...at, "pays"], { "aria-label": named("pays") })}${form.note(at)}
        ${form.button("×", [...at, "remove"], () => form.change(path, lines.toSpliced(n, 1), [...path, "new"]), named("remove"))}
      </div>
      ${keys.map(({ name }) => form.fault([...at, name]))}${form.fault([...at, "pays"])}${form.fault(at)}
    </div>`;
  };
  const add = () => form.change(path, [...lines, { pays: 1 }], [...path, lines.length, conditions[0].name]);
  const ask = () => form.change([...path, 0, extras[0].name], "", [...path, 0, extras[0].name]);
  return html`
    <div class="cards headings" aria-hidden="true">
      ${conditions.map(({ type, label, help }) => html`<span title=${help}>${type === "hand" ? `${label} or better` : label}</span>`)}
    </div>
    ${lines.map(row)}${form.fault(path)}
    <p class="hint">The first line that matches is paid. Cards are ranges: AKs, JJ+, A2s-A5s, AsKs. A pay may be “lose”.</p>
    <div class="table-tools">
      ${form.button("Add a line", [...path, "new"], add, `${title}: add a line`)}
      ${!asked && lines.length > 0 && form.button("+ Colours", [...path, "colours"], ask, `${title}: ask about colours and suits`)}
    </div>`;
}

/** A wager with these tables, as [name, table] pairs, of which the one named `inPlay` is shown. */
function withTables({ pays, lines, options, in_play, ...wager }, tables, inPlay) {
  if (tables.length > 1) return { ...wager, options: Object.fromEntries(tables), in_play: inPlay };
  const [[, only]] = tables;
  return { ...wager, [Array.isArray(only) ? "lines" : "pays"]: only };
}

/** A name is a key of the draft, so one that is blank or taken stays here until it is mended. */
function OptionName({ id, title, names, inPlay, rename, children }) {
  const [typed, setTyped] = useState({});
  const text = typed.over === inPlay ? typed.text : inPlay;
  const isFree = (name) => name !== "" && (name === inPlay || !names.includes(name));
  const onInput = ({ target: { value } }) => {
    const name = value.trim();
    setTyped({ text: value, over: isFree(name) ? name : inPlay });
    if (isFree(name)) rename(name);
  };
  const free = isFree(text.trim());
  return html`
    <div class="field"><label for=${id}>Option in play</label><div class="with-button">
      <input id=${id} value=${text} onInput=${onInput} autocomplete="off" aria-label="${title}: option's name"
        aria-invalid=${!free} aria-describedby="${id}:taken ${id}:fault" />
      ${children}
    </div></div>
    <p id="${id}:taken" class="fault">${!free && "Give each option a name of its own."}</p>`;
}

function optionStrip(form, path, title, tables, inPlay) {
  const [at, names] = [[...path, "in_play"], tables.map(([name]) => name)];
  const pick = (name, n) => html`<button type="button" id=${idOf([...at, n])} aria-pressed=${name === inPlay}
    aria-label="${title}: option ${name}" onClick=${() => form.change(at, name)}>${name}</button>`;
  const rename = (name) => {
    const renamed = tables.map(([old, table]) => [old === inPlay ? name : old, table]);
    form.type(path, { ...form.at(path), options: Object.fromEntries(renamed), in_play: name }, at);
  };
  const others = tables.filter(([name]) => name !== inPlay);
  const remove = () => form.change(path, withTables(form.at(path), others, others[0][0]), [...path, "copy"]);
  return html`
    <div class="options" title="The option that is shown is the one in play">${names.map(pick)}</div>
    <${OptionName} id=${idOf(at)} title=${title} names=${names} inPlay=${inPlay} rename=${rename}>
      ${others.length > 0 && form.button("Remove", [...at, "remove"], remove, `${title}: remove option ${inPlay}`)}
    <//>
    ${form.fault(at)}${form.fault([...path, "options"])}`;
}

function besideTheAnte(form, [name], title) {
  const pays = form.at(["ante", "pays"]);
  if (!pays || !followers(form.draft).includes(name)) return null;
  if (followsTheAnte(form.draft, name)) return html`<p class="hint">This follows the ante's table, until you change it here.</p>`;
  const copy = () => form.change([name, "pays"], pays);
  return html`<div><div class="table-tools">${form.button("Pay as the ante does", [name, "follow"], copy, `${title}: pay as the ante does`)}</div></div>`;
}

/** A wager's `pays`, `lines` or `options`, whichever it has. */
export function wagerTable(form, path, title) {
  const [wager, side] = [form.at(path) ?? {}, path[0] === "side_bets"];
  const place = [...path, ...slotOf(wager)];
  const [table, hands, inPlay] = [form.at(place), new Hands(form.draft, wager), wager.options ? place.at(-1) : "A"];
  const tables = Object.entries(wager.options ?? { A: table });
  const evenMoney = !side && Boolean(form.draft.dealer); // without a table
  const copy = () => {
    const name = [..."BCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => !wager.options?.[letter]);
    form.change(path, withTables(wager, [...tables, [name, table]], name));
  };
  const nameCards = () => {
    const lines = hands.bestFirst(Object.keys(table)).map((line) => (line === ANY_HAND ? { pays: table[line] } : { hand: spoken(line), pays: table[line] }));
    const named = withTables(wager, tables.map(([name, one]) => [name, name === inPlay ? lines : one]), inPlay);
    form.change(path, named, [...path, ...slotOf(named), 0, "hole"]);
  };
  const byHandAs = {
    hands,
    headings: ["Hand or better", wager.stake ? "Pays" : "Pays, to 1", "+1 costs"],
    optional: !side && !wager.options,
    floor: evenMoney ? { [ANY_HAND]: 1 } : {}, // or a main wager's first line would make its other wins push
  };
  return html`<div class=${wager.stake ? "paytable money" : "paytable"} role="group" aria-label="${title} paytable">
    ${wager.options && optionStrip(form, path, title, tables, inPlay)}
    ${!table && evenMoney && html`<p class="hint">Every win pays 1 to 1.</p>`}
    ${besideTheAnte(form, path, title)}
    ${Array.isArray(table) ? byLine(form, place, title, hands) : byHand(form, place, title, byHandAs)}
    <div class="table-tools more">
      ${table && form.button("+ Option", [...path, "copy"], copy, `${title}: add an option`)}
      ${side && table && !Array.isArray(table) && form.button("Name cards", [...path, "name-cards"], nameCards, `${title}: name cards`)}
      <${ImportButton} form=${form} path=${[...path, "pays"]} title=${title} />
    </div>
  </div>`;
}

export function extraTable(form, { name, label }, path, wagerTitle) {
  const words = label.toLowerCase();
  const { offer = words, title = words, headings = [label, "Pays"], imports } = EXTRAS[name] ?? {};
  const wager = form.at(path.slice(0, -1)) ?? {};
  const [hands, named] = [new Hands(form.draft, wager), `${wagerTitle} ${title}`];
  if (!form.at(path)) {
    const start = firstLine(name, hands);
    const begin = () => form.change(path, start, [...path, ...Object.keys(start)]);
    return html`<div class="table-tools">${form.button(`Add ${offer}`, [...path, "start"], begin, `${wagerTitle}: add ${offer}`)}</div>`;
  }
  return html`<div class=${wager.stake ? "paytable money" : "paytable"} role="group" aria-label=${named}>
    ${byHand(form, path, named, { hands, headings, optional: true })}
    ${imports && html`<div class="table-tools more"><${ImportButton} form=${form} path=${path} title=${named} /></div>`}
  </div>`;
}
