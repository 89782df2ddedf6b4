// Feeds a signed-in page's band with notices, and with what is wrong at present.
import { follow, line } from "./live.js";
import { pass, queue, setTrouble } from "./notices.js";
import { gettext, ngettext } from "./words.js";

const site = document.getElementById("notice").dataset;
const STOPPED = { message: gettext("The site's clocks have stopped. No hand is dealt and nobody's time runs out until they are back.") };
const SIGNED_OUT = {
  message: gettext("You have been signed out."),
  link: `${site.signIn}?${new URLSearchParams({ next: location.pathname })}`,
  linkText: gettext("Sign in"),
};
let [isSignedOut, clocksRun] = [false, true];

function showTrouble() {
  // A guest has none.
  document.getElementById("balance")?.toggleAttribute("hidden", isSignedOut);
  setTrouble(isSignedOut ? SIGNED_OUT : clocksRun ? null : STOPPED);
}

function take({ name, notices, unread, holding }) {
  if (name !== site.name) return location.reload();
  isSignedOut = false;
  document.dispatchEvent(new CustomEvent("notices", { detail: notices }));
  document.getElementById("unread").textContent = unread ? ngettext("{count} new", "{count} new", unread) : "";
  queue(notices, unread, holding);
  showTrouble();
}

function end({ error }) {
  if (error === "suspended") return location.reload();
  isSignedOut = true;
  document.getElementById("my-tables").replaceChildren();
  queue([], 0, null);
  showTrouble();
}

follow("notices", take, { onRefusal: end });
line.addEventListener("tick", ({ detail }) => pass(detail));
document.addEventListener("clocks", ({ detail }) => {
  clocksRun = detail;
  showTrouble();
});
