// The Review tab: a player's result, a table's result, and a progressive's reserve.

import { Blocks } from "../blocks.js";
import { strategyOf } from "../draft.js";
import { duration } from "../format.js";
import { Card, Controls, Select, Setting } from "../parts.js";
import { html, useState } from "../preact.js";
import { Progress, useAnswer, useTask } from "../work.js";

const KINDS = [["player", "A player's result"], ["table", "A table's result"], ["reserve", "A progressive's reserve"]];
// Each field is [its name in the request, its label, what a blank one means].
const PLAYED = [["ante", "Average ante"], ["rounds", "Rounds"], ["hours", "Or hours"], ["rounds_per_hour", "Rounds an hour", "40"]];
const FIELDS = {
  player: [...PLAYED, ["won", "The player won", "Not stated"], ["confidence", "Confidence", "95%"]],
  table: [...PLAYED, ["seats", "Average seats"], ["drop", "Drop", "Not stated"], ["win", "The house won", "Not stated"], ["confidence", "Confidence", "95%"]],
  reserve: [["bets", "Bets", "1,000,000"], ["seats", "Seats", "7"], ["confidence", "Confidence", "99%"]],
};
const HINTS = {
  player: "How often a fair game gives such a result. Type a loss with a minus",
  table: "The hold to expect, and how unusual the actual one is. Type a loss with a minus",
  reserve: "For the progressive, or for the one side bet that is given a stake",
};
const OWN = "own";

/** Those of `names` that have something typed under `prefix`. */
function filled(typed, names, prefix = "") {
  return Object.fromEntries(names.map((name) => [name, typed[prefix + name]?.trim()]).filter(([, text]) => text));
}

export function Review({ design, game, shown, exact, open }) {
  const [kind, setKind] = useState("player");
  const [forms, setForms] = useState({}); // what was typed, by form
  const known = useAnswer(open && exact && { game }, ({ ask }) => ask("strategies"));

  // A player and a table share their fields. A reserve's seats, stakes and confidence mean other things.
  const form = kind === "reserve" ? kind : "played";
  const typed = forms[form] ?? {};
  const sideBets = shown?.analysis?.side_bets ?? [];
  const stakes = filled(typed, sideBets.map(({ name }) => name), "stake:");
  const meters = sideBets.filter(({ name }) => name in stakes).flatMap((bet) => bet.meters.map(({ name }) => name));
  const plays = [...(known.value?.strategies ?? []), ...(design.strategy ? [{ id: OWN, strategy: strategyOf(design.strategy) }] : [])];
  const play = plays.find(({ id }) => id === typed.play);
  const request = {
    ...filled(typed, FIELDS[kind].map(([name]) => name)),
    ...(kind === "reserve" ? { side_bet: stakes } : { side_bets: stakes, meters: filled(typed, meters, "meter:"), strategy: play?.strategy }),
  };
  const review = useTask({ game, kind, request });

  return () => {
    const set = (name) => (text) => setForms({ ...forms, [form]: { ...typed, [name]: text } });
    const field = ([name, label, placeholder]) => html`<${Setting} key=${name} id="review-${name}" name=${name} label=${label}
      placeholder=${placeholder} value=${typed[name] ?? ""} set=${set(name)} />`;
    const start = (more) => review.start(({ job }) => job(`review/${kind}?typing`, { ...request, ...more }));
    const playNames = plays.map(({ id, strategy }) => [id, id === OWN ? `${strategy.name} (the Strategy tab's)` : strategy.name]);
    const unsolved = review.value?.seen_cards?.filter((card) => card.seconds_to_solve) ?? [];
    return html`
      <${Card} title="Review" hint=${HINTS[kind]}
        tools=${html`<${Select} id="review-kind" aria-label="What to review" choices=${KINDS} value=${kind} choose=${setKind} />`}>
        <${Controls} onSubmit=${() => start()}>
          ${FIELDS[kind].map(field)}
          ${sideBets.map(({ name }) => field([`stake:${name}`, `Stake on ${name}`, kind === "reserve" ? "" : "None"]))}
          ${kind !== "reserve" && meters.map((name) => field([`meter:${name}`, `${name} meter`, "Its mean"]))}
          ${kind !== "reserve" && html`<label class="stack">Strategy
            <${Select} id="review-play" choices=${[["", "Best play"], ...playNames]} value=${play?.id} choose=${set("play")} />
          </label>`}
          <button id="review-start" class="primary" disabled=${!exact}>Review</button>
        <//>
        <${Progress} id="review-progress" task=${review} label="Reviewing" />
      <//>
      <div id="review-found" aria-live="polite">${review.value && html`<section class="card">
        <${Blocks} blocks=${review.value.display.slice(0, -1)} />
        <div class="task">${unsolved.map(({ sees, name, seconds_to_solve }) => html`<button type="button" id="review-sees-${sees}"
          onClick=${() => start({ sees: [sees] })}>Solve for ${name.toLowerCase()} (about ${duration(seconds_to_solve)})</button>`)}</div>
      </section>
      <section class="card"><${Blocks} blocks=${review.value.display.slice(-1)} /></section>`}</div>`;
  };
}
