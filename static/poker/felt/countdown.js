// Countdowns run by the site's clock, since this device's may be wrong.
const HURRY_MS = 6000;
let offset = 0;

export function setSiteTime(now) {
  // Frames only ever arrive late, so small steps back are the network's and not the clock's.
  const measured = now - Date.now();
  if (measured > offset || offset - measured > 1000) offset = measured;
}

export const siteTime = () => Date.now() + offset;

/** Milliseconds until the running clock is low. A short clock is low for its second half. */
export function untilHurry() {
  const { from, deadline } = document.getElementById("clock").dataset;
  return deadline - Math.min(HURRY_MS, (deadline - from) / 2) - siteTime();
}

export function paintCountdowns(table) {
  const now = siteTime();
  const clock = document.getElementById("clock");
  if (clock) {
    const { from, deadline } = clock.dataset;
    const left = Math.max(deadline - now, 0);
    // On the clock alone: on the table, every tick would restyle all that is on it.
    clock.style.setProperty("--time-left", Math.min(left / (deadline - from || 1), 1).toFixed(3));
    table.style.setProperty("--seconds-left", `"${Math.ceil(left / 1000)}"`);
  }
  table.classList.toggle("hurry", Boolean(clock) && untilHurry() < 0);
  paintTimes(table);
}

export function paintTimes(within) {
  for (const time of within.querySelectorAll("[data-until]")) {
    const seconds = Math.max(Math.ceil((time.dataset.until - siteTime()) / 1000), 0);
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (time.textContent !== text) time.textContent = text;
  }
}
