// On every page: whatever htmx loads into the dialog is shown.
const dialog = document.getElementById("dialog");

dialog.addEventListener("htmx:after:settle", () => {
  document.querySelector(":popover-open")?.hidePopover();
  if (!dialog.open) dialog.showModal();
});

// A click on the backdrop lands on the dialog itself, outside its box. So may the second half of the
// double click that opened it.
dialog.addEventListener("mousedown", ({ target, offsetX, offsetY, detail }) => {
  const inside = offsetX >= 0 && offsetX <= dialog.offsetWidth && offsetY >= 0 && offsetY <= dialog.offsetHeight;
  if (target === dialog && !inside && detail < 2) dialog.close();
});

// Nobody reads the lobby in a hidden tab, so it is not fetched there.
document.addEventListener("htmx:before:request", (event) => {
  if (document.hidden && event.target.matches?.("[data-rests-unseen]")) event.preventDefault();
});

// The strip of the player's tables: asked for often while it lists any, and seldom otherwise.
const myTables = document.getElementById("my-tables");
const SELDOM_MS = 15_000;
const title = document.title;
let ticker = null;

function refreshMyTables() {
  htmx.trigger(myTables, "refresh");
}

function showMyTables() {
  if (myTables.querySelector("a")) {
    ticker ??= Object.assign(new Worker(new URL("ticker.js", import.meta.url)), { onmessage: refreshMyTables });
  } else {
    ticker?.terminate();
    ticker = null;
  }
  const turn = myTables.querySelector(".turn");
  if (turn) turn.parentElement.scrollLeft = turn.offsetLeft + turn.offsetWidth + 16 - myTables.offsetWidth;
  // A table's page keeps its title for its own turns.
  if (!document.body.matches(".at-table")) document.title = turn ? `Your turn · ${title}` : title;
}

if (myTables) {
  const refreshIfSeen = () => document.hidden || refreshMyTables();
  myTables.addEventListener("htmx:after:settle", showMyTables);
  // The player may have sat down in another tab or window.
  document.addEventListener("visibilitychange", refreshIfSeen);
  addEventListener("focus", refreshIfSeen);
  setInterval(() => ticker || refreshIfSeen(), SELDOM_MS);
  showMyTables();
}
