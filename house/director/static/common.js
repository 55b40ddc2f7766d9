// What the console and the projector share.

import { html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "/web/vendor/preact.js";

export const number = (value) => value.toLocaleString("en-US");

function countdown(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const two = (part) => String(part % 60).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  return `${minutes >= 60 ? `${Math.floor(minutes / 60)}:${two(minutes)}` : minutes}:${two(whole)}`;
}

/**
 * Keeps a page in step with the server, by calling `ask(revision)` each second.
 * `accept` takes an answer that came another way, as an action's does.
 */
export function useFeed(ask) {
  const [heard, setHeard] = useState({});
  const [failure, setFailure] = useState(null);
  const latest = useRef({ revision: "", answers: 0 }).current;

  const accept = useMemo(
    () =>
      ({ revision, clock, state }) => {
        latest.revision = revision;
        latest.answers += 1;
        setHeard((before) => ({ state: state ?? before.state, clock, heardAt: performance.now() }));
      },
    [],
  );

  useLayoutEffect(() => {
    async function poll() {
      const before = latest.answers;
      try {
        const answer = await ask(latest.revision);
        setFailure(null);
        if (before === latest.answers) accept(answer); // else an action has brought later news
      } catch (error) {
        latest.revision = ""; // it may come back as another event
        setFailure(error);
      }
      setTimeout(poll, 1000);
    }
    poll();
  }, []);

  return { ...heard, failure, accept };
}

function stage({ phase, final_table: finalTable }, clock) {
  if (phase !== "playing") return { registration: "Registration", seated: "Seats drawn", finished: "Finished" }[phase];
  if (clock.paused) return clock.on_break ? "Paused · break" : `Paused · level ${clock.level}`;
  if (clock.on_break) return "Break";
  return finalTable ? `Final table · level ${clock.level}` : `Level ${clock.level}`;
}

/** The clock's figures, ticking between the server's answers. It also colours the page. */
export function useClock({ state, clock, heardAt }) {
  const [, tick] = useState();
  useEffect(() => {
    const timer = setInterval(() => tick(performance.now()), 200);
    return () => clearInterval(timer);
  }, []);

  const gone = clock.running ? (performance.now() - heardAt) / 1000 : 0;
  const secondsLeft = Math.max(0, clock.seconds_left - gone);
  useLayoutEffect(() => {
    const marks = document.body.classList;
    marks.toggle("paused", clock.paused);
    marks.toggle("break", clock.on_break && state.phase === "playing");
    marks.toggle("last-minute", clock.running && secondsLeft <= 60);
  });

  const noBreak = clock.seconds_to_break === null || state.phase === "finished";
  return {
    secondsLeft,
    stage: stage(state, clock),
    timeLeft: countdown(secondsLeft),
    blindsLabel: clock.on_break ? "Next blinds" : "Blinds",
    blinds: clock.on_break ? clock.next_blinds : clock.blinds,
    nextBreak: noBreak ? "—" : countdown(clock.seconds_to_break - gone),
    players: `${number(state.players_left)} / ${number(state.entries)}`,
    progress: html`<div class="progress"><div id="progress" style=${{ width: `${100 - (100 * secondsLeft) / clock.seconds}%` }} /></div>`,
  };
}

export const Figure = ({ id, label, children }) => html`<div><dt>${label}</dt><dd id=${id}>${children}</dd></div>`;
