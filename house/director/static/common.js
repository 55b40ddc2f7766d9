// What the console and the projector share. Text only ever enters a page as text nodes.

export const byId = (id) => document.getElementById(id);
export const number = (value) => value.toLocaleString("en-US");

/** el("td.right", {title: "…"}, "text", child): a child that is null or false is left out. */
export function el(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  if (children[0]?.constructor === Object) Object.assign(made, children.shift());
  return fill(made, ...children);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(2).filter((child) => child || child === 0));
  return parent;
}

export function write(id, text) {
  const target = byId(id);
  if (target.textContent !== (text ?? "")) target.textContent = text;
}

export function countdown(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const two = (part) => String(part % 60).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  return `${minutes >= 60 ? `${Math.floor(minutes / 60)}:${two(minutes)}` : minutes}:${two(whole)}`;
}

/** Keeps a page in step with the server, and its clock ticking between answers. */
export class Feed {
  state = null;
  clock = null;
  #revision = "";
  #heardAt = 0;
  #answers = 0;

  constructor({ ask, onState, onClock, onFailure }) {
    Object.assign(this, { ask, onState, onClock, onFailure });
  }

  start() {
    this.#poll();
    setInterval(() => this.#tick(), 200);
  }

  accept({ revision, clock, state }) {
    this.#answers += 1;
    this.#revision = revision;
    this.#heardAt = performance.now();
    this.clock = clock;
    if (state) this.onState((this.state = state));
    this.#tick();
  }

  get secondsLeft() {
    return Math.max(0, this.clock.seconds_left - this.#gone);
  }

  get #gone() {
    return this.clock.running ? (performance.now() - this.#heardAt) / 1000 : 0;
  }

  async #poll() {
    const before = this.#answers;
    let answer;
    try {
      answer = await this.ask(this.#revision);
    } catch (error) {
      this.#revision = ""; // it may come back as another event
      this.onFailure(error);
    }
    setTimeout(() => this.#poll(), 1000);
    if (!answer) return;
    this.onFailure(null);
    if (before === this.#answers) this.accept(answer); // else an action has brought later news
  }

  #tick() {
    const { clock, state } = this;
    if (!state) return;
    const stage = clock.on_break ? "Break" : `${state.final_table ? "Final table · level" : "Level"} ${clock.level}`;
    const phases = { registration: "Registration", seated: "Seats drawn", finished: "Finished" };
    const noBreak = clock.seconds_to_break === null || state.phase === "finished";
    write("stage", phases[state.phase] ?? (clock.paused ? `Paused · ${clock.on_break ? "break" : `level ${clock.level}`}` : stage));
    write("time-left", countdown(this.secondsLeft));
    write("blinds-label", clock.on_break ? "Next blinds" : "Blinds");
    write("blinds", clock.on_break ? clock.next_blinds : clock.blinds);
    write("next-break", noBreak ? "—" : countdown(clock.seconds_to_break - this.#gone));
    write("players-left", `${number(state.players_left)} / ${number(state.entries)}`);
    write("average", number(state.average_stack));
    write("rebuy-line", clock.rebuys);
    byId("progress").style.width = `${100 - (100 * this.secondsLeft) / clock.seconds}%`;
    const marks = document.body.classList;
    marks.toggle("paused", clock.paused);
    marks.toggle("break", clock.on_break && state.phase === "playing");
    marks.toggle("last-minute", clock.running && this.secondsLeft <= 60);
    this.onClock(clock);
  }
}

/** Calls `draw(value)` only when the value differs from the last. */
export function whenChanged(draw) {
  let last;
  return (value) => {
    const now = JSON.stringify(value);
    if (now !== last) draw(value);
    last = now;
  };
}
