// The top of the page: the toolbar, the house edge, and how far it can be trusted.

import { Refusal, consent, download, fromElsewhere, upload } from "./api.js";
import { NEW_GAME } from "./editor/starters.js";
import { capital, percent } from "./format.js";
import { Action, FileButton, Tiles } from "./parts.js";
import { html, useEffect, useRef, useState } from "./preact.js";
import { presetOf, presets } from "./presets.js";
import { link, notify, openGame } from "./store.js";

const BADGES = { checking: "Updating", exact: "Exact", bound: "Upper bound", unsolved: "Not solved yet", invalid: "Not current" };
const TILES = ["element_of_risk", "rtp_per_ante", "standard_deviation", "largest_payout"];
const COPIED_MS = 1500;

function explain(error) {
  if (!(error instanceof Refusal)) throw error;
  notify(error.message);
}

function CopyLink() {
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link());
      setCopied(true);
      setTimeout(setCopied, COPIED_MS, false);
    } catch {
      notify("The browser would not copy it. The address bar holds the same link.");
    }
  };
  return html`<button type="button" id="share" onClick=${copy}>${copied ? "Copied" : "Copy link"}</button>`;
}

export function Toolbar({ game }) {
  const open = async (file) => openGame((await upload("import/game", file)).game);
  const save = () => download("export/game", { game }).catch((error) => {
    if (error.field) notify("The design has a mistake, so it cannot be saved as a game file. Copy link keeps it as it is.");
    else explain(error);
  });
  return html`<div class="toolbar">
    <img src="static/mark.svg" alt="" width="30" height="30" />
    <h1 id="title">${game.name || "Untitled game"}</h1>
    <select id="preset" aria-label="Start from a preset" value=${presetOf(game) ?? ""}
      onChange=${({ target }) => openGame(presets.find(({ id }) => id === target.value)?.game ?? NEW_GAME)}>
      <option value="" disabled>Presets…</option>
      <option value="new">A new game, from nothing</option>
      ${presets.map(({ id, name }) => html`<option value=${id}>${name}</option>`)}
    </select>
    <${FileButton} id="open" label="Open a game file" use=${(file) => open(file).catch(explain)}>Open…<//>
    <button type="button" id="save" onClick=${save}>Save TOML</button>
    <${CopyLink} />
  </div>`;
}

function StatusNote({ pricing: { error, again, last }, reveal }) {
  if (error) return html`${capital(error.message)} <${Action} onClick=${again}>Try again<//>`;
  if (!last?.faults) return last?.display.verdict;
  const count = new Set(last.faults.map(({ field }) => String(field))).size;
  return html`${count > 1 ? `${count} values need` : "A value needs"} mending. <${Action} onClick=${reveal}>Show me<//>`;
}

/** `shown` is the newest answer, which may be for an earlier design. */
export function Headline({ status, pricing, shown, reveal }) {
  const { progress } = pricing;
  const figures = shown?.display.figures;
  const tiles = useRef([]); // their labels stay while a game is unsolved, so that the page does not jump
  if (figures) tiles.current = TILES.map((key) => figures.find((figure) => figure.key === key));
  else tiles.current = tiles.current.map((tile) => ({ ...tile, value: "—" }));
  return html`<div id="headline" class=${shown?.analysis?.favours_player ? "adverse" : null}>
    <div class="edge">
      <p><span class="label">House edge</span> <span id="badge" class=${status}>${BADGES[status]}</span>
        ${progress && html`<span id="progress"><progress aria-label="Solving" value=${progress.progress} />
          <span>${progress.state === "queued" ? "Waiting" : `Solving ${percent(progress.progress, 0)}`}</span></span>`}
      </p>
      <p id="edge" class="live">${shown?.display.edge ?? "—"}</p>
      <p id="status-note" role="status"><${StatusNote} pricing=${pricing} reveal=${reveal} /></p>
    </div>
    <${Tiles} id="tiles" class="live" figures=${tiles.current} />
  </div>`;
}

export function Notice({ notice }) {
  const [held, setHeld] = useState(fromElsewhere);
  useEffect(() => void consent.then(() => setHeld(false)), []);
  const words = [notice, held && "Another site opened this design, so nothing is solved until you say so."].filter(Boolean);
  if (words.length === 0) return null;
  return html`<p id="notice" role="alert"><span>${words.join(" ")}</span><${Action} onClick=${() => notify(undefined)}>${held ? "Solve it" : "Dismiss"}<//></p>`;
}
