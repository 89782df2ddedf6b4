// On every page: whatever htmx loads into the dialog is shown.
import { gettext } from "./words.js";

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

/** A dialog's form that fails says why, and keeps what was typed, which the site's refusal would replace. */
function showFailure(event) {
  const { sourceElement: form, target, request, response, text } = event.detail.ctx ?? {};
  if (target !== dialog || request.method !== "POST" || (form.isConnected && !dialog.contains(form))) return;
  const isRefusal = event.type === "htmx:after:request";
  if (isRefusal && (response.status < 400 || !form.matches("#dialog form:has(textarea, input:not([type=hidden]))"))) return;
  const answer = new DOMParser().parseFromString(text ?? "", "text/html");
  // This is the form again, with what was typed and what is wrong with it.
  if (answer.querySelector("form[method=post]")) return;
  event.preventDefault();
  const line = dialog.querySelector("p.refusal") ?? form.appendChild(document.createElement("p"));
  line.className = "refusal";
  line.setAttribute("role", "alert");
  line.textContent = answer.querySelector(".dialog-head + p")?.textContent ?? gettext("The site did not answer. Try again.");
  if (!dialog.open && dialog.contains(line)) dialog.showModal();
  line.scrollIntoView({ block: "nearest" });
}

document.addEventListener("htmx:after:request", showFailure);
document.addEventListener("htmx:error", showFailure);
