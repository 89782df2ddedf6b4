// Staff's announcement. A table's socket and a signed-in page's poll pass it on as an "announcement"
// event on the document. A page that hears from neither asks for itself.
const ASK_MS = 15_000;
// A socket tells of each change, unless that came while it was down.
const ASK_BESIDE_SOCKET_MS = 300_000;
// The site reads it too, so that the next page does not draw what has been closed.
const COOKIE = "closed_announcements";
const MOST_CLOSED = 10;
const KEPT_SECONDS = 30 * 24 * 3600;
const box = document.getElementById("announcement");
const [words, close] = box.children;
let heardAt = Date.now();

const closedIds = () => document.cookie.match(`(?:^|; )${COOKIE}=([^;]*)`)?.[1].split(".") ?? [];

function show(announcement) {
  heardAt = Date.now();
  const id = announcement && !closedIds().includes(`${announcement.id}`) ? `${announcement.id}` : "";
  if (id === box.dataset.id) return;
  box.dataset.id = id;
  // The site has escaped it.
  words.innerHTML = id && announcement.html;
}

async function askIfDue() {
  const pace = document.querySelector("[data-connection=live]") ? ASK_BESIDE_SOCKET_MS : ASK_MS;
  if (document.hidden || Date.now() - heardAt < pace) return;
  heardAt = Date.now();
  const answer = await fetch(box.dataset.url).then((response) => response.json()).catch(() => ({}));
  if ("announcement" in answer) show(answer.announcement);
}

close.addEventListener("click", () => {
  const ids = [...closedIds(), box.dataset.id].slice(-MOST_CLOSED);
  document.cookie = `${COOKIE}=${ids.join(".")}; path=/; max-age=${KEPT_SECONDS}; samesite=lax`;
  show(null);
});
// Nobody should leave their table by following a link in it.
words.addEventListener("click", ({ target }) => target.closest("a")?.setAttribute("target", "_blank"));
new ResizeObserver(() => document.body.style.setProperty("--announcement", `${box.offsetHeight}px`)).observe(box);
document.addEventListener("announcement", ({ detail }) => show(detail));
document.addEventListener("visibilitychange", askIfDue);
setInterval(askIfDue, 1000);
