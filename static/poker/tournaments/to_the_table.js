// Takes a player who has been waiting on the tournament's page to their table, once they have one.
import { follow } from "../../site/live.js";

const { tournament } = document.getElementById("live").dataset;
const address = new URL(location);
// As the page was drawn: the feed may have told of the seat before this script came.
const hadNoSeat = "isWaiting" in document.getElementById("to-the-table").dataset;
const hasComeBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
// They have just entered, or started it, and may have been seated before this page was drawn.
let isWaiting = address.searchParams.has("to_my_seat") || (hadNoSeat && !hasComeBack);

// The way back must not lead to the table again.
address.searchParams.delete("to_my_seat");
history.replaceState(null, "", address);
follow(`whereabouts?id=${tournament}`, ({ table }) => {
  if (table && isWaiting) location.assign(table);
  isWaiting = !table;
});
