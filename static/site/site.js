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

/** What was typed stays in its form, where the site's refusal would take the form's place. */
function keepTyped(event) {
  const { sourceElement: form, response, text } = event.detail.ctx ?? {};
  if (!form?.matches("#dialog form:has(textarea, input:not([type=hidden]))")) return;
  if (event.type === "htmx:after:request" && response.status < 400) return;
  const answer = new DOMParser().parseFromString(text ?? "", "text/html");
  // This is the form again, with what was typed and what is wrong with it.
  if (answer.querySelector("form[method=post]")) return;
  event.preventDefault();
  const line = Object.assign(document.createElement("p"), { className: "refusal", role: "alert" });
  line.textContent = answer.querySelector(".dialog-head + p")?.textContent ?? "The site did not answer. Try again.";
  for (const earlier of form.querySelectorAll(":scope > .refusal")) earlier.remove();
  form.append(line);
  if (!dialog.open) dialog.showModal();
  line.scrollIntoView({ block: "nearest" });
}

dialog.addEventListener("htmx:after:request", keepTyped);
dialog.addEventListener("htmx:error", keepTyped);

// Nobody reads the lobby in a hidden tab, so it is not fetched there.
document.addEventListener("htmx:before:request", (event) => {
  if (document.hidden && event.target.matches?.("[data-rests-unseen]")) event.preventDefault();
});
