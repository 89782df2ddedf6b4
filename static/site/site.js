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
