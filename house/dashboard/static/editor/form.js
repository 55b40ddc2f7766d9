// Controls bound to a draft. A control's id is its path in the game, which is also how the API
// names a field at fault.

import { explain, h, options, redraw } from "../dom.js";
import { setAt, valueAt } from "../draft.js";
import { capital } from "../format.js";

export const idOf = (path) => path.join(".");

export class Form {
  draft = null;
  #removed = new Map();

  /** `layout(form)` gives the controls. `onEdit({step})` hears every change; a step is one that
   *  Back should undo by itself. */
  constructor(node, layout, onEdit) {
    Object.assign(this, { node, layout, onEdit });
  }

  open(draft) {
    if (draft !== this.draft) this.#removed.clear();
    this.draft = draft;
    redraw(this.node, this.layout(this));
  }

  at(path) {
    return valueAt(this.draft, path);
  }

  /** What is at `path`, or else what was last removed from there. */
  recall(path) {
    return this.at(path) ?? this.#removed.get(idOf(path));
  }

  /** Part of a change that `change` completes. */
  set(path, value) {
    if (value === undefined) this.#removed.set(idOf(path), this.recall(path));
    setAt(this.draft, path, value);
  }

  /** Set a typed field without disturbing the rest of the form. */
  write(path, text) {
    setAt(this.draft, path, text);
    document.getElementById(idOf(path)).value = text;
  }

  /** A change that alters the form itself. The focus goes to the control at `focus`, if given. */
  change(path, value, focus) {
    this.set(path, value);
    this.open(this.draft);
    if (focus) document.getElementById(idOf(focus))?.focus();
    this.onEdit({ step: true });
  }

  /** Take an item out of a list, and the list with its last item. */
  remove(path, place, focus) {
    const others = this.at(path).toSpliced(place, 1);
    this.change(path, others.length ? others : undefined, focus);
  }

  /** Explain each fault beside the nearest field that the form has. Returns those fields.
   *  `slips` are legal, so their fields are not marked. */
  showFaults(faults = [], { slips = false } = {}) {
    for (const note of this.node.querySelectorAll(".fault:not(:empty)")) {
      explain(note, document.getElementById(note.dataset.of));
    }
    return faults.map(({ field: path, problem }) => {
      const notes = path.map((_, n) => document.getElementById(`${idOf(path.slice(0, n + 1))}:fault`));
      const depth = notes.findLastIndex(Boolean);
      if (depth < 0) return null;
      const [note, field] = [notes[depth], document.getElementById(notes[depth].dataset.of)];
      const within = path.slice(depth + 1).map((step) => (typeof step === "number" ? step + 1 : step.replaceAll("_", " ")));
      note.classList.toggle("slip", slips);
      explain(note, slips ? null : field, `${note.textContent} ${capital([...within, problem].join(": "))}`.trim());
      return field ?? note;
    });
  }

  /** Figures beside the pays and side bets, as [path, text, alarming]. Others are cleared. */
  annotate(notes = []) {
    const byPath = new Map(notes.map(([path, ...note]) => [idOf(path), note]));
    for (const cell of this.node.querySelectorAll(".cost")) {
      const [text = "", alarming = false] = byPath.get(cell.dataset.of) ?? [];
      cell.textContent = text;
      cell.classList.toggle("adverse", alarming);
    }
  }

  note(path) {
    return h("span.cost", { "data-of": idOf(path) });
  }

  fault(path) {
    return h("p.fault", { id: `${idOf(path)}:fault`, "data-of": idOf(path), tabindex: -1 });
  }

  input(path, { tag = "input", faultAt = path, ...attributes } = {}) {
    const input = h(tag, {
      id: idOf(path), autocomplete: "off", spellcheck: "false", "aria-describedby": `${idOf(faultAt)}:fault`, ...attributes,
    });
    let step = true; // one visit to a field is one step back
    input.value = this.at(path) ?? "";
    input.onblur = () => (step = true);
    input.oninput = () => {
      setAt(this.draft, path, input.value);
      this.onEdit({ step });
      step = false;
    };
    return input;
  }

  /** `choices` are [value, text]. A value that they lack is listed too. */
  select(path, choices, { value = this.at(path), choose = (word) => this.change(path, word || undefined), ...attributes } = {}) {
    const chosen = String(value ?? "");
    const listed = choices.some(([known]) => known === chosen) ? choices : [[chosen, chosen || "Choose…"], ...choices];
    const onchange = ({ target }) => choose(target.value);
    return h("select", { id: idOf(path), "aria-describedby": `${idOf(path)}:fault`, onchange, ...attributes }, options(listed, chosen));
  }

  button(text, path, onclick, label) {
    return h("button.quiet", { type: "button", id: idOf(path), onclick, "aria-label": label }, text);
  }

  field({ label, help }, path, control) {
    return [h("label.field", { title: help }, h("span", label), control), this.fault(path)];
  }
}
