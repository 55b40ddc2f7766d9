// The preview of a list of players. Nothing is registered until a person has seen every row.

import { el, fill, number } from "./common.js";
import { check, checkbox, dialog, field, hint, live, option, toast } from "./controls.js";
import { call } from "./server.js";

const ROLES = { name: "Names", last: "Last names", prepaid: "Prepaid", sign_in: "Sign-in chips", present: "Here" };

/** A list that leaves something to settle is refused, but with its preview. */
async function read(name, body, choices = {}) {
  try {
    return await (await call(`/api/roster?${new URLSearchParams({ name, ...choices })}`, { body })).json();
  } catch (error) {
    if (error.answer?.rows) return error.answer;
    throw error;
  }
}

function rowView(row, ticked) {
  const { player, used, reason } = row;
  const tags = [player?.prepaid && "prepaid", player?.sign_in && "sign-in chips", player?.present && "here"];
  return el(
    "div.pair",
    el("label.check", ticked, el("span.number", { ariaHidden: "true" }, row.number), el("bdi", used && player ? player.name : row.text)),
    reason ? el(used ? "span.fault" : "span.hint", reason) : el("span", tags.map((tag) => tag && el("span.tag", tag))),
  );
}

export async function importList(file) {
  const preview = el("div.preview");
  const [prepaid, present] = [checkbox(), checkbox()];
  let data, list, ticks, waiting;

  async function choose(choices) {
    const asked = (waiting = read(file.name, data, choices));
    try {
      const answer = await asked;
      if (waiting === asked) show(answer);
    } catch (error) {
      if (waiting === asked) show({ ...list, rows: [], notes: [], error: error.message });
    }
  }

  function pickers() {
    const sheet = list.sheet ? { sheet: list.sheet } : {};
    const roles = Object.keys(ROLES).filter((role) => role !== "sign_in" || live.feed.state.terms.sign_in);
    const onchange = () => choose({ ...sheet, ...Object.fromEntries(columns.map(({ name, value }) => [name, value])) });
    const columns = roles.map((role) =>
      el(
        "select",
        { name: `${role}_column`, ariaLabel: `Column for ${ROLES[role]}`, onchange },
        option("", role === "name" ? "Choose…" : "None"),
        list.headings.map((heading, column) => option(column, heading, list.columns[role] === column)),
      ),
    );
    const sheets = el(
      "select",
      { name: "sheet", ariaLabel: "Sheet", onchange: () => choose({ sheet: sheets.value }) },
      !list.sheet && option("", "Choose…"),
      list.sheets.map((name) => option(name, name, name === list.sheet)),
    );
    return el(
      "div.choices",
      list.sheets.length > 1 && field("Sheet", sheets),
      list.headings.length > 1 && roles.map((role, place) => field(ROLES[role], columns[place])),
    );
  }

  const wanted = () => list.rows.filter((_, place) => ticks[place].checked);

  function show(answer) {
    [list, waiting] = [answer, null];
    const focused = document.activeElement.name;
    ticks = list.rows.map(({ used, player }) => Object.assign(checkbox(used), { disabled: !used && !player }));
    const tally = el("p.lead");
    const count = () => fill(tally, `${number(wanted().length)} to register, ${number(list.rows.length - wanted().length)} passed over`);
    const notes = list.notes.filter((note) => !/, and is left (out|as is)\.$/.test(note)); // those stand by their rows
    fill(
      preview,
      pickers(),
      list.error && !list.rows.some((row) => row.used) && el("p.problem", list.error),
      list.rows.length > 0 && [count(), el("div.list", { onchange: count }, list.rows.map((row, place) => rowView(row, ticks[place])))],
      notes.length > 0 && el("div.list.notes", notes.map(hint)),
      !("prepaid" in list.columns) && check("They paid in advance", prepaid),
      !("present" in list.columns) && check("They are all here, so sign them in", present),
    );
    if (focused) preview.querySelector(`[name="${focused}"]`)?.focus();
  }

  function fields() {
    const faulty = wanted().find((row) => !row.player);
    if (waiting) throw new Error("The list is still being read.");
    if (faulty) throw new Error(`Row ${faulty.number} cannot be registered as it is. Untick it, or mend the file.`);
    if (!wanted().length) throw new Error("No row is ticked.");
    return { players: wanted().map(({ player }) => ({ prepaid: prepaid.checked, present: present.checked, ...player })) };
  }

  try {
    data = await file.arrayBuffer();
    show(await read(file.name, data));
  } catch (error) {
    toast(error.message, true);
    return;
  }
  dialog({ title: `Import ${file.name}`, body: preview, confirm: "Register them", action: "register", fields }).classList.add("wide");
}
