// On every page, admin's too: the second press of a double click does nothing more.
// It is no module, since that would run only once the page's controls could already be pressed.
"use strict";

{
  // As long as a double click can take.
  const DOUBLE_MS = 500;
  // The first click may have been on the page before this one.
  let clicked = { control: null, at: performance.now() };
  let sent = null;

  // By when the button was pressed, which on a busy phone is well before the page hears of it.
  const isSoonAfter = (press, at) => press && at - press.at < DOUBLE_MS;

  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // The first click may have put another control under the pointer. A link followed twice would load
  // its dialog again, over what has been typed.
  addEventListener("click", (event) => {
    const [control, at] = [event.target.closest("a, button, [type=submit]"), event.timeStamp];
    const isSecond = control && event.detail > 1 && isSoonAfter(clicked, at);
    if (isSecond && (control !== clicked.control || control.matches("a"))) ignore(event);
    else clicked = { control, at };
  }, true);

  // Enter in a field clicks the form's button too. A form without a button looks after itself.
  addEventListener("submit", (event) => {
    if (event.target.getAttribute("method") !== "post" || !event.submitter) return;
    const [control, at] = [event.submitter, event.submitter === clicked.control ? clicked.at : event.timeStamp];
    if (sent?.control === control && isSoonAfter(sent, at)) ignore(event);
    else sent = { control, at };
  }, true);

  // After a change to a field, the same button says something new.
  addEventListener("input", () => (sent = null), true);
}
