// The band that holds kept and passing notices, and staff's warnings. It has room of its own,
// so that it covers nothing, and what it would move holds still while someone is reaching for it.
import { ngettext } from "./words.js";

const REACHING_MS = 1000;
// A pointer may be left on a control, and news cannot wait for ever.
const PATIENCE_MS = 3000;
const FRESH_MS = 9000;
// On other pages the last notice stays until it is closed, so that the page holds still.
const needsRoomBack = document.body.matches(".at-table, .side-by-side");
// English only: it is a selector.
const CONTROLS = "a, button, input, select, textarea, label, summary";
const band = document.querySelector(".notices");
// At a table, only the felt gives way.
const movable = document.querySelector(".table:not(.replayer)") ? ".stage, #welcome" : "main";
let isPressing = false;
let reachedAt = -Infinity;
let waitingSince = null;

/** Ask only when there is something to change, and again soon if the answer is no. */
function mayChange() {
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

// Passing notices come with the page, so that they need neither a script nor an account.
function retire(message) {
  if (!needsRoomBack) message.classList.remove("fresh");
  else if (mayChange()) message.remove();
  else setTimeout(retire, REACHING_MS, message);
}

for (const message of band.querySelectorAll(".message")) setTimeout(retire, FRESH_MS, message);

// Kept notices show one at a time. Time in a hidden tab or behind a panel does not count as showing.
const READ_MS = 2000;
const SHOWN_MS = needsRoomBack ? FRESH_MS : Infinity;
const MS_PER_LETTER = 50;
const AGES = [["day", 86_400, 1], ["hour", 3600, 1], ["minute", 60, 1], ["second", 10, 10]];
// A stranger has none.
const box = document.getElementById("notice");
const [words, age, link, more, close] = box?.querySelectorAll("span, time, a, button") ?? [];
const usualLinkText = link?.text;
const list = document.getElementById("notice-list");
const ago = new Intl.RelativeTimeFormat(document.documentElement.lang);
// Until the site has heard that a notice was read, it sends that notice again.
const taken = new Set();
let waiting = [];
let showing = null;
// The unread ones that the site has yet to send.
let backlog = 0;
// What is wrong at present, such as being signed out. It shows whenever no notice does.
let trouble = null;
let isListRead = !list;
let drawn = "[]";

/** `holding` has the ids of those that may end, and have not. With none, all have. The list's own page has shown those that are on it. */
export function queue(notices, unread, holding) {
  for (const notice of notices) {
    const isNew = !taken.has(notice.id) && !(notice.id <= list?.dataset.last);
    if (isNew && callsHere(notice)) markRead(notice.id, notice.id);
    else if (isNew) waiting.push({ ...notice, shownMs: 0, toldAt: Date.now() - notice.age * 1000 });
    taken.add(notice.id);
  }
  // One that is no longer sent has ended, or was read in another tab, or will come again after newer ones.
  const isSent = ({ id }) => notices.some((notice) => notice.id === id);
  for (const notice of waiting) if (!isSent(notice)) taken.delete(notice.id);
  waiting = waiting.filter(isSent);
  backlog = list ? 0 : unread - notices.length;
  if (showing && (!holding || (showing.mayEnd && !holding.includes(showing.id)))) showing.hasEnded = true;
  pass(0);
}

/** Some notices only call their reader to a page, and have nothing to say on it. */
function callsHere({ kind, link }) {
  return ["knock", "night_open"].includes(kind) && link?.split("#")[0] === location.pathname;
}

export function setTrouble(now) {
  if (now?.message !== trouble?.message) trouble = now && { ...now };
  pass(0);
}

export function pass(ms) {
  if (document.hidden || document.querySelector(":modal")) return;
  if (!isListRead) markRead(0, list.dataset.last);
  isListRead = true;
  if (showing && isInView()) {
    showing.shownMs += ms;
    if (showing.shownMs >= READ_MS) markShownRead();
  }
  const next = showing && !isOver(showing) ? showing : waiting[0];
  if (JSON.stringify(partsOf(next)) !== drawn && mayChange()) draw(next);
  box.classList.toggle("fresh", !box.hidden && (!showing || showing.shownMs < FRESH_MS || waiting.length > 0));
}

function isInView() {
  const { x, y, width, height } = words.getBoundingClientRect();
  return box.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

function isOver({ hasEnded, shownMs, message }) {
  const dueMs = Math.max(waiting.length ? 2 * READ_MS : SHOWN_MS, message.length * MS_PER_LETTER);
  return hasEnded || (shownMs >= dueMs && !box.contains(document.activeElement));
}

function ageOf({ toldAt }) {
  const seconds = (Date.now() - toldAt) / 1000;
  const [unit, least, step] = AGES.find(([, least]) => seconds >= least) ?? [];
  return unit ? ago.format(-Math.floor(seconds / least) * step, unit) : "";
}

function partsOf(notice) {
  const shown = notice ?? (trouble?.isClosed ? null : trouble);
  if (!shown) return [];
  const others = waiting.filter((each) => each !== notice).length + backlog;
  return [shown.id, shown.message, ageOf(shown), shown.link !== location.pathname && shown.link, shown.linkText, others];
}

function draw(notice) {
  const parts = partsOf(notice);
  const [, message = "", since, href, linkText = usualLinkText, others = 0] = parts;
  [showing, waiting, drawn] = [notice, waiting.filter((each) => each !== notice), JSON.stringify(parts)];
  // From one notice to the next it never shrinks, so that what is under it moves as seldom as can be.
  box.style.setProperty("min-height", message ? `${box.offsetHeight}px` : "");
  [box.hidden, link.hidden, more.hidden] = [!message, !href, !others];
  [age.textContent, more.textContent] = [since, ngettext("{count} more", "{count} more", others)];
  if (href) Object.assign(link, { href, text: linkText });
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

link?.addEventListener("click", markShownRead);
// The second press of a double click would put the next one away unseen.
close?.addEventListener("click", ({ detail }) => {
  if (detail > 1) return;
  markShownRead();
  if (!showing && trouble) trouble.isClosed = true;
  close.blur();
  draw(waiting[0]);
});
addEventListener("resize", () => box?.style.removeProperty("min-height"));
