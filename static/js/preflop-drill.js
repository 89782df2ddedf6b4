// The drill's keys and filters. The server deals and grades.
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

$("#filters").addEventListener("change", ({ currentTarget }) => currentTarget.requestSubmit());
