// A player's page follows them when their tournament moves them to another table, or is cancelled.
import { follow } from "../../site/live.js";

const main = document.getElementById("main");
const { tournament } = main.dataset;
const hasSeat = () => "seat" in document.getElementById("own").dataset;
const isOut = () => Boolean(document.querySelector("#prompt[data-is-out]"));
// A phone that was locked may load the old table's page afresh.
let isReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
let hadSeat = hasSeat();
let whereabouts = null;
let isLeaving = false;

function leave() {
  // To ask again at each snapshot would begin the load again.
  if (!isLeaving) location.assign(`/tournaments/${tournament}`);
  isLeaving = true;
}

function look() {
  hadSeat = (hadSeat || hasSeat()) && !isOut();
  const isMoving = main.toggleAttribute("data-moving", hadSeat && !hasSeat());
  if (!whereabouts) return;
  const { table, isIn } = whereabouts;
  if (table && (hadSeat || isReloaded)) main.dispatchEvent(new CustomEvent("move", { detail: table }));
  // A framed table stays where it is, since other tables are being played beside it.
  else if (isMoving && !isIn && window === top) leave();
  else if (!isIn) main.removeAttribute("data-moving");
  isReloaded &&= isIn && !table;
}

main.addEventListener("snapshot", look);
follow(`whereabouts?id=${tournament}`, (now) => {
  whereabouts = now;
  look();
});
