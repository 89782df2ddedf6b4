// Takes a player who has been waiting on the tournament's page to their table, once they have one.
let wasWaiting = false;

function look() {
  const table = document.getElementById("your-table");
  if (table && wasWaiting) location.assign(table.href);
  wasWaiting = "awaitsSeat" in document.getElementById("live").dataset;
}

look();
document.addEventListener("htmx:after:swap", look);
