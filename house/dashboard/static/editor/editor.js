// The editor: the game's form, with each mistake beside its field and each pay's cost beside it.

import { idOf, slotOf, tablePath, valueAt } from "../draft.js";
import { percent } from "../format.js";
import { editGame } from "../store.js";
import { useAnswer } from "../work.js";
import { Form } from "./form.js";
import { layOutEditor } from "./layout.js";

function notesOn(draft, { costs, answer: { display, analysis } }) {
  const beside = ({ table, line, cost }) => {
    const path = tablePath(draft, table);
    const { lines } = display.tables.find((one) => idOf(one.path) === idOf(table));
    const place = Array.isArray(valueAt(draft, path)) ? lines.findIndex(({ key }) => key === line) : line;
    return [[...path, place], percent(cost)];
  };
  const edge = ({ house_edge }, n) => [["side_bets", n], `${house_edge < 0 ? "favours the player:" : "house edge"} ${percent(house_edge)}`, house_edge < 0];
  return [...costs.map(beside), ...analysis.side_bets.map(edge)];
}

/** Whether a field lies in an option that is not the one shown. */
function inOtherOption(draft, field) {
  const depth = field.indexOf("options");
  const option = depth < 0 ? undefined : field[depth + 1];
  return option !== undefined && option !== slotOf(valueAt(draft, field.slice(0, depth)) ?? {})[1];
}

/** `verdict` is the newest answer or refusal, which stands for the moment that the next one takes. */
export function Editor({ draft, removed, answer, verdict }) {
  const costing = useAnswer(answer?.analysis && { game: answer.game, status: answer.status }, async ({ ask }) => ({ ...(await ask("costs")), answer }));
  const slips = verdict?.display?.slips.filter(({ field }) => !inOtherOption(draft, field)).map((slip) => ({ ...slip, slip: true }));
  return layOutEditor(new Form({
    draft,
    removed,
    save: editGame,
    faults: verdict?.faults ?? slips,
    notes: verdict?.analysis && costing.last && !costing.error ? notesOn(draft, costing.last) : [],
  }));
}

/** Move the focus to the first mistake. */
export function revealMistake() {
  document.querySelector("#editor :is([aria-invalid=true], .fault:not(:empty, .slip))")?.focus();
}
