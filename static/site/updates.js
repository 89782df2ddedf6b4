// A signed-in page's one poll: notices, the balance, the strip of tables and staff's warnings.
// An "update-wanted" event on the document has it ask at once.
import { pass, queue, setTrouble, showingId } from "./notices.js";
import { gettext, ngettext } from "./words.js";

const TICK_MS = 500;
const OFTEN_MS = 1500;
const SELDOM_MS = 10_000;
const ANSWER_MS = 8000;
// A site that is slow to answer is asked less often, so that a crowd of pages cannot hold up play.
const REST_PER_WAIT = 10;
const site = document.getElementById("notice").dataset;
const STOPPED = { message: gettext("The site's clocks have stopped. No hand is dealt and nobody's time runs out until they are back.") };
const SIGNED_OUT = {
  message: gettext("You have been signed out."),
  link: `${site.signIn}?${new URLSearchParams({ next: location.pathname })}`,
  linkText: gettext("Sign in"),
};
let trouble = null;
let sinceAskedMs = 0;
let isAsking = false;
let isWanted = false;
let restUntil = 0;
let waitedMs = 0;

function pace() {
  if (trouble === SIGNED_OUT) return Infinity;
  if (document.querySelector("#my-tables a")) return OFTEN_MS;
  if (document.hidden) return document.querySelector("[data-awaits-notice]") ? SELDOM_MS : Infinity;
  // A table's socket says when there is a notice, but not when it is out of date.
  return !trouble && !showingId() && document.querySelector("[data-connection=live]") ? SELDOM_MS : OFTEN_MS;
}

async function update() {
  isWanted = isAsking || Date.now() < restUntil;
  if (isWanted) return;
  [isAsking, sinceAskedMs] = [true, 0];
  const options = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(ANSWER_MS) };
  const showing = showingId() ?? 0;
  const query = new URLSearchParams({ here: location.pathname, showing });
  const answer = await fetch(`${site.updates}?${query}`, options)
    .then((response) => response.json())
    .catch(() => ({}));
  [isAsking, waitedMs] = [false, sinceAskedMs];
  await take(answer, showing);
}

async function take({ error, name, html, notices, unread, stillHolds, clocksRun, announcement }, showing) {
  if (error === "suspended" || (name && name !== site.name)) return location.reload();
  if (error === "signed_out") {
    trouble = SIGNED_OUT;
    document.getElementById("my-tables").replaceChildren();
    queue([], 0, showing);
  } else if (html) {
    trouble = clocksRun ? null : STOPPED;
    document.dispatchEvent(new CustomEvent("notices", { detail: notices }));
    await htmx.swap({ text: html, swap: "none", target: document.body, sourceElement: document.body });
    document.getElementById("unread").textContent = unread ? ngettext("{count} new", "{count} new", unread) : "";
    queue(notices, unread, stillHolds ? null : showing);
    document.dispatchEvent(new CustomEvent("announcement", { detail: announcement }));
  }
  // A guest has none.
  document.getElementById("balance")?.toggleAttribute("hidden", trouble === SIGNED_OUT);
  setTrouble(trouble);
}

function tick() {
  pass(TICK_MS);
  sinceAskedMs += TICK_MS;
  if (isWanted || sinceAskedMs >= Math.max(pace(), REST_PER_WAIT * (waitedMs - TICK_MS))) update();
}

const updateIfSeen = () => document.hidden || update();
new Worker(new URL("ticker.js", import.meta.url)).onmessage = tick;
document.addEventListener("update-wanted", update);
document.addEventListener("visibilitychange", updateIfSeen);
addEventListener("focus", updateIfSeen);
// A form may renew the session, and the answer to a poll with the old cookie would delete the new one.
addEventListener("submit", ({ defaultPrevented, target }) => {
  if (!defaultPrevented && target.getAttribute("method") === "post") restUntil = Date.now() + ANSWER_MS;
});
updateIfSeen();
