// Shows notices one at a time. Time in a hidden tab or behind a dialog does not count as showing.
const READ_MS = 2000;
const SHOWN_MS = 9000;
const box = document.getElementById("notice");
const [words, link, close] = box.children;
const list = document.getElementById("notice-list");
// Until the site has heard that a notice was read, it sends that notice again.
const taken = new Set();
const waiting = [];
let showing = null;
// What is wrong at present, such as being signed out. It shows whenever no notice does.
let trouble = null;
let isListRead = !list;

/** The list's own page has shown those that are on it. */
export function queue(notices) {
  for (const notice of notices) {
    if (!taken.has(notice.id) && !(notice.id <= list?.dataset.last)) waiting.push({ ...notice, shownMs: 0 });
    taken.add(notice.id);
  }
  // Those that have been read in another tab are no longer sent.
  waiting.splice(0, Infinity, ...waiting.filter(({ id }) => notices.some((notice) => notice.id === id)));
  pass(0);
}

export function setTrouble(now) {
  if (now?.message !== trouble?.message) trouble = now && { ...now };
  draw();
}

export function pass(ms) {
  if (document.hidden || document.querySelector(":modal")) return;
  if (!isListRead) markRead(0, list.dataset.last);
  isListRead = true;
  if (showing) {
    showing.shownMs += ms;
    if (showing.shownMs >= READ_MS) markShownRead();
    const isHeld = box.contains(document.activeElement);
    if (!isHeld && showing.shownMs >= (waiting.length ? 2 * READ_MS : SHOWN_MS)) showing = null;
  }
  showing ??= waiting.shift();
  draw();
}

function draw() {
  const shown = showing ?? (trouble?.isClosed ? null : trouble);
  const message = shown?.message ?? "";
  box.hidden = !shown;
  link.hidden = !shown?.link || shown.link === location.pathname;
  if (!link.hidden) Object.assign(link, { href: shown.link, text: shown.linkText ?? "Open" });
  if (words.textContent !== message) words.textContent = document.getElementById("notice-spoken").textContent = message;
}

function markShownRead() {
  if (!showing || showing.read) return;
  showing.read = true;
  markRead(showing.id, showing.id);
}

function markRead(first, last) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const options = { method: "POST", body: new URLSearchParams({ first, last }), headers: { "X-CSRFToken": token } };
  // If this is lost, the next page shows the notice again.
  fetch(box.dataset.read, { ...options, keepalive: true }).catch(() => {});
}

link.addEventListener("click", markShownRead);
close.addEventListener("click", () => {
  markShownRead();
  if (showing) showing = null;
  else trouble.isClosed = true;
  close.blur();
  pass(0);
});
