// Takes a player who has been waiting on the tournament's page to their table, once they have one.
import { goToSeat } from "./whereabouts.js";

let waiting = {};

async function look() {
  const live = document.getElementById("live").dataset;
  // The page may learn of the seat first, and then says no more of waiting.
  if (live.whereabouts) waiting = { ...live };
  const isThere = waiting.whereabouts && (await goToSeat(waiting.whereabouts, (table) => location.assign(table)));
  if (!live.whereabouts) waiting = {};
  if (!isThere) setTimeout(look, 1000 * (waiting.askEvery ?? 1));
}

look();
