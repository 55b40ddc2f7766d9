// The Protection tab: what seen and shared cards are worth to a player, and how to deal against it.

import { Blocks } from "../blocks.js";
import { capital, duration } from "../format.js";
import { Card, Check } from "../parts.js";
import { html, useState } from "../preact.js";
import { Progress, useAnswer, useTask } from "../work.js";

const SHARING = { sees: "sharing", name: "Players share their cards", usual: true };

export function Protection({ game, exact, open }) {
  const [picked, setPicked] = useState({}); // what was ticked or unticked by hand
  const wanted = ({ sees, usual }) => picked[sees] ?? usual;

  // It says how long the study would take, or has the study if all of it is already known.
  const plan = useAnswer(open && exact && { game, picked }, async ({ ask, job, show }) => {
    const { leaks } = await ask("protection/leaks");
    const request = { leaks: leaks.filter(wanted).map(({ sees }) => sees), seats: wanted(SHARING) ? undefined : [] };
    show({ leaks, request });
    const { seconds } = await ask("protection/estimate", request);
    return { leaks, request, seconds, found: seconds === 0 ? await job("protection", request) : undefined };
  });
  const study = useTask({ game, picked });

  return () => {
    const found = study.value ?? plan.value?.found;
    const seconds = plan.value?.seconds;
    const box = (leak) => html`<${Check} key=${leak.sees} id="leak-${leak.sees}" checked=${wanted(leak)}
      set=${(checked) => setPicked({ ...picked, [leak.sees]: checked })}>${capital(leak.name)}<//>`;
    const start = () => study.start(({ job }) => job("protection", plan.value.request));
    return html`
      <${Card} title="How the game can be beaten" hint="By a player who learns more cards, and plays best">
        <fieldset><legend>What the player learns</legend>
          <div id="leaks" class="chips">${plan.last && [...plan.last.leaks, SHARING].map(box)}</div>
        </fieldset>
        <div class="task">
          <button type="button" id="protection-start" class="primary" disabled=${!plan.value} onClick=${start}>Study these leaks</button>
          <span id="protection-time" class="hint" role="status">
            ${!found && seconds > 0 && `This takes about ${duration(seconds)} here. A stopped study goes on from where it was.`}
          </span>
        </div>
        <${Progress} id="protection-plan" task=${plan} label="Solving" />
        <${Progress} id="protection-progress" task=${study} label="Studying" />
      <//>
      <div id="protection-found" aria-live="polite">
        ${found?.display.map((block) => html`<section class="card"><${Blocks} blocks=${[block]} /></section>`)}
      </div>`;
  };
}
