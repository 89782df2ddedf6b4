// Tables side by side. The keys belong to the frame that has the focus, and this moves the focus to
// the table that has waited longest for the player.
import { gettext } from "../../site/words.js";

// After the keys have moved, they do nothing until none has been pressed for this long. So a late key,
// a second press or the rest of an amount, all meant for the table before, cannot land on this one.
const HOLD_MS = 800;
const LOOK_MS = 100;
// English only: a selector.
const IN_USE = "dialog[open], :popover-open:not([popover=manual]), :is(input, textarea, select):focus";
const frames = [...document.querySelectorAll(".frame iframe")];
// The turn at each table where one is due, oldest first.
const turns = new Map();
let chosen = null;
// Whether the turn for which the chosen table got the keys is still to be answered.
let isDeciding = false;
// Whether a turn has come or gone since the keys were last placed. Until then a click's choice stands.
let isNews = false;
let heldUntil = 0;
let isLeaving = false;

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

/** A new seat gets a frame, in the place of a table that the player has left if there is no other room. */
function frameNewSeats() {
  const tabs = [...document.querySelectorAll("#my-tables .tab")];
  for (const tab of tabs.filter(({ dataset }) => !frames.some((frame) => frame.dataset.game === dataset.game))) {
    if (!frames.length) return isLeaving || ((isLeaving = true) && location.reload());
    let frame = frames.find(({ dataset }) => !tabs.some((each) => each.dataset.game === dataset.game));
    if (frames.length < document.getElementById("main").dataset.most) {
      const box = frames[0].parentElement.cloneNode();
      frames.at(-1).parentElement.after(box);
      frames.push((frame = box.appendChild(document.createElement("iframe"))));
      document.querySelector(".vacancy").hidden = frames.length % 2 === 0;
    }
    if (!frame) return;
    Object.assign(frame, { src: `${tab.pathname}/framed`, title: tab.title }).dataset.game = tab.dataset.game;
  }
  // A tournament moves its player within the frame.
  for (const frame of frames) {
    const tab = tabs.find(({ dataset }) => dataset.game === frame.dataset.game);
    if (tab) Object.assign(frame, { title: tab.title }).dataset.table = tab.pathname;
  }
}

// A frame gets a new window whenever it loads. No turn counts before its keys are watched.
const watched = new WeakSet();
setInterval(() => {
  for (const frame of frames) {
    const page = frame.contentDocument;
    if (!page || watched.has(page)) continue;
    watched.add(page);
    watch(frame);
  }
  frameNewSeats();
  look();
}, LOOK_MS);
addEventListener("focus", () => frames.includes(document.activeElement) || choose(null));
