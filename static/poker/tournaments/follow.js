// A player's page follows them when their tournament moves them to another table, or is cancelled.
import { goToSeat } from "./whereabouts.js";

const LOOK_EVERY_MS = 500;
const main = document.getElementById("main");
const { whereabouts, url } = main.dataset;
const hasSeat = () => "seat" in document.getElementById("own").dataset;
const isOut = () => Boolean(document.querySelector("#prompt[data-is-out]"));
let hadSeat = hasSeat();

// A framed table stays framed.
const go = (table) => location.replace(location.pathname.replace(url, table));

async function follow() {
  hadSeat = (hadSeat || hasSeat()) && !isOut();
  const isMoving = main.toggleAttribute("data-moving", hadSeat && !hasSeat());
  const hasGone = isMoving && (await goToSeat(`${whereabouts}?or_results`, go));
  if (hasGone) main.removeAttribute("data-moving");
  else setTimeout(follow, LOOK_EVERY_MS);
}

// A phone that was locked may load the old table's page afresh.
const isReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
if (isReloaded && !hadSeat) goToSeat(whereabouts, go);
follow();
