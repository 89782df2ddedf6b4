// Tables side by side. The keys belong to the frame that has the focus, and this moves the focus to
// the table that has waited longest for the player.
import { gettext } from "../../site/words.js";

// After the keys have moved, they do nothing until none has been pressed for this long. So a late key,
// a second press or the rest of an amount, all meant for the table before, cannot land on this one.
const HOLD_MS = 800;
const LOOK_MS = 100;
// English only: a selector.
const IN_USE = "dialog[open], :popover-open:not([popover=manual]), :is(input, textarea, select):focus";
const strip = document.getElementById("my-tables");
const frames = [...document.querySelectorAll(".frame iframe")];
// The turn at each table where one is due, oldest first.
const turns = new Map();
let chosen = null;
// Whether the turn for which the chosen table got the keys is still to be answered.
let isDeciding = false;
// Whether a turn has come or gone since the keys were last placed. Until then a click's choice stands.
let isNews = false;
let heldUntil = 0;

const isHeld = () => performance.now() < heldUntil;
const find = (frame, selector) => frame?.contentDocument?.querySelector(selector);
const turnAt = (frame) => (find(frame, "#own[data-my-turn]") ? find(frame, "#act [name=turn]")?.value : undefined);

function choose(frame) {
  if (frame !== chosen) {
    heldUntil = performance.now() + HOLD_MS;
    document.getElementById("keys-at").textContent = frame ? gettext("Keys go to {table}.", { table: frame.title }) : "";
  }
  chosen = frame;
  isDeciding = turns.has(frame);
  paint();
}

function paint() {
  for (const frame of frames) {
    const { classList } = frame.parentElement;
    classList.toggle("due", turns.has(frame));
    classList.toggle("has-keys", frame === chosen);
    classList.toggle("held", frame === chosen && isHeld());
  }
}

function look() {
  for (const frame of frames) {
    const turn = turnAt(frame);
    if (turn === turns.get(frame)) continue;
    turns.delete(frame);
    if (turn) turns.set(frame, turn);
    if (frame === chosen) isDeciding = false;
    isNews = true;
  }
  // Someone who is writing in the chat, or has a menu open, keeps the keys where they are.
  if (isNews && !isDeciding && !find(chosen, IN_USE)) {
    isNews = false;
    const [longestDue] = turns.keys();
    if (longestDue) {
      choose(longestDue);
      longestDue.contentWindow.focus();
      find(longestDue, "#tiles")?.focus();
    }
  }
  paint();
}

function onKey(frame, event) {
  const isForBrowser = event.ctrlKey || event.metaKey || event.altKey || ["Tab", "Shift"].includes(event.key);
  if (isForBrowser) return;
  // However the focus got here, it counts as a move.
  if (frame !== chosen) choose(frame);
  if (!isHeld()) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  heldUntil = performance.now() + HOLD_MS;
}

function watch(frame) {
  const inside = frame.contentWindow;
  inside.addEventListener("keydown", (event) => onKey(frame, event), true);
  inside.addEventListener("focus", () => frame === chosen || choose(frame));
  // A click says which table is meant, so it needs no hold.
  inside.addEventListener("pointerdown", () => {
    choose(frame);
    heldUntil = 0;
  }, true);
}

function addFrame() {
  const box = frames[0].parentElement.cloneNode();
  frames.at(-1).parentElement.after(box);
  frames.push(box.appendChild(document.createElement("iframe")));
  document.querySelector(".vacancy").hidden = frames.length % 2 === 0;
  return frames.at(-1);
}

/** A new seat gets a frame, in the place of a table that the player has left if there is no other room. */
function followSeats() {
  const tabs = [...strip.querySelectorAll(".tab")];
  const tabOf = (frame) => tabs.find(({ dataset }) => dataset.game === frame.dataset.game);
  if (tabs.length && !frames.length) {
    // This is the page that says that there is no seat yet.
    seats.disconnect();
    return location.reload();
  }
  for (const tab of tabs) {
    const hasRoom = frames.length < document.getElementById("main").dataset.most;
    const its = frames.find((each) => tabOf(each) === tab);
    const frame = its ?? (hasRoom ? addFrame() : frames.find((each) => !tabOf(each)));
    if (!frame || (its && its.dataset.table === tab.pathname)) continue;
    // A tournament moves its player within the frame, even one who was out and has entered again.
    const table = find(its, "#main[data-connection]");
    if (table) table.dispatchEvent(new CustomEvent("move", { detail: tab.pathname }));
    else frame.src = `${tab.pathname}/framed`;
    frame.title = tab.title;
    Object.assign(frame.dataset, { game: tab.dataset.game, table: tab.pathname });
  }
}

const seats = new MutationObserver(followSeats);
seats.observe(strip, { subtree: true, childList: true });
followSeats();

// A frame gets a new window whenever it loads. No turn counts before its keys are watched.
const watched = new WeakSet();
setInterval(() => {
  for (const frame of frames) {
    const page = frame.contentDocument;
    if (!page || watched.has(page)) continue;
    watched.add(page);
    watch(frame);
  }
  look();
}, LOOK_MS);
addEventListener("focus", () => frames.includes(document.activeElement) || choose(null));
