// The drill's keys and filters. The server deals and grades.
import { gettext } from "../../site/words.js";

const $ = (selector) => document.querySelector(selector);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog, select")) return;
  // On a link or a button these two keep their own meanings.
  const isOnward = (key === " " || key === "Enter") && !target.closest("button, a:not(#next)");
  const control = isOnward ? $("#next") : $(`[data-key="${CSS.escape(key.toLowerCase())}"]`);
  if (control || isOnward) event.preventDefault();
  control?.click();
});

// Next takes the place of the answers, so the second half of a double click would skip the verdict.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("#next")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

document.addEventListener("htmx:after:settle", () => {
  const { said } = $("#round").dataset;
  if ($("#said").textContent !== said) $("#said").textContent = said;
});

// A refusal explains itself in the dialog. A lost or failed request has no words of its own.
function sayIfFailed({ target, detail }) {
  if (!target.closest?.("#round") || (!detail.error && detail.ctx.response.status < 500)) return;
  $("#trouble").textContent = target.id === "next"
    ? gettext("The site did not deal the next hand. Try again.")
    : gettext("The site did not grade your answer. Try again.");
}
document.addEventListener("htmx:error", sayIfFailed);
document.addEventListener("htmx:response:error", sayIfFailed);

$("#filters").addEventListener("change", ({ currentTarget }) => currentTarget.requestSubmit());
