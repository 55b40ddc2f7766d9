// The form for everything in a game file. A control's id is its path in the game, which is also
// how the API names the field at fault.

import { $, explain, h, keepingFocus, options, put } from "./dom.js";
import { STREETS, setAt, valueAt } from "./draft.js";
import { capital, handName } from "./format.js";
import { importPaytable } from "./importer.js";

const DEALER_HANDS = [
  ["best-two", "Best two of three"], ["first-point", "V, first card the point"],
  ["high-point", "V, highest card the point"], ["two-cards", "Two cards"],
];
const IF_UNQUALIFIED = [
  ["win", "Wins by its table"], ["even-money", "Wins 1 to 1"], ["push", "Pushes"], ["play", "Plays as usual"],
];
const SIDE_CARDS = [["hole", "Hole cards alone"], ["flop", "Hole cards and flop"], ["final", "The final hand"]];

const idOf = (path) => path.join(".");

export class Editor {
  draft = null;

  /** `onEdit({step})` hears every change; a step is one that Back should undo by itself. */
  constructor({ hands, limits }, onEdit) {
    Object.assign(this, { hands, limits, onEdit });
  }

  open(draft) {
    this.draft = draft;
    const cards = [this.#wager("ante"), this.#wager("blind"), this.#cards(), this.#raises(), this.#sideBets(), this.#about()];
    keepingFocus(() => put($("#editor"), h("div", cards)));
  }

  /** A change that alters the form itself. The focus goes to the control at `focus`, if given. */
  change(path, value, focus) {
    setAt(this.draft, path, value);
    this.open(this.draft);
    if (focus) document.getElementById(idOf(focus))?.focus();
    this.onEdit({ step: true });
  }

  /** Explain a fault beside the nearest field that the form has, and return that field. */
  showFault(path = [], problem = "") {
    for (const note of $("#editor").querySelectorAll(".fault:not(:empty)")) {
      explain(note, document.getElementById(note.dataset.of));
    }
    for (let length = path.length; length > 0; length--) {
      const note = document.getElementById(`${idOf(path.slice(0, length))}:fault`);
      if (!note) continue;
      const field = document.getElementById(note.dataset.of);
      explain(note, field, capital(problem));
      return field ?? note;
    }
    return null;
  }

  /** Figures beside the pays and side bets, as [path, text] pairs. Others are cleared. */
  annotate(notes = []) {
    const texts = new Map(notes.map(([path, text]) => [idOf(path), text]));
    for (const cell of $("#editor").querySelectorAll(".cost")) cell.textContent = texts.get(cell.dataset.of) ?? "";
  }

  #fault(path) {
    return h("p.fault", { id: `${idOf(path)}:fault`, "data-of": idOf(path), tabindex: -1 });
  }

  #input(path, { tag = "input", faultAt = path, ...attributes } = {}) {
    const input = h(tag, {
      id: idOf(path), autocomplete: "off", spellcheck: "false", "aria-describedby": `${idOf(faultAt)}:fault`, ...attributes,
    });
    let step = true; // one visit to a field is one step back
    input.value = valueAt(this.draft, path) ?? "";
    input.onblur = () => (step = true);
    input.oninput = () => {
      setAt(this.draft, path, input.value);
      this.onEdit({ step });
      step = false;
    };
    return input;
  }

  #field(label, path, control) {
    return [h("label.field", h("span", label), control), this.#fault(path)];
  }

  #text(label, path, attributes) {
    return this.#field(label, path, this.#input(path, attributes));
  }

  #choice(label, path, choices, fallback) {
    const value = valueAt(this.draft, path) ?? fallback;
    const listed = choices.some(([known]) => known === value) ? choices : [[value ?? "", value ?? "Choose…"], ...choices];
    const select = h("select", { id: idOf(path), "aria-describedby": `${idOf(path)}:fault` }, options(listed, value));
    select.onchange = () => this.change(path, listed[select.selectedIndex][0]);
    return this.#field(label, path, select);
  }

  #button(text, id, onclick, label) {
    return h("button.quiet", { type: "button", id: idOf(id), onclick, "aria-label": label }, text);
  }

  #card(title, action, ...content) {
    return h("section.card", h("div.card-head", h("h2", title), action), content);
  }

  get #hasQualifier() {
    return this.draft.dealer.qualifies !== "always";
  }

  #paytable(path, title, { optional = true } = {}) {
    const pays = valueAt(this.draft, path) ?? {};
    const hole = valueAt(this.draft, [...path.slice(0, -1), "cards"]) === "hole";
    const order = hole ? this.hands.hole[this.draft.player.cards] : this.hands.board;
    const lines = Object.keys(pays).sort((a, b) => order.indexOf(a) - order.indexOf(b));
    const remove = (line) => {
      const last = optional && lines.length === 1;
      this.change(last ? path : [...path, line], undefined, [...path, "add"]);
    };
    const rows = lines.map((line) => {
      const at = [...path, line];
      return [
        h("div.pay",
          h("label", { for: idOf(at) }, handName(line)),
          this.#input(at, { "aria-label": `${title}: ${handName(line)}` }),
          h("span.cost", { "data-of": idOf(at) }),
          this.#button("×", [...at, "remove"], () => remove(line), `${title}: remove ${handName(line)}`)),
        this.#fault(at),
      ];
    });
    const unused = order.filter((line) => !(line in pays)).map((line) => [line, handName(line)]);
    // Arrow keys change a closed list at once, so a hand is chosen first and added by the button.
    const hand = h("select", { id: idOf([...path, "add"]), "aria-label": `${title}: hand to add` }, options(unused));
    const add = () => {
      // A wager with no table pays 1 to 1 on every win, and its first line must not end that.
      if (optional && path.at(-1) === "pays" && lines.length === 0) setAt(this.draft, [...path, "high_card"], 1);
      const below = lines.find((line) => order.indexOf(line) > order.indexOf(hand.value));
      this.change([...path, hand.value], pays[below] ?? 1, [...path, hand.value]);
    };
    const paste = () => importPaytable(title, (table) => this.change(path, table));
    return h("div.paytable", { role: "group", "aria-label": `${title} paytable` },
      lines.length > 0 && h("div.pay.headings", { "aria-hidden": "true" },
        h("span", path.at(-1) === "pays" ? "Hand or better" : "Beaten with"), h("span", "Pays, to 1"),
        h("span", { title: "What one more unit on this line takes off the house edge, with the strategy held" }, "+1 costs")),
      rows,
      this.#fault(path),
      h("div.table-tools",
        unused.length > 0 && [hand, this.#button("Add", [...path, "new"], add, `${title}: add the line`)],
        this.#button("Import…", [...path, "import"], paste, `${title}: import from a spreadsheet`)));
  }

  #wager(name) {
    const [title, wager] = [capital(name), this.draft[name]];
    const toggle = (text, value) => this.#button(text, [name, "toggle"], () => this.change([name], value), `${text} the blind`);
    if (!wager && name === "blind") return this.#card(title, toggle("Add", { if_unqualified: "play" }));
    const onLoss = [name, "pays_on_loss"];
    const payOnLoss = () => this.change(onLoss, { straight_flush: 1 }, [...onLoss, "straight_flush"]);
    return this.#card(title, name === "blind" && toggle("Remove", undefined),
      !wager?.pays && h("p.hint", "Every win pays 1 to 1."),
      this.#paytable([name, "pays"], title),
      wager?.pays_on_loss && this.#paytable(onLoss, `${title} on a loss`),
      this.#hasQualifier && this.#choice("Dealer unqualified", [name, "if_unqualified"], IF_UNQUALIFIED),
      !wager?.pays_on_loss && this.#button("Add pays for a bad beat", [...onLoss, "start"], payOnLoss, `${title}: add pays for a bad beat`));
  }

  #cards() {
    const qualifiers = this.hands.board.slice(0, -1).reverse().map((line) => [line.replaceAll("_", " "), handName(line)]);
    const times = [["preflop", "Before the flop"], ["flop", "On the flop"], ["river", "On the river"]];
    return this.#card("Cards and dealer", null,
      this.#choice("Player holds", ["player", "cards"], [[3, "Three cards, in a V"], [2, "Two cards"]]),
      this.draft.player.cards !== 2 && this.#choice("Point is set", ["player", "sets_point"], times, "flop"),
      this.#choice("Dealer plays", ["dealer", "hand"], DEALER_HANDS),
      this.#choice("Dealer qualifies", ["dealer", "qualifies"], [["always", "Always"], ...qualifiers]));
  }

  #decision(street) {
    const path = ["raises", street];
    const decision = valueAt(this.draft, path);
    const kind = h("select", { id: idOf(path) },
      options([["", "No decision"], ["fold", "Bet or fold"], ["check", "Bet or check"]], decision?.otherwise ?? ""));
    kind.onchange = () => this.change(path, kind.value ? { bet: decision?.bet ?? [1], otherwise: kind.value } : undefined);
    const bet = [...path, "bet"];
    const addSize = () => this.change([...bet, decision.bet.length], "", [...bet, decision.bet.length]);
    return [
      this.#field(STREETS[street], path, kind),
      decision && h("div.field.sizes", h("span", "Antes to bet"), h("div",
        decision.bet.map((_, n) => this.#input([...bet, n], { faultAt: bet, "aria-label": `${STREETS[street]}: bet size ${n + 1}` })),
        decision.bet.length < this.limits.bet_sizes && this.#button("+ size", [...bet, "new"], addSize, `${STREETS[street]}: add a bet size`))),
      this.#fault(bet),
    ];
  }

  #raises() {
    const onlyOne = h("input", { type: "checkbox", id: "raises.only_one", checked: this.draft.raises?.only_one });
    onlyOne.onchange = () => this.change(["raises", "only_one"], onlyOne.checked);
    return this.#card("Raises", null,
      Object.keys(STREETS).map((street) => this.#decision(street)),
      this.#hasQualifier && this.#choice("Dealer unqualified", ["raises", "if_unqualified"], IF_UNQUALIFIED.slice(2)),
      h("label.check", onlyOne, "Only one raise in a round"),
      this.#fault(["raises"]));
  }

  #sideBets() {
    const bets = this.draft.side_bets ?? [];
    const add = () => {
      let number = bets.length + 1;
      while (bets.some(({ name }) => name === `Side bet ${number}`)) number++;
      const fresh = { name: `Side bet ${number}`, cards: "flop", pays: { flush: 25, two_pair: 10 } };
      this.change(["side_bets"], [...bets, fresh], ["side_bets", bets.length, "name"]);
    };
    const remove = (bet) => this.change(["side_bets"], bets.filter((other) => other !== bet), ["side_bets", "new"]);
    return [
      bets.map((bet, n) => this.#card(`Side bet ${n + 1}`,
        [
          h("span.cost", { "data-of": idOf(["side_bets", n]) }),
          this.#button("Remove", ["side_bets", n, "remove"], () => remove(bet), `Remove side bet ${n + 1}`),
        ],
        this.#text("Name", ["side_bets", n, "name"]),
        this.#choice("Paid on", ["side_bets", n, "cards"], SIDE_CARDS),
        this.#paytable(["side_bets", n, "pays"], `Side bet ${n + 1}`, { optional: false }))),
      bets.length < this.limits.side_bets &&
        this.#card(bets.length ? "Another side bet" : "Side bet", this.#button("Add", ["side_bets", "new"], add, "Add a side bet")),
    ];
  }

  #about() {
    return this.#card("Name and cap", null,
      this.#text("Game's name", ["name"]),
      this.#text("Payout cap, antes", ["max_payout"], { placeholder: "No cap" }),
      this.#text("Description", ["description"], { tag: "textarea", rows: 4 }));
  }
}
