// Work on the server, keyed by its inputs. A result, a fault or a progress bar is shown only while
// the inputs that made it stand, so none can outlive its cause. New inputs cancel the old work.

import { Refusal, ask, onceSolved, pause, runJob } from "./api.js";
import { capital, percent } from "./format.js";
import { Action } from "./parts.js";
import { html, useLayoutEffect, useRef, useState } from "./preact.js";

/** Work that a person starts, by `start(work)`. `work` gives the value, and is passed:
 *
 *    ask(path, body)   a request, and
 *    job(path, body)   a job followed to its result; both carry `inputs.game`
 *    show(value)       to give a value before the last
 *    pause(ms), signal
 *
 *  The task has `value`, `error`, `running`, `progress` and `stopped` ("by hand" or "by an edit").
 *  `last` is the newest value whatever its inputs, for showing dimmed. */
export function useTask(inputs) {
  const key = JSON.stringify(inputs);
  const [run, setRun] = useState({});
  const active = useRef(null);

  function stop(how) {
    if (!active.current) return;
    active.current.abort();
    active.current = null;
    setRun((old) => (old.key === key ? { ...old, running: false, progress: null, stopped: how } : { key, last: old.last, stopped: how }));
  }

  async function start(work) {
    active.current?.abort();
    const { signal } = (active.current = new AbortController());
    const note = (news) => signal.aborted || setRun((old) => ({ ...old, ...news }));
    const show = (value) => note({ value, last: value, progress: null });
    const onProgress = (progress) => note({ progress });
    const game = inputs?.game;
    const tools = {
      ask: (path, body) => onceSolved(game, signal, onProgress, () => ask(path, { game, ...body }, signal)),
      job: (path, body) => onceSolved(game, signal, onProgress, () => runJob(path, { game, ...body }, signal, onProgress)),
      pause: (ms) => pause(ms, signal),
      show,
      signal,
    };
    setRun(({ last }) => ({ key, last, work, running: true }));
    try {
      show(await work(tools));
    } catch (error) {
      if (!signal.aborted && !(error instanceof Refusal)) throw error;
      note({ error });
    } finally {
      note({ running: false, progress: null });
      if (!signal.aborted) active.current = null;
    }
  }

  useLayoutEffect(() => stop("by an edit"), [key]);
  useLayoutEffect(() => () => active.current?.abort(), []);
  const current = run.key === key ? run : { last: run.last };
  return { ...current, start, stop: () => stop("by hand"), again: () => start(current.work) };
}

/** Work that starts by itself whenever its inputs change. With null for inputs, there is none. */
export function useAnswer(inputs, work) {
  const task = useTask(inputs);
  useLayoutEffect(() => void (inputs && task.start(work)), [JSON.stringify(inputs)]);
  return { ...task, stopped: task.stopped === "by hand" ? task.stopped : undefined };
}

/** A task's progress bar and Stop button, or why it has no value. A fault in one of the `fields` of
 *  its request is left for the form to explain. */
export function Progress({ id, task, label, fields = [] }) {
  const { progress, error, stopped } = task;
  let content = null;
  if (progress) {
    const words = progress.state === "queued" ? "Waiting for the solver" : `${label}: ${percent(progress.progress, 0)}`;
    content = html`<progress aria-label=${label} value=${progress.progress} /><span class="hint">${words}</span>
      <button type="button" id=${`${id}.stop`} onClick=${task.stop}>Stop</button>`;
  } else if (error && !fields.includes(error.field?.[0])) {
    const passing = !error.field && error.status !== 400;
    content = html`<p class="fault" role="alert">${capital(error.problem ?? error.message)} ${passing && html`<${Action} onClick=${task.again}>Try again<//>`}</p>`;
  } else if (stopped === "by hand") {
    content = html`<p class="hint" role="status">Stopped. <${Action} onClick=${task.again}>Start again<//></p>`;
  } else if (stopped) {
    content = html`<p class="hint" role="status">An edit stopped this, since its result would have been out of date.</p>`;
  }
  return html`<div id=${id} class="task">${content}</div>`;
}
