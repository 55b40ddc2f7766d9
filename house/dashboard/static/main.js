// The page, drawn from the store's state. Every edit overtakes the last: the design is priced at
// once, and then solved exactly.

import { gameOf } from "./draft.js";
import { Editor, revealMistake } from "./editor/editor.js";
import { focusOn } from "./focus.js";
import { Headline, Notice, Toolbar } from "./header.js";
import { Adviser } from "./panels/adviser.js";
import { Compare } from "./panels/compare.js";
import { Overview, Returns } from "./panels/overview.js";
import { Protection } from "./panels/protection.js";
import { Report } from "./panels/report.js";
import { Review } from "./panels/review.js";
import { Risk } from "./panels/risk.js";
import { Search } from "./panels/search.js";
import { Strategy } from "./panels/strategy.js";
import { Tune } from "./panels/tune.js";
import { Wagers } from "./panels/wagers.js";
import { Warnings } from "./parts.js";
import { html, render, useEffect, useLayoutEffect, useMemo, useRef, useState } from "./preact.js";
import { openTab, useStore } from "./store.js";
import { useAnswer } from "./work.js";

const TYPING_MS = 300; // a pause this long starts the solve
const FLICKER_MS = 100; // most answers come sooner, and then nothing needs dimming
const NARROW = matchMedia("(max-width: 1099px)"); // as in page.css; the editor is then a tab

const DESIGN_TAB = { id: "editor", name: "Design" };
// A tab that is `priced` has nothing to show until the game is solved.
const TABS = [
  { id: "overview", name: "Overview", content: Overview, priced: true },
  { id: "tables", name: "Returns", content: Returns, priced: true },
  { id: "wagers", name: "Wagers", content: Wagers, priced: true },
  { id: "risk", name: "Risk", content: Risk, priced: true },
  { id: "tune", name: "Tune", content: Tune },
  { id: "search", name: "Search", content: Search },
  { id: "strategy", name: "Strategy", content: Strategy, priced: true },
  { id: "protection", name: "Protection", content: Protection, priced: true },
  { id: "review", name: "Review", content: Review, priced: true },
  { id: "adviser", name: "Adviser", content: Adviser },
  { id: "compare", name: "Compare", content: Compare },
  { id: "report", name: "Report", content: Report },
];
const NARROW_TABS = [DESIGN_TAB, ...TABS];

/** Gives the API's price, or {status: "invalid", faults}. */
async function price({ ask, job, pause, show }) {
  let answer;
  try {
    answer = await ask("price?typing");
  } catch (error) {
    if (error.field?.[0] !== "game") throw error;
    return { status: "invalid", faults: error.faults.map(({ field, problem }) => ({ field: field.slice(1), problem })) };
  }
  if (answer.status === "exact") return answer;
  show(answer);
  await pause(TYPING_MS);
  return job("solve");
}

function useNarrow() {
  const [narrow, setNarrow] = useState(NARROW.matches);
  useEffect(() => void (NARROW.onchange = () => setNarrow(NARROW.matches)), []);
  return narrow;
}

function TabStrip({ tabs, chosen }) {
  const onKeyDown = (event) => {
    const place = tabs.indexOf(chosen);
    const to = { ArrowLeft: place - 1, ArrowRight: (place + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    openTab(tabs.at(to).id);
    focusOn(`tab-${tabs.at(to).id}`);
  };
  return html`<div role="tablist" aria-label="Results" onKeyDown=${onKeyDown}>
    ${tabs.map(({ id, name }) => html`<button type="button" role="tab" key=${id} id="tab-${id}" aria-controls=${id}
      aria-selected=${id === chosen.id} tabindex=${id === chosen.id ? 0 : -1} onClick=${() => openTab(id)}>${name}</button>`)}
  </div>`;
}

/** A tab's `content` is called even while the tab is closed, so that its choices and the work that a
 *  person started there go on. It returns a function, which is called only to draw it. It is passed:
 *
 *    design, game   the store's design, and the game that its draft stands for
 *    answer         the price of that game, if it has come; `exact` if it is solved
 *    shown          the newest price of any game, to draw until then
 *    open           whether the tab is in view */
function Panel({ tab: { id, content, priced }, ...page }) {
  const draw = content(page);
  const ready = priced ? page.shown?.analysis : page.shown;
  const waiting = page.invalid ? "The figures appear when the design's mistakes are mended." : "The figures appear when the game is solved.";
  return html`<section id=${id} class=${page.open ? "panel open" : "panel"} role="tabpanel" aria-labelledby="tab-${id}" tabindex="0">
    ${page.open && (ready ? draw() : html`<p class="empty">${waiting}</p>`)}
  </section>`;
}

/** The newest price in `result`, which may be a refusal, or else the one before. */
function useNewestPrice(result) {
  const newest = useRef(null);
  if (result?.game) newest.current = result;
  return newest.current;
}

/** `result` is the price or the refusal of the design, if it has come. `last` is the newest of any design. */
function Workspace({ design, game, removed, tabs, chosen, result, last }) {
  const shown = useNewestPrice(last);
  const answer = result?.game ? result : null;
  const results = useRef();
  useLayoutEffect(() => {
    document.body.dataset.tab = chosen.id;
    results.current.scrollTo(0, 0);
  }, [chosen.id]);

  const designing = chosen === DESIGN_TAB;
  const warnings = html`<${Warnings} id="warnings" warnings=${last?.warnings ?? []} most=${designing ? 1 : 3} />`;
  const page = { design, game, answer, shown, exact: result?.status === "exact", invalid: result?.status === "invalid" };
  return html`<main>
    <section id="editor" class=${designing ? "panel open" : "panel"} aria-label="Design">
      ${designing && warnings}
      <${Editor} draft=${design.game} removed=${removed} answer=${answer} verdict=${last} />
    </section>
    <${TabStrip} tabs=${tabs} chosen=${chosen} />
    <div id="results" ref=${results}>
      ${!designing && warnings}
      ${TABS.map((one) => html`<${Panel} key=${one.id} tab=${one} open=${one === chosen} ...${page} />`)}
    </div>
  </main>`;
}

/** `value`, but only once the page has been painted with it, and `delay` has passed. */
function useLater(value, delay = 0) {
  const [later, setLater] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setLater(value), delay);
    return () => clearTimeout(timer);
  }, [value]);
  return later;
}

function Page() {
  const { design, tab, notice, removed } = useStore();
  const game = useMemo(() => gameOf(design.game), [design.game]);
  const pricing = useAnswer({ game }, price);
  const status = pricing.value?.status ?? (pricing.error ? "invalid" : "checking");
  const shown = useNewestPrice(pricing.last);
  const slow = useLater(status === "checking", FLICKER_MS);
  const stale = status === "invalid" || (status === "checking" && slow);

  const tabs = useNarrow() ? NARROW_TABS : TABS;
  const chosen = tabs.find(({ id }) => id === tab) ?? tabs[0];
  useEffect(() => void (document.title = `${game.name || "Untitled game"} · Double Hold'em designer`), [game.name]);
  const reveal = () => {
    if (tabs.includes(DESIGN_TAB)) openTab(DESIGN_TAB.id);
    requestAnimationFrame(revealMistake);
  };

  // The edge is painted first, and the rest of the page takes up the same price a frame later.
  const last = useLater(pricing.last);
  const result = pricing.value && last === pricing.value ? last : undefined;
  const parts = { design, game, removed, tabs, chosen, result, last };
  const workspace = useMemo(() => html`<${Workspace} ...${parts} />`, Object.values(parts));
  const toolbar = useMemo(() => html`<${Toolbar} game=${game} />`, [game]);
  return html`<div id="page" class=${stale ? `stale ${status}` : null}>
    <button type="button" id="skip" onClick=${() => focusOn(`tab-${chosen.id}`)}>Skip to the results</button>
    <header>
      ${toolbar}
      <${Headline} status=${status} pricing=${pricing} shown=${shown} reveal=${reveal} />
      <${Notice} notice=${notice} />
    </header>
    ${workspace}
  </div>`;
}

render(html`<${Page} />`, document.getElementById("root"));
