// Counts down by the site's clock.
import { gettext, ngettext } from "../../site/words.js";

const siteTime = document.querySelector("[data-now]")?.dataset.now;
const offset = siteTime ? new Date(siteTime) - Date.now() : 0;

function remaining(until, isBare) {
  const seconds = Math.max(Math.ceil((until - Date.now() - offset) / 1000), 0);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  if (isBare) return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
  if (hours >= 48) return ngettext("in {count} day", "in {count} days", Math.round(hours / 24));
  if (hours) return gettext("in {hours} h {minutes} min", { hours, minutes });
  return gettext("in {minutes}:{seconds}", { minutes, seconds: padded(seconds % 60) });
}

function paint() {
  for (const time of document.querySelectorAll("[data-countdown]")) {
    const at = new Date(time.dateTime);
    const followsADate = time.previousElementSibling?.matches("time");
    const text = followsADate ? `(${remaining(at)})` : remaining(at, time.dataset.countdown === "bare");
    if (time.textContent !== text) time.textContent = text;
  }
}

paint();
setInterval(paint, 500);
document.addEventListener("htmx:after:swap", paint);
