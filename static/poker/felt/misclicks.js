// A press counts only if it was meant: a control that has just changed ignores input for a moment,
// and an all-in takes a second press.
import { gettext } from "../../site/words.js";

// As long as a double click can take.
const HOLD_MS = 500;
// English only: a selector.
const GUARDED = "#controls :is(.tile, .switch, .undo), #top-up button, #leave-list button, .showing-cards button, #run-twice button, #next-hand button";
const meanings = new WeakMap();
const holds = new WeakMap();
const status = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
// The all-in that has had its first press.
let armed = null;
// The control under a finger or a mouse button, and whether that press began too early to count.
let pressed = null;
let pressIsStale = false;

function meaningOf(control) {
  const { ahead, answers } = control.dataset;
  return [control.form?.elements.turn?.value, ahead, answers, control.textContent].join("|");
}

function paint(control) {
  control.ariaDisabled = holds.has(control) ? "true" : null;
  control.classList.toggle("armed", control === armed);
}

export function hold(control) {
  clearTimeout(holds.get(control));
  holds.set(control, setTimeout(release, HOLD_MS, control));
  pressIsStale ||= control === pressed;
  paint(control);
}

export function release(control) {
  clearTimeout(holds.get(control));
  holds.delete(control);
  paint(control);
}

export function disarm() {
  armed?.classList.remove("armed");
  armed = null;
  status.textContent = "";
}

/** Call after every snapshot, which also wipes the marks that are made here. */
export function noticeChanges() {
  if (armed && !armed.isConnected) disarm();
  for (const control of document.querySelectorAll(GUARDED)) {
    const meaning = meaningOf(control);
    if (meanings.get(control) !== meaning) {
      meanings.set(control, meaning);
      if (control === armed) disarm();
      hold(control);
    }
    paint(control);
  }
}

/** Whether this click is to take effect. A click from the keyboard has no `detail`. */
function admit(control, { detail }) {
  if (holds.has(control) || (detail && control === pressed && pressIsStale)) return false;
  const needsSecondPress = control?.matches("[data-all-in]:not([aria-pressed=true])") && control !== armed;
  disarm();
  if (!needsSecondPress) return true;
  armed = control;
  status.textContent = gettext("Press again to go all-in.");
  hold(control);
  return false;
}

export function watchMisclicks(table) {
  // For controls.css, which writes these on an armed control.
  table.style.setProperty("--press-again", JSON.stringify(gettext("Press again")));
  table.style.setProperty("--press-again-for", JSON.stringify(gettext("Press again:")));
  table.append(status);
  table.classList.add("guarded");
  // On a slow line the controls have long been in sight, and a press may be on its way.
  const [painted] = performance.getEntriesByName("first-contentful-paint");
  if (performance.now() - painted?.startTime > HOLD_MS) {
    for (const control of document.querySelectorAll(GUARDED)) meanings.set(control, meaningOf(control));
  }
  noticeChanges();

  table.addEventListener("pointerdown", ({ target }) => {
    pressed = target.closest("button");
    pressIsStale = holds.has(pressed);
  }, true);

  table.addEventListener("click", (event) => {
    if (!admit(event.target.closest("button"), event)) {
      event.preventDefault();
      event.stopPropagation();
    }
    pressed = null;
  }, true);

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") disarm();
    // A key that is held down is one press.
    if (event.key === "Enter" && event.repeat && event.target.closest("#controls")) event.preventDefault();
  }, true);
}
