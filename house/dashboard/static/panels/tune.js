// The Tune tab: the round-numbered paytables nearest a target edge, or an option for each of several.

import { idOf, same, slotOf, valueAt, withValue } from "../draft.js";
import { capital, decimal, fraction, percent, signed } from "../format.js";
import { Card, Check, Controls, Select, Setting, Table, Tag, Warnings } from "../parts.js";
import { html, useState } from "../preact.js";
import { change } from "../store.js";
import { Progress, useTask } from "../work.js";

const NOT_THE_MAIN_GAME = ["name", "description", "format", "side_bets"];

/** A table's key names a side bet, not its place. This is where its wager now is, if anywhere. */
function wagerPath(game, [owner, name]) {
  const path = owner === "side_bets" ? [owner, game.side_bets?.findIndex((bet) => String(bet.name).trim() === name)] : [owner];
  return valueAt(game, path) && path;
}

const wagerIn = (game, key) => valueAt(game, wagerPath(game, key));

/** The keys of its wager that tuning a table may change. */
const tunedKeys = ([owner, slot]) => (owner === "side_bets" || slot === "pays" ? ["pays", "lines", "options", "in_play", "meters"] : [slot]);

const without = (table, keys) => Object.fromEntries(Object.entries(table).filter(([key]) => !keys.includes(key)));

/** All else that the wager's figures depend on. The tables that are `alike` are tuned as one. */
function basis(game, { key, alike }) {
  const wager = wagerIn(game, key);
  const untuned = (one) => without(wagerIn(game, one) ?? {}, tunedKeys(one));
  const rest = untuned(key);
  if (key[0] !== "side_bets") return { ...without(game, NOT_THE_MAIN_GAME), ...Object.fromEntries(alike.map((one) => [one[0], untuned(one)])) };
  const { player, dealer, board, ranking } = game;
  const folds = wager.on_fold === "lose" && without(game, NOT_THE_MAIN_GAME);
  return [player.cards, player.hand, dealer?.hand, dealer?.cards, board, ranking, folds, rest, wager.meters?.map(({ name, seed }) => [name, seed])];
}

function whyWithdrawn(game, found) {
  const { key, title, option, present, wholeSet } = found;
  if (!wagerPath(game, key)) return `${title} is no longer in the design.`;
  if (option && !wholeSet && !wagerIn(game, key).options?.[option]) return `It no longer has an option ${option}.`;
  if (same(basis(game, found), basis(present.game, found))) return null;
  return `The ${key[0] === "side_bets" ? "bet" : "main game"} has changed since, so their edges no longer hold. Tune again.`;
}

/** The game's wager with a proposal in it. Options that were not tuned stay as they now are. */
function wagerWith(game, proposed, { key, wholeSet }) {
  const wager = wagerIn(game, key);
  let tuned = wagerIn(proposed, key);
  if (!wholeSet && wager.options && tunedKeys(key).includes("options")) {
    const [, name] = slotOf(tuned.options ? tuned : wager);
    const options = { ...wager.options, [name]: valueAt(tuned, slotOf(tuned)) };
    tuned = { meters: tuned.meters, options, in_play: name };
  }
  return tunedKeys(key).reduce((whole, part) => withValue(whole, [part], tuned[part]), wager);
}

const titleOf = ({ title, option }) => (option ? `${title}, option ${option}` : title);

/** A tuning, or a set of options, as columns to set beside the present table. */
function inColumns(result, game) {
  if (!result.options) {
    return { ...result, columns: result.proposals.map((one, n) => ({ ...one, heading: `Proposal ${n + 1}`, target: result.target })) };
  }
  return {
    ...result.options[0],
    present: { ...result.options[0].present, game },
    reached: result.options.every(({ reached }) => reached),
    within: Math.max(...result.options.map(({ within }) => within)),
    columns: result.options.map(({ name, proposals, target }) => ({ ...proposals[0], heading: `${name}: ${percent(target, 2)}`, target })),
    wholeSet: result.game,
    note: result.note,
  };
}

/** `game` is the newest that was priced. A proposal can be used only if that is the `current` one. */
function Proposals({ found, game, draft, current }) {
  const { alike, present, columns, lines, wholeSet } = found;
  const title = wholeSet ? found.title : titleOf(found);
  const reason = whyWithdrawn(game, found);
  if (reason) return html`<p class="card hint">The proposals for ${title} are withdrawn. ${reason}</p>`;

  const use = (proposed, id, label, text = "Use") => {
    const wagers = alike.map((key) => [key, wagerWith(game, proposed, { key, wholeSet })]);
    const inUse = wagers.every(([key, wager]) => same(wagerIn(game, key), wager));
    const tuned = () => wagers.reduce((whole, [key, wager]) => withValue(whole, wagerPath(game, key), wager), draft);
    const onClick = () => current && !inUse && change({ game: tuned() });
    return html`<button type="button" id=${id} aria-pressed=${inUse} aria-disabled=${!current} aria-label=${label} onClick=${onClick}>${inUse ? "In use" : text}</button>`;
  };
  const all = [{ ...present, heading: "Before" }, ...columns];
  const row = (label, cell) => [label, ...all.map(cell)];
  const pay = (n) => ({ shown }) => (shown[n] === present.shown[n] ? shown[n] : html`<mark>${shown[n]}</mark>`);
  const rows = [
    ...lines.map((line, n) => row(html`${capital(line.label)}${found.locked.includes(line.key) && html`<${Tag}>locked<//>`}`, pay(n))),
    row(html`<b>House edge</b>`, ({ house_edge }) => html`<b class=${house_edge < 0 ? "adverse" : null}>${percent(house_edge)}</b>`),
    row("From the target", ({ house_edge, target }) => (target === undefined ? "" : `${signed(100 * (house_edge - target), 4)}%`)),
    row("Standard deviation", ({ standard_deviation }) => decimal(standard_deviation, 4)),
    row("Largest payout", ({ largest_payout }) => fraction(largest_payout).toLocaleString("en-US")),
    row("", (one, n) => {
      if (n === 0) return use(one.game, "use-0", "Use the earlier table");
      return wholeSet ? "" : use(one.game, `use-${n}`, `Use proposal ${n}`);
    }),
  ];
  const verdict = found.reached ? `Each is solved exactly; the margin was ${percent(found.within, 3)}` : "No round table reaches the target; these are nearest, each solved exactly";
  return html`<${Card} title="${title}: ${wholeSet ? "a set of options" : `nearest to ${percent(found.target, 2)}`}" hint=${verdict}>
    <${Table} headings=${row("Pays", ({ heading }) => heading)} rows=${rows} />
    ${found.note && html`<p class="hint note">${found.note}</p>`}
    ${wholeSet && html`<p class="use-all">${use(wholeSet, "use-options", "Use these options", "Use these options")}</p>`}
    <${Warnings} warnings=${columns.flatMap(({ heading, warnings }) => warnings.map((text) => `${heading}: ${text}`))} />
  <//>`;
}

export function Tune({ design, game, answer, shown, invalid }) {
  const [aim, setAim] = useState({ table: null, target: "2.5%", within: "gentle", locks: {} });
  const set = (name) => (value) => setAim({ ...aim, [name]: value });
  const tuning = useTask({ game, aim });

  return () => {
    const tables = shown.display.tables.filter(({ key, alike }) => same(key, alike[0]));
    const table = tables.find(({ key }) => idOf(key) === aim.table) ?? tables[0];
    const lockOf = (line) => JSON.stringify([...table.key, line.key]);
    const start = () => tuning.start(async ({ ask, job, show }) => {
      show(null);
      const { targets } = await ask("tune/targets?typing", { game: undefined, target: aim.target });
      const now = answer ?? (await ask("price?typing"));
      const { key, alike, path, lines } = now.display.tables.find((one) => same(one.key, table.key)) ?? table;
      const request = { table: path, within: aim.within, locked: lines.filter((line) => aim.locks[lockOf(line)]).map((line) => line.key) };
      const result = await (targets.length > 1 ? job("tune/options?typing", { ...request, targets }) : job("tune?typing", { ...request, target: targets[0] }));
      return { ...inColumns(result, now.game), key, alike };
    });
    const lock = (line) => html`<${Check} key=${lockOf(line)} checked=${Boolean(aim.locks[lockOf(line)])}
      set=${(locked) => set("locks")({ ...aim.locks, [lockOf(line)]: locked })}>${capital(line.label)}<b>${line.shown}</b><//>`;
    return html`
      <${Card} title="Aim for a house edge" hint="Round pays, and a better hand never pays less">
        <${Controls} onSubmit=${start}>
          <label class="stack">Paytable
            <${Select} id="tune-table" value=${table && idOf(table.key)} choose=${set("table")} choices=${tables.map((one) => [idOf(one.key), titleOf(one)])} />
          </label>
          <${Setting} id="target" label="Target edge" value=${aim.target} set=${set("target")} error=${tuning.error} />
          <${Setting} id="within" label="Within" value=${aim.within} set=${set("within")} error=${tuning.error} />
          <button id="tune-start" class="primary" disabled=${!table || invalid}>Find paytables</button>
        <//>
        <p class="hint note">Several targets, as in “2%, 4%, 6%”, make a set of options. “Gentle” gives up a little nearness for a smaller change; or type a margin, such as 0.01%.</p>
        <${Progress} id="tune-progress" task=${tuning} label="Tuning" fields=${["target", "within"]} />
        <fieldset><legend>Lock the lines that must stay put</legend>
          <div id="locks" class="chips">${table?.lines.map(lock) ?? html`<p class="hint">Give the game a paytable first.</p>`}</div>
        </fieldset>
      <//>
      <div id="proposals" class="live" aria-live="polite">
        ${tuning.last && html`<${Proposals} found=${tuning.last} game=${shown.game} draft=${design.game} current=${Boolean(answer)} />`}
      </div>`;
  };
}
