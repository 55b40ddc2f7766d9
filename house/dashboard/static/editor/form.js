// Controls bound to a draft. A control's id is its path in the draft, which is also how the API
// names a field at fault.

import { idOf, valueAt, withValue } from "../draft.js";
import { focusOn } from "../focus.js";
import { capital } from "../format.js";
import { Check, Select } from "../parts.js";
import { html } from "../preact.js";

/** Made afresh each time that the page is drawn. */
export class Form {
  #places = new Set(); // the ids beside which a fault can be explained

  /** `save(draft, how)` takes each edit, with `how` as the store's `change` has it. `faults` are
   *  {field, problem}, and a `slip` among them is legal. `notes` are [path, text, alarming]. */
  constructor({ draft, save, faults = [], notes = [], removed = {} }) {
    Object.assign(this, { draft, save, faults, removed });
    this.notes = new Map(notes.map(([path, ...note]) => [idOf(path), note]));
  }

  at(path) {
    return valueAt(this.draft, path);
  }

  /** What is at `path`, or else what was last removed from there. */
  recall(path) {
    return this.at(path) ?? this.removed[idOf(path)];
  }

  /** One step of the history, made of [path, value] pairs. `undefined` removes a key. */
  changeAll(edits, focus) {
    const draft = edits.reduce((whole, [path, value]) => withValue(whole, path, value), this.draft);
    const gone = edits.filter(([, value]) => value === undefined).map(([path]) => [idOf(path), this.recall(path)]);
    this.save(draft, { removed: Object.fromEntries(gone) });
    if (focus) focusOn(idOf(focus));
  }

  change(path, value, focus) {
    this.changeAll([[path, value]], focus);
  }

  /** An edit by typing in the control at `field`. */
  type(path, value, field = path) {
    this.save(withValue(this.draft, path, value), { field: idOf(field) });
  }

  /** Take an item out of a list, and the list with its last item. */
  remove(path, place, focus) {
    const others = this.at(path).toSpliced(place, 1);
    this.change(path, others.length ? others : undefined, focus);
  }

  /** The faults for which `path` is the nearest place. Only components may ask, since they are
   *  drawn after the whole form has been laid out, and all its places are then known. */
  faultsAt(path) {
    const nearest = (field) => field.findLastIndex((_, n) => this.#places.has(idOf(field.slice(0, n + 1)))) + 1;
    return this.faults.filter(({ field }) => idOf(field.slice(0, nearest(field))) === idOf(path));
  }

  fault(path) {
    this.#places.add(idOf(path));
    return html`<${Fault} form=${this} path=${path} />`;
  }

  /** A figure beside a pay or a rule. */
  note(path) {
    const [text, alarming] = this.notes.get(idOf(path)) ?? [];
    return html`<span class=${alarming ? "cost adverse" : "cost"} data-of=${idOf(path)}>${text}</span>`;
  }

  input(path, { as = "input", faultAt = path, ...attributes } = {}) {
    return html`<${Control} as=${as} form=${this} faultAt=${faultAt} id=${idOf(path)} autocomplete="off" spellcheck=${false}
      value=${String(this.at(path) ?? "")} onInput=${({ target }) => this.type(path, target.value)} ...${attributes} />`;
  }

  select(path, choices, { as = Select, ...attributes } = {}) {
    return html`<${Control} as=${as} form=${this} faultAt=${path} id=${idOf(path)} choices=${choices}
      value=${this.at(path)} choose=${(word) => this.change(path, word || undefined)} ...${attributes} />`;
  }

  check({ label, help, default: fallback }, path) {
    return html`<${Check} id=${idOf(path)} title=${help} checked=${Boolean(this.at(path) ?? fallback)}
      set=${(checked) => this.change(path, checked)}>${label}<//>${this.fault(path)}`;
  }

  button(text, path, onClick, label) {
    return html`<button type="button" class="quiet" key=${path.at(-1)} id=${idOf(path)} aria-label=${label} onClick=${onClick}>${text}</button>`;
  }

  field({ label, help }, path, control) {
    return html`<label class="field" title=${help}><span>${label}</span>${control}</label>${this.fault(path)}`;
  }
}

function Control({ as, form, faultAt, ...attributes }) {
  const invalid = form.faultsAt(faultAt).some(({ slip }) => !slip);
  return html`<${as} aria-invalid=${invalid} aria-describedby="${idOf(faultAt)}:fault" ...${attributes} />`;
}

function Fault({ form, path }) {
  const faults = form.faultsAt(path);
  const word = (step) => (typeof step === "number" ? step + 1 : step.replaceAll("_", " "));
  const sentence = ({ field, problem }) => capital([...field.slice(path.length).map(word), problem].join(": "));
  const sentences = [...new Set(faults.map(sentence))];
  return html`<p id="${idOf(path)}:fault" class=${faults.some(({ slip }) => slip) ? "fault slip" : "fault"} tabindex="-1">
    ${sentences.map((text) => html`<span>${text} </span>`)}
  </p>`;
}
