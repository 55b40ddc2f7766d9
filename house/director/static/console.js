// The director's page.

import { html, render, useEffect, useLayoutEffect, useMemo, useState } from "/web/vendor/preact.js";
import { Figure, number, useClock, useFeed } from "./common.js";
import { ActionButton, Button, Desk, DialogButton, summary } from "./controls.js";
import * as dialogs from "./dialogs.js";
import { Log, Money, Players, Results, Tables } from "./panels.js";
import { call, newRequestId } from "./server.js";
import { Moves, Tasks } from "./tasks.js";

// Made once, so that they are drawn again only when the event changes, and not with the clock.
const TABS = { Players: html`<${Players} />`, Tables: html`<${Tables} />`, Results: html`<${Results} />`, Money: html`<${Money} />` };
const TASKS = html`<${Tasks} />`;
const LOG = html`<${Log} />`;

const Links = () => html`<nav>
  <a href="/projector" target="_blank">Projector</a>
  <a href="/rules" target="_blank">Rule sheet</a>
  <a href="/seating" target="_blank">Seating list</a>
</nav>`;

function ClockButtons({ state, clock, secondsLeft }) {
  switch (state.phase) {
    case "registration":
      return html`<${ActionButton} label="Draw seats" action="draw_seats" class="gold" />`;
    case "seated":
      return html`${state.players.some((player) => player.may_not_have_paid)
          ? html`<${DialogButton} opens=${dialogs.StartDespiteAbsent} class="gold">Start play<//>`
          : html`<${ActionButton} label="Start play" action="start" class="gold" />`}
        <${DialogButton} opens=${dialogs.DrawAgain}>Draw again…<//>`;
    case "playing":
      return html`<${ActionButton} label=${clock.paused ? "Resume" : "Pause"} action="set_paused" fields=${{ paused: !clock.paused }} class=${clock.paused ? "gold" : ""} />
        <${DialogButton} opens=${dialogs.SetClock} about=${{ clock, secondsLeft }}>Set…<//>`;
    default:
      return null;
  }
}

function Header({ feed }) {
  const { state, clock } = feed;
  const shown = useClock(feed);
  return html`<header>
    <div class="top">
      <img src="/static/chip.svg" alt="" width="26" height="26" />
      <h1>${state.name}</h1>
      <span class="game">${state.game}</span>
      <${Links} />
    </div>
    <div class="band">
      <div class="time"><span id="stage" class="label">${shown.stage}</span><strong id="time-left" role="timer">${shown.timeLeft}</strong></div>
      <div id="clock-buttons"><${ClockButtons} state=${state} clock=${clock} secondsLeft=${shown.secondsLeft} /></div>
      <dl>
        <${Figure} id="blinds" label=${shown.blindsLabel}>${shown.blinds}<//>
        <${Figure} id="next-break" label="Next break">${shown.nextBreak}<//>
        <${Figure} id="players-left" label="Players">${shown.players}<//>
        <${Figure} id="average" label="Average stack">${number(state.average_stack)}<//>
        <${Figure} id="chips" label="Chips in play">${number(state.chips_in_play)}<//>
      </dl>
    </div>
    ${shown.progress}
  </header>`;
}

function Tabs({ rebuys }) {
  const [shown, setShown] = useState("Players");
  const [searches, setSearches] = useState(0);
  useLayoutEffect(() => {
    function onKey(event) {
      if (event.key !== "/" || event.target.closest("input, dialog")) return;
      event.preventDefault();
      setShown("Players");
      setSearches((count) => count + 1);
    }
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
  useLayoutEffect(() => {
    if (searches) document.getElementById("search").select();
  }, [searches]);
  const names = Object.keys(TABS);
  return html`<section class="card">
    <div class="tabs">
      <div role="tablist">
        ${names.map((name) => html`<${Button} role="tab" aria-selected=${name === shown} onClick=${() => setShown(name)}>${name}<//>`)}
      </div>
      <span id="rebuy-line">${rebuys}</span>
    </div>
    ${names.map((name) => html`<div role="tabpanel" hidden=${name !== shown}>${TABS[name]}</div>`)}
  </section>`;
}

function Console() {
  const feed = useFeed(async (revision) => (await call(`/api/state?revision=${revision}`)).json());
  const { state, clock, failure } = feed;
  const [dialog, setDialog] = useState(null);
  const [message, setMessage] = useState(null);
  useEffect(() => {
    const timer = setTimeout(() => setMessage(null), message?.failed ? 9000 : 3500);
    return () => clearTimeout(timer);
  }, [message]);

  const desk = useMemo(
    () => ({
      state,
      open: (Dialog, props) => setDialog(Dialog ? html`<${Dialog} key=${newRequestId()} ...${props} />` : null),
      toast: (text, failed) => setMessage({ text, failed }),
      async send(path, json) {
        const answer = await (await call(path, { json })).json();
        feed.accept(answer);
        setMessage({ text: summary(answer.state.log[0].lines) });
      },
    }),
    [state],
  );

  if (failure?.status === 403) {
    return html`<section id="locked">
      <h1>${document.title}</h1>
      <p>This page is the director's. Open it by the full address that was printed when the program started.</p>
      <${Links} />
    </section>`;
  }
  return html`<p id="offline" role="alert" hidden=${!failure}>No connection to the program. Nothing is lost: start it again with the same command.</p>
    ${state &&
    html`<${Desk.Provider} value=${desk}>
      <div id="console">
        <${Header} feed=${feed} />
        <main>
          <div class="work">${TASKS}<${Moves} moves=${clock.moves} /><${Tabs} rebuys=${clock.rebuys} /></div>
          ${LOG}
        </main>
      </div>
      ${dialog}
    <//>`}
    <p id="toast" role="status" class=${message?.failed ? "failed" : ""} hidden=${!message}>${message?.text}</p>`;
}

render(html`<${Console} />`, document.body);
