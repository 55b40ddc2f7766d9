// Where the keyboard's focus goes when the page changes. A control that stays keeps it. Ids are
// paths, so a control that goes hands it to the one whose id is nearest its own.

const CONTROLS = ":is(input, select, textarea, button, [tabindex='0'])[id]:not(:disabled)";

let holder = null; // the control that has the focus, and the ids of the parts around it
let wanted = null;

/** Give the focus to the control with this id, once the change that is under way has been drawn. */
export function focusOn(id) {
  wanted = id;
  requestAnimationFrame(settle);
}

function heirOf({ control, around }) {
  const controls = [...document.querySelectorAll(CONTROLS)].filter((one) => one.offsetParent);
  for (const steps = control.id.split("."); steps.length > 0; steps.pop()) {
    const heir = controls.find(({ id }) => `${id}.`.startsWith(`${steps.join(".")}.`));
    if (heir) return heir;
  }
  return around?.isConnected ? around : null;
}

function settle() {
  if (wanted) document.getElementById(wanted)?.focus();
  wanted = null;
  if (holder && !holder.control.isConnected) {
    const heir = document.activeElement === document.body ? heirOf(holder) : null;
    holder = null;
    heir?.focus({ preventScroll: true });
  }
}

addEventListener("focusin", ({ target }) => (holder = { control: target, around: target.closest("[role=tabpanel]") }));
addEventListener("pointerdown", () => holder?.control === document.activeElement || (holder = null));
new MutationObserver(settle).observe(document.body, { childList: true, subtree: true });
