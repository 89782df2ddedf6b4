// Countdowns run by the site's clock, since this device's may be wrong.
const HURRY_MS = 6000;
let offset = 0;

export function setSiteTime(now) {
  // Frames only ever arrive late, so small steps back are the network's and not the clock's.
  const measured = now - Date.now();
  if (measured > offset || offset - measured > 1000) offset = measured;
}

export function paintCountdowns(table) {
  const now = Date.now() + offset;
  const clock = document.getElementById("clock");
  if (clock) {
    const { from, deadline } = clock.dataset;
    const left = Math.max(deadline - now, 0);
    table.style.setProperty("--time-left", Math.min(left / (deadline - from || 1), 1).toFixed(3));
    table.style.setProperty("--seconds-left", `"${Math.ceil(left / 1000)}"`);
    table.classList.toggle("hurry", left < HURRY_MS);
  }
  for (const time of table.querySelectorAll("[data-until]")) {
    const seconds = Math.max(Math.ceil((time.dataset.until - now) / 1000), 0);
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (time.textContent !== text) time.textContent = text;
  }
}
