// The editor's control for a table of hands and pays.

import { h, options } from "./dom.js";
import { HANDS, setAt } from "./draft.js";
import { idOf } from "./form.js";
import { handName } from "./format.js";
import { importPaytable } from "./importer.js";

export function paytable(form, key, path, wager) {
  const pays = form.at(path) ?? {};
  const [main, optional] = [key.name === "pays", path[0] !== "side_bets"];
  const title = main ? wager : `${wager} on a loss`;
  if (!main && !form.at(path)) {
    const start = () => form.change(path, { straight_flush: 1 }, [...path, "straight_flush"]);
    return form.button("Add pays for a bad beat", [...path, "start"], start, `${wager}: add pays for a bad beat`);
  }
  const order = form.at([...path.slice(0, -1), "cards"]) === "hole" ? HANDS.hole[form.draft.player.cards] : HANDS.board;
  const lines = Object.keys(pays).sort((a, b) => order.indexOf(a) - order.indexOf(b));
  const rows = lines.map((line) => {
    const at = [...path, line];
    const remove = () => form.change(optional && lines.length === 1 ? path : at, undefined, [...path, "add"]);
    return [
      h("div.pay",
        h("label", { for: idOf(at) }, handName(line)),
        form.input(at, { "aria-label": `${title}: ${handName(line)}` }),
        form.note(at),
        form.button("×", [...at, "remove"], remove, `${title}: remove ${handName(line)}`)),
      form.fault(at),
    ];
  });
  const unused = order.filter((line) => !(line in pays)).map((line) => [line, handName(line)]);
  // Arrow keys change a closed list at once, so a hand is chosen first and added by the button.
  const hand = h("select", { id: idOf([...path, "add"]), "aria-label": `${title}: hand to add` }, options(unused));
  const add = () => {
    const line = document.getElementById(hand.id).value;
    // A wager with no table pays 1 to 1 on every win, and its first line must not end that.
    if (optional && main && lines.length === 0) setAt(form.draft, [...path, "high_card"], 1);
    const below = lines.find((other) => order.indexOf(other) > order.indexOf(line));
    form.change([...path, line], pays[below] ?? 1, [...path, line]);
  };
  const paste = () => importPaytable(title, (table) => form.change(path, table));
  return h("div.paytable", { role: "group", "aria-label": `${title} paytable` },
    lines.length === 0 ? optional && h("p.hint", "Every win pays 1 to 1.") : h("div.pay.headings", { "aria-hidden": "true" },
      h("span", main ? "Hand or better" : "Beaten with"), h("span", "Pays, to 1"),
      h("span", { title: "What one more unit on this line takes off the house edge, with the strategy held" }, "+1 costs")),
    rows,
    form.fault(path),
    h("div.table-tools",
      unused.length > 0 && [hand, form.button("Add", [...path, "new"], add, `${title}: add the line`)],
      form.button("Import…", [...path, "import"], paste, `${title}: import from a spreadsheet`)));
}
