// On every page, admin's too: the second press of a double click does nothing more.

// As long as a double click can take.
const DOUBLE_MS = 500;
// The first click may have been on the page before this one.
let clicked = { control: null, at: performance.now() };
let sent = null;

const isRecent = (press) => press && performance.now() - press.at < DOUBLE_MS;

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// The first click may have put another control under the pointer.
addEventListener("click", (event) => {
  const control = event.target.closest("a, button, [type=submit]");
  if (control && event.detail > 1 && isRecent(clicked) && control !== clicked.control) ignore(event);
  else clicked = { control, at: performance.now() };
}, true);

addEventListener("submit", (event) => {
  if (event.target.getAttribute("method") !== "post") return;
  const control = event.submitter ?? event.target;
  if (isRecent(sent) && control === sent.control) ignore(event);
  else sent = { control, at: performance.now() };
}, true);

// After a change to a field, the same button says something new.
addEventListener("input", () => (sent = null), true);
