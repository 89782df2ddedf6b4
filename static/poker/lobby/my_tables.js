// The strip of a player's tables: its clocks run between answers, and a turn is brought into view.
import { gettext } from "../../site/words.js";
import { followMarked } from "../../site/fragments.js";
import { playWhileAway } from "../felt/preactions.js";
import { announceTurns } from "./turn_alerts.js";

const HURRY_SECONDS = 6;
const strip = document.getElementById("my-tables");
const main = document.getElementById("main");
const title = document.title;
// When each clock runs out, by this page's time.
const deadlines = new WeakMap();
const answers = new MutationObserver(onStrip);
let shownTurn = null;

function paintClocks() {
  for (const clock of strip.querySelectorAll("[data-left]")) {
    const seconds = Math.max(Math.ceil((deadlines.get(clock) - performance.now()) / 1000), 0);
    clock.textContent = seconds;
    clock.classList.toggle("low", seconds <= HURRY_SECONDS);
  }
  // Those changes were not the site's.
  answers.takeRecords();
}

function tellOfTurns() {
  const told = (table, isHeld) => (isHeld ? gettext("Your seat is held at {table}", { table }) : gettext("Your turn at {table}", { table }));
  const turns = [...strip.querySelectorAll("a.turn")].map((tab) => [tab.pathname, told(tab.title, "isInLine" in tab.dataset)]);
  const due = document.querySelector("#own[data-my-turn], #take-held-seat");
  if (due) turns.push([location.pathname, told(main.querySelector("h1").textContent, due.id !== "own")]);
  announceTurns(new Map(turns));
}

/** A table that is side by side on this page plays its own. */
function playChosenMoves() {
  for (const { pathname } of strip.querySelectorAll("a.turn")) {
    if (document.querySelector(`iframe[data-table="${pathname}"]`)) continue;
    playWhileAway(pathname);
  }
}

function onStrip() {
  playChosenMoves();
  for (const clock of strip.querySelectorAll("[data-left]")) deadlines.set(clock, performance.now() + clock.dataset.left * 1000);
  paintClocks();
  const turn = strip.querySelector(".turn");
  if (turn && turn !== shownTurn) turn.parentElement.scrollLeft = turn.offsetLeft + turn.offsetWidth + 16 - strip.offsetWidth;
  // A table's page keeps its title for its own turns.
  if (turn !== shownTurn && !document.body.matches(".at-table")) document.title = turn ? gettext("Your turn · {title}", { title }) : title;
  shownTurn = turn;
  tellOfTurns();
}

/** A tournament moves its player within the page, perhaps before this script has come. */
function followMove() {
  if (!main?.dataset.tournament) return;
  strip.dataset.feed = `seats?here=${main.dataset.url}`;
  followMarked();
}

answers.observe(strip, { subtree: true, childList: true, attributeFilter: ["class", "data-left"] });
main?.addEventListener("snapshot", tellOfTurns);
main?.addEventListener("moved", followMove);
followMove();
setInterval(paintClocks, 250);
onStrip();
