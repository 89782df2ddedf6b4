// The table page: shows each snapshot, and sends what the player presses.
import { Connection } from "./connection.js";
import { paintCountdowns, setSiteTime } from "./countdown.js";
import { watchProofs } from "./proof.js";
import { watchSizing } from "./sizing.js";

const REFUSAL_MS = 5000;
const DOUBLE_CLICK_MS = 500;
const table = document.getElementById("main");
const dialog = document.getElementById("dialog");
const own = () => document.getElementById("own").dataset;
const title = document.title;

async function onFrame({ now, html, news }) {
  setSiteTime(now);
  if (news) table.dispatchEvent(new CustomEvent("news", { detail: news }));
  if (!html) return;
  const before = { ...own() };
  await htmx.swap({ text: html, swap: "none", target: table, sourceElement: table });
  paintCountdowns(table);
  table.dispatchEvent(new Event("snapshot"));
  if (own().purchase !== before.purchase) htmx.trigger(document.body, "coins-moved");
  document.title = "myTurn" in own() ? `Your turn · ${title}` : title;
  // The tiles that had the focus go away between turns; put the keyboard back within reach.
  if (document.activeElement === document.body) document.getElementById("tiles")?.focus();
}

function onState(state) {
  table.dataset.connection = state;
  const text = state === "lost" ? "Connection lost. Trying again…" : "";
  const notice = document.getElementById("connection");
  if (notice.textContent !== text) notice.textContent = text;
}

const connection = new Connection(table.dataset.url, { version: +table.dataset.version, onFrame, onState });

/** Next to the control, if that is still on the screen. */
function showRefusal(form, message) {
  const nearby = form.closest(":popover-open, dialog[open]")?.querySelector(".refusal");
  const line = nearby ?? document.getElementById("refusal");
  line.textContent = message;
  clearTimeout(line.fading);
  if (!form.contains(line)) line.fading = setTimeout(() => (line.textContent = ""), REFUSAL_MS);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-command]")) return;
  event.preventDefault();
  if (table.ariaBusy === "true") return;
  if (form.closest("#tiles")) {
    if (table.matches(".just-acted")) return;
    // The next decision can appear under the pointer before a double click has ended.
    table.classList.add("just-acted");
    setTimeout(() => table.classList.remove("just-acted"), DOUBLE_CLICK_MS);
  }
  const fields = Object.fromEntries(new FormData(form, event.submitter));
  delete fields.csrfmiddlewaretoken;
  const [popup, inDialog] = [form.closest(".menu"), dialog.contains(form)];
  table.ariaBusy = "true";
  // `form.action` would be the field of that name.
  const refusal = await connection.send(form.getAttribute("action").split("/").pop(), fields);
  table.ariaBusy = "false";
  if (refusal?.error === "signed_out" && document.getElementById("sign-in")) {
    document.getElementById("sign-in").click();
  } else if (refusal) {
    table.classList.remove("just-acted");
    showRefusal(form, refusal.message);
  } else if (inDialog) {
    dialog.close();
  } else if (!form.matches("[data-stays-open]") && popup?.matches(":popover-open")) {
    popup.hidePopover();
  }
});

// The seat in the address has done its work once the page has asked for its dialog.
history.replaceState(null, "", table.dataset.url);
watchSizing(table);
setSiteTime(+table.dataset.now);
paintCountdowns(table);
setInterval(paintCountdowns, 100, table);
watchProofs(table, connection);
