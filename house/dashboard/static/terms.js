// The table's terms, which the Risk, Compare and Report tabs share: its ante, its pace and its limits.

import { Setting } from "./parts.js";
import { html } from "./preact.js";
import { change } from "./store.js";

const LABELS = {
  ante: "Ante",
  rounds_per_hour: "Rounds an hour",
  min_ante: "Smallest ante",
  max_ante: "Largest ante",
  max_side_bet: "Largest side bet",
  max_payout: "Maximum payout",
};

export const TERMS = Object.keys(LABELS);

const defaults = (terms) => ({ ante: terms.min_ante?.trim() || "10", rounds_per_hour: "40" });

/** The terms with these names, for a request. A blank one takes its default, or is left out. */
export function stated(terms, names = TERMS) {
  const values = names.map((name) => [name, terms[name]?.trim() || defaults(terms)[name]]);
  return Object.fromEntries(values.filter(([, value]) => value));
}

export function Term({ name, id = name, terms, error }) {
  const fallback = defaults(terms)[name];
  const set = (text) => change({ terms: { ...terms, [name]: text } }, { field: id });
  return html`<${Setting} id=${id} name=${name} label=${LABELS[name]} value=${terms[name] ?? fallback ?? ""} set=${set}
    placeholder=${fallback ?? "Not stated"} error=${error} />`;
}
