// Gathers the last few lines that each snapshot carries, and asks for any that it has missed.
import { followEnd, isShown } from "./pane.js";

const HANDS_KEPT = 30;
const ANSWER_MS = 8000;

export function watchDealerLog(table, pane) {
  const follow = followEnd(pane);
  const hands = new Map();
  let [lacksLines, isAsking, mustAskAgain] = [true, false, false];

  function handFor(number) {
    if (!hands.has(number)) {
      const [box, link, list] = ["div", "a", "ol"].map((tag) => document.createElement(tag));
      link.textContent = `Hand #${number}`;
      box.append(link, list);
      const later = [...hands.keys()].filter((other) => other > number);
      pane.insertBefore(box, hands.get(Math.min(...later))?.box ?? null);
      hands.set(number, { box, link, list, done: false });
    }
    return hands.get(number);
  }

  function take({ hand: number, start, html, done }) {
    const hand = handFor(number);
    const known = hand.list.childElementCount;
    if (start > known) {
      lacksLines = true;
      return;
    }
    // The site's own markup, in which it has escaped the names.
    const lines = Object.assign(document.createElement("ol"), { innerHTML: html });
    hand.list.append(...[...lines.children].slice(known - start));
    if (done) {
      hand.done = true;
      Object.assign(hand.link, { href: `${table.dataset.url}/hands/${number}`, target: "_blank" });
    }
    while (hands.size > HANDS_KEPT) {
      const oldest = Math.min(...hands.keys());
      hands.get(oldest).box.remove();
      hands.delete(oldest);
    }
  }

  let onFelt = 0;
  function read() {
    const end = document.getElementById("log-end");
    const hand = +(end.dataset.hand ?? 0);
    const leftUnfinished = hand !== onFelt && hands.get(onFelt)?.done === false;
    const skipped = hand > 1 && hand !== onFelt && !hands.has(hand - 1);
    lacksLines ||= leftUnfinished || skipped;
    onFelt = hand;
    if (hand) take({ hand, start: end.start, html: end.innerHTML, done: "done" in end.dataset });
    // Scrolling forces a layout, which can wait for the next frame.
    requestAnimationFrame(() => follow());
  }

  function update() {
    read();
    if (lacksLines && isShown(pane)) ask();
  }

  async function ask() {
    mustAskAgain = isAsking;
    if (isAsking) return;
    [isAsking, lacksLines] = [true, false];
    try {
      const response = await fetch(`${table.dataset.url}/log`, { signal: AbortSignal.timeout(ANSWER_MS) });
      (await response.json()).passages.forEach(take);
    } catch {
      // The next snapshot tries again.
      lacksLines = true;
    }
    isAsking = false;
    // Only something new is reason to ask again: the site may no longer have what is missing.
    if (mustAskAgain) update();
    else read();
  }

  table.addEventListener("snapshot", update);
  read();
  // This also runs at the start, and whenever the log comes into view.
  new ResizeObserver(update).observe(pane);
}
