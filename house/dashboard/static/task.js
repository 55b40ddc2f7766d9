// Long work that a tab does on the server, with its progress bar, its Stop button and its faults.

import { Latest, onceSolved, runJob } from "./api.js";
import { action, h, put } from "./dom.js";
import { capital, percent } from "./format.js";

const tasks = [];

export class Task {
  #latest = new Latest();
  #again = null; // while it runs

  /** It is drawn in `node`. One that a person `started` goes on while another tab is shown. */
  constructor(node, label, { started = false } = {}) {
    Object.assign(this, { node, label, started });
    tasks.push(this);
  }

  /** `work(job, signal)`, where `job(path, body)` runs one of the API's jobs on `game`.
   *  `onFault` may explain a refusal itself, and then returns true. */
  run(game, work, onFault = () => false) {
    const again = (this.#again = () => this.run(game, work, onFault));
    const [bar, words] = [h("progress", { "aria-label": this.label }), h("span.hint")];
    const stop = h("button", { type: "button", onclick: () => this.stop("Stopped. ", action("Start again", again)) }, "Stop");
    const onProgress = ({ state, progress }) => {
      if (!bar.isConnected) put(this.node, bar, words, stop);
      bar.value = progress;
      words.textContent = state === "queued" ? "Waiting for the solver" : `${this.label}: ${percent(progress, 0)}`;
    };
    put(this.node);
    this.#latest.run(async (signal) => {
      await work((path, body) => onceSolved(game, signal, () => runJob(path, { game, ...body }, signal, onProgress)), signal);
      this.stop();
    }, (error) => {
      this.stop();
      if (!onFault(error)) put(this.node, h("p.fault", { role: "alert" }, capital(error.problem ?? error.message), " ", action("Try again", again)));
    });
  }

  stop(...note) {
    this.#latest.stop();
    if (this.#again) put(this.node, note.length > 0 && h("p.hint", { role: "status" }, note));
    this.#again = null;
  }

  /** The tab that is shown has changed. */
  static leave() {
    for (const task of tasks) if (!task.started) task.stop();
  }

  /** The design has changed. */
  static overtake() {
    Task.leave();
    for (const task of tasks) task.stop("An edit stopped this, since it was for the design as it was.");
  }
}
