// The Protection tab: what seen and shared cards are worth to a player, and how to deal against it.

import { ask } from "../api.js";
import { $, grid, h, put, redraw } from "../dom.js";
import { capital, duration } from "../format.js";
import { Task } from "../task.js";

const foretelling = new Task($("#protection-plan"), "Solving");
const studying = new Task($("#protection-progress"), "Studying", { started: true });
const picked = new Map(); // what was ticked or unticked by hand
let game;
let leaks = [];

const wanted = (id, usual) => picked.get(id) ?? usual;

function request() {
  const chosen = { leaks: leaks.filter(({ sees, usual }) => wanted(sees, usual)).map(({ sees }) => sees) };
  return wanted("sharing", true) ? chosen : { ...chosen, seats: [] };
}

function draw({ display, procedure, leaks: found, sharing, sharing_procedure }) {
  const card = (one) => {
    const [, title, method] = one.title.match(/(.*) \((exact|sampled)\)$/);
    return h("section.card", h("div.card-head", h("h2", title, h(method === "exact" ? "span.tag" : "span.tag.gold", method))),
      one.rows.length ? grid(one, 1, "stacking") : h("p.hint", one.note));
  };
  const closings = [...found.map(({ name, procedure: closing }) => [name, closing]), ...(sharing.length ? [["Shared cards", sharing_procedure]] : [])];
  put($("#protection-found"), display.map(card),
    h("section.card", h("div.card-head", h("h2", "What closes each leak")),
      h("dl.closings", closings.map(([name, closing]) => [h("dt", capital(name)), h("dd", closing)]))),
    h("section.card", h("div.card-head", h("h2", "The protected order of dealing")), h("ol.steps", procedure.map((step) => h("li", step)))));
}

function study() {
  studying.run(game, async (job) => {
    draw(await job("protection", request()));
    put($("#protection-time"));
  });
}

/** Say how long the study would take, or show it if all of it is already known. */
function foretell() {
  put($("#protection-found"));
  foretelling.run(game, async (_, signal) => {
    ({ leaks } = await ask("protection/leaks", { game }, signal));
    const box = (id, name, usual) => h("label.check", h("input", {
      type: "checkbox", id: `leak-${id}`, checked: wanted(id, usual),
      onchange: ({ target }) => (picked.set(id, target.checked), studying.stop(), foretell()),
    }), capital(name));
    redraw($("#leaks"), leaks.map(({ sees, name, usual }) => box(sees, name, usual)), box("sharing", "Players share their cards", true));
    const { seconds } = await ask("protection/estimate", { game, ...request() }, signal);
    $("#protection-start").disabled = false;
    put($("#protection-time"), seconds > 0 && `This takes about ${duration(seconds)} here. A stopped study goes on from where it was.`);
    if (seconds === 0) study();
  });
}

$("#protection-start").onclick = study;

export function withholdProtection() {
  $("#protection-start").disabled = true;
  put($("#protection-found"));
}

export function showProtection(answer) {
  game = answer.game;
  if (answer.status === "exact") foretell();
}
