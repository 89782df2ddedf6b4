// On every page: whatever htmx loads into the dialog is shown.
const dialog = document.getElementById("dialog");

dialog.addEventListener("htmx:after:settle", () => {
  document.querySelector(":popover-open")?.hidePopover();
  if (!dialog.open) dialog.showModal();
});

// A click on the backdrop lands on the dialog itself, outside its box.
dialog.addEventListener("mousedown", ({ target, offsetX, offsetY }) => {
  const inside = offsetX >= 0 && offsetX <= dialog.offsetWidth && offsetY >= 0 && offsetY <= dialog.offsetHeight;
  if (target === dialog && !inside) dialog.close();
});
