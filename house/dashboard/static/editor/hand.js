// Choosing a hand: one of the usual ones from a list, or any other by its name.

import { capital } from "../format.js";
import { spoken } from "../hands.js";
import { Select } from "../parts.js";
import { html, useState } from "../preact.js";
import { useTask } from "../work.js";

export const ANOTHER = ["another", "Other hand…"];

/** A box for a hand's name. Once the server has read it, `use` is given its key. */
export function HandName({ id, label, hands, use, text }) {
  const [typed, setTyped] = useState("");
  const reading = useTask({ typed, ranking: hands.ranking });
  const read = () => reading.start(async ({ signal }) => use(await hands.learn(typed, signal)));
  const { error } = reading;
  return html`<div class="hand-name">
    <div class="with-button">
      <input id="${id}.typed" value=${typed} aria-label="${label}: the hand's name" placeholder="Such as four aces, or ace-king high"
        autocomplete="off" aria-invalid=${Boolean(error)} aria-describedby="${id}.typed:fault"
        onInput=${({ target }) => setTyped(target.value)} onKeyDown=${({ key }) => key === "Enter" && read()} />
      <button type="button" class="quiet" id="${id}.typed.use" aria-label="${label}: use this hand" onClick=${read}>${text}</button>
    </div>
    <p id="${id}.typed:fault" class="fault" role="alert">${error && capital(error.problem ?? error.message)}</p>
  </div>`;
}

/** A list of `hands`, after the choices that come `first`. `wrap` lays it out, above the box for another. */
export function HandSelect({ hands, first, value, choose, title, wrap = (list) => list, ...attributes }) {
  const [namingOver, setNamingOver] = useState(null); // the value that another hand is to replace
  const naming = namingOver?.value === value && namingOver !== null;
  const listed = [...first, ...hands.choices];
  if (value && !listed.some(([one]) => one === value)) listed.push([value, capital(String(value))]);
  const pick = (word) => {
    setNamingOver(word === ANOTHER[0] ? { value } : null);
    if (word !== ANOTHER[0]) choose(word);
  };
  return html`${wrap(html`<${Select} ...${attributes} choices=${[...listed, ANOTHER]} value=${naming ? ANOTHER[0] : value} choose=${pick} />`)}
    ${naming && html`<${HandName} id=${attributes.id} label=${title} hands=${hands} text="Use" use=${(key) => pick(spoken(key))} />`}`;
}

/** A labelled field that holds a hand. */
export function handField(form, { label, help }, path, { title = label, ...attributes }) {
  const wrap = (list) => html`<label class="field" title=${help}><span>${label}</span>${list}</label>`;
  return html`${form.select(path, [], { as: HandSelect, title, wrap, ...attributes })}${form.fault(path)}`;
}
