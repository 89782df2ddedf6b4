// The band that holds notices, staff's warnings and a page's own messages. It has room of its own,
// so that it covers nothing, and what it would move holds still while someone is reaching for it.
const REACHING_MS = 1000;
// A pointer may be left on a control, and news cannot wait for ever.
const PATIENCE_MS = 3000;
export const FRESH_MS = 9000;
// On other pages the last notice stays until it is closed, so that the page holds still.
export const needsRoomBack = document.body.matches(".at-table, .side-by-side");
const CONTROLS = "a, button, input, select, textarea, label, summary";
const band = document.querySelector(".notices");
// At a table, only the felt gives way.
const movable = document.querySelector(".table:not(.replayer)") ? ".stage, #welcome" : "main";
let isPressing = false;
let reachedAt = -Infinity;
let waitingSince = null;

/** Ask only when there is something to change, and again soon if the answer is no. */
export function mayChange() {
  const now = performance.now();
  waitingSince ??= now;
  const isReaching = now - reachedAt < REACHING_MS || document.querySelector(`:is(${movable}) :is(${CONTROLS}):hover`);
  if (isPressing || (isReaching && now - waitingSince < PATIENCE_MS)) return false;
  waitingSince = null;
  return true;
}

for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
  addEventListener(type, ({ target, buttons }) => {
    const isInTheWay = Boolean(target.closest?.(movable));
    isPressing = isInTheWay && buttons > 0;
    if (isInTheWay) reachedAt = performance.now();
  }, true);
}

// For the stylesheets, which keep the felt clear of it.
new ResizeObserver(() => document.body.style.setProperty("--notices", `${band.offsetHeight}px`)).observe(band);
band.addEventListener("click", ({ target }) => target.closest(".message button")?.parentElement.remove());

function retire(message) {
  if (!needsRoomBack) message.classList.remove("fresh");
  else if (mayChange()) message.remove();
  else setTimeout(retire, REACHING_MS, message);
}

for (const message of band.querySelectorAll(".message")) setTimeout(retire, FRESH_MS, message);
