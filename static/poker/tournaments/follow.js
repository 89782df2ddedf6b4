// A player's page follows them when their tournament moves them to another table.
import { goToSeat } from "./whereabouts.js";

const LOOK_EVERY_MS = 500;
const { whereabouts, url } = document.getElementById("main").dataset;
const hasSeat = () => "seat" in document.getElementById("own").dataset;
const isOut = () => Boolean(document.querySelector("#prompt[data-is-out]"));
let hadSeat = hasSeat();

async function follow() {
  hadSeat ||= hasSeat();
  // A framed table stays framed.
  const go = (table) => location.replace(location.pathname.replace(url, table));
  const hasGone = hadSeat && !hasSeat() && !isOut() && (await goToSeat(whereabouts, go));
  if (!hasGone) setTimeout(follow, LOOK_EVERY_MS);
}

follow();
