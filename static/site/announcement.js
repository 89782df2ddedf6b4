// Staff's announcement, and whether the site's clocks run, which it passes on as a "clocks" event.
import { follow, SELDOM_MS } from "./live.js";

// The site reads it too, so that the next page does not draw what has been closed.
const COOKIE = "closed_announcements";
const MOST_CLOSED = 10;
const KEPT_SECONDS = 30 * 24 * 3600;
const box = document.getElementById("announcement");
const [words, close] = box.children;

const closedIds = () => document.cookie.match(`(?:^|; )${COOKIE}=([^;]*)`)?.[1].split(".") ?? [];

function show(announcement) {
  const id = announcement && !closedIds().includes(`${announcement.id}`) ? `${announcement.id}` : "";
  if (id === box.dataset.id) return;
  box.dataset.id = id;
  // The site has escaped it.
  words.innerHTML = id && announcement.html;
}

close.addEventListener("click", () => {
  const ids = [...closedIds(), box.dataset.id].slice(-MOST_CLOSED);
  document.cookie = `${COOKIE}=${ids.join(".")}; path=/; max-age=${KEPT_SECONDS}; samesite=lax`;
  show(null);
});
// Nobody should leave their table by following a link in it.
words.addEventListener("click", ({ target }) => target.closest("a")?.setAttribute("target", "_blank"));
new ResizeObserver(() => document.body.style.setProperty("--announcement", `${box.offsetHeight}px`)).observe(box);
follow("site", ({ announcement, clocksRun }) => {
  show(announcement);
  document.dispatchEvent(new CustomEvent("clocks", { detail: clocksRun }));
}, { pollMs: SELDOM_MS });
