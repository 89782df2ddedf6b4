// The browser's own notification of a turn, for a player who asked for it and has none of our pages in view.
import { gettext } from "../../site/words.js";

const WANTED = "turn-alerts";
const IN_VIEW = "page-in-view";
const BLOCKED = gettext("This browser blocks the site's notifications. Allow them in its settings, and try again.");
// Phones notify only through a service worker, and put a hidden page to sleep in any case.
const isPhone = matchMedia("(any-pointer: coarse) and (any-hover: none)").matches;
const canNotify = !isPhone && "Notification" in window && "locks" in navigator;
// For each table where it is the player's turn, its notification if it has one.
const known = new Map();
let leaveView = () => {};

function isOn() {
  try {
    return canNotify && Notification.permission === "granted" && localStorage.getItem(WANTED) !== null;
  } catch {
    return false;
  }
}

/** `turns` has what to say of each table that is due, by its address. */
export function announceTurns(turns) {
  paintSwitches();
  for (const [url, notification] of known) {
    if (turns.has(url)) continue;
    notification?.close();
    known.delete(url);
  }
  for (const [url, words] of turns) {
    if (known.has(url)) continue;
    known.set(url, null);
    if (document.hidden && isOn()) notify(url, words);
  }
}

async function notify(url, words) {
  const { held } = await navigator.locks.query();
  if (held.some((lock) => lock.name === IN_VIEW) || known.get(url) !== null) return;
  // Every hidden tab sends it, and the tag makes them one.
  const notification = new Notification(words, { tag: url });
  notification.onclick = () => {
    window.focus();
    if (url !== location.pathname && !document.querySelector(`iframe[data-table="${url}"]`)) location.assign(url);
  };
  known.set(url, notification);
}

/** A page that is in view holds a lock, which is how the hidden ones know of it. */
function onVisibility() {
  leaveView();
  if (document.hidden) return;
  for (const notification of known.values()) notification?.close();
  const left = new Promise((resolve) => (leaveView = resolve));
  navigator.locks.request(IN_VIEW, { mode: "shared" }, () => left);
}

function paintSwitches() {
  for (const each of document.querySelectorAll("[data-turn-alerts]")) {
    each.hidden = !canNotify;
    each.setAttribute("aria-checked", isOn());
  }
}

async function flip() {
  if (isOn()) localStorage.removeItem(WANTED);
  else if ((await Notification.requestPermission()) === "granted") localStorage.setItem(WANTED, "1");
  else if (Notification.permission === "denied") alert(BLOCKED);
  paintSwitches();
}

if (canNotify) {
  document.addEventListener("click", ({ target }) => target.closest("[data-turn-alerts]") && flip());
  document.addEventListener("visibilitychange", onVisibility);
  onVisibility();
}
