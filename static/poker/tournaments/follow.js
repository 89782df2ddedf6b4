// A player's page follows them when their tournament moves them to another table.
const ASK_EVERY_MS = 1000;
const table = document.getElementById("main");
const hasSeat = () => "seat" in document.getElementById("own").dataset;
const isOut = () => Boolean(document.querySelector("#prompt[data-is-out]"));
let hadSeat = hasSeat();

async function follow() {
  hadSeat ||= hasSeat();
  if (hadSeat && !hasSeat() && !isOut()) {
    const answer = await fetch(table.dataset.whereabouts).then((response) => response.json(), () => null).catch(() => null);
    // A framed table stays framed.
    if (answer?.table) return location.replace(location.pathname.replace(table.dataset.url, answer.table));
  }
  setTimeout(follow, ASK_EVERY_MS);
}

follow();
