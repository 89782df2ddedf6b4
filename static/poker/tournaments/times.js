// Counts down by the site's clock.
const siteTime = document.querySelector("[data-now]")?.dataset.now;
const offset = siteTime ? new Date(siteTime) - Date.now() : 0;

function remaining(until) {
  const seconds = Math.max(Math.ceil((until - Date.now() - offset) / 1000), 0);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return `in ${Math.round(hours / 24)} days`;
  return hours ? `in ${hours} h ${minutes} min` : `in ${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function paint() {
  for (const time of document.querySelectorAll("[data-countdown]")) {
    const at = new Date(time.dateTime);
    const followsADate = time.previousElementSibling?.matches("time");
    const text = followsADate ? `(${remaining(at)})` : remaining(at);
    if (time.textContent !== text) time.textContent = text;
  }
}

paint();
setInterval(paint, 500);
document.addEventListener("htmx:after:swap", paint);
