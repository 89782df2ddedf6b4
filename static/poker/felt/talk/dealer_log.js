// Gathers the last few lines that each snapshot carries, and asks for any that it has missed.
import { gettext } from "../../../site/words.js";
import { followEnd, isShown } from "./pane.js";

const HANDS_KEPT = 30;
const ANSWER_MS = 8000;

export function watchDealerLog(table, pane) {
  const follow = followEnd(pane);
  const hands = new Map();
  // Of a home game's ledger: how many lines are here, and the hand that the last one follows.
  const ledger = { lines: 0, hand: 0 };
  let [lacksLines, isAsking, mustAskAgain] = [true, false, false];

  function insert(element, order) {
    element.dataset.order = order;
    let before = pane.lastElementChild;
    while (before.dataset.order > order) before = before.previousElementSibling;
    before.after(element);
  }

  function takeLedgerLine({ number, text, hand }) {
    lacksLines ||= number > ledger.lines + 1;
    if (number !== ledger.lines + 1) return;
    Object.assign(ledger, { lines: number, hand: Math.max(hand, ledger.hand) });
    insert(Object.assign(document.createElement("p"), { className: "ledger-line", textContent: text }), ledger.hand + 0.5);
  }

  function handFor(number) {
    if (!hands.has(number)) {
      const [box, link, list] = ["div", "a", "ol"].map((tag) => document.createElement(tag));
      link.textContent = gettext("Hand #{number}", { number });
      box.append(link, list);
      insert(box, number);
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
    // Cards that are shown after the hand can change its last lines.
    const isAmended = hand.done && done && !hand.list.innerHTML.endsWith(lines.innerHTML);
    while (isAmended && hand.list.childElementCount > start) hand.list.lastElementChild.remove();
    hand.list.append(...[...lines.children].slice(hand.list.childElementCount - start));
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

  let [onFelt, handBefore] = [0, null];
  function read() {
    const end = document.getElementById("log-end");
    const hand = +(end.dataset.hand ?? 0);
    const leftUnfinished = hand !== onFelt && hands.get(onFelt)?.done === false;
    const skipped = hand > 1 && hand !== onFelt && !hands.has(hand - 1);
    lacksLines ||= leftUnfinished || skipped;
    onFelt = hand;
    if (hand) take({ hand, start: end.start, html: end.innerHTML, done: "done" in end.dataset });
    const game = document.getElementById("game");
    // Until the site has been asked, nothing says which hands its lines belong between.
    lacksLines ||= game?.dataset.lines > ledger.lines && (isAsking || game.dataset.hand !== handBefore);
    handBefore = game?.dataset.hand;
    if (game && !lacksLines && !isAsking) {
      [...game.children].forEach((line, k) => takeLedgerLine({ number: game.start + k, text: line.textContent, hand: +game.dataset.hand }));
    }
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
      const { url } = table.dataset;
      const response = await fetch(`${url}/log${ledger.lines ? `?lines=${ledger.lines}` : ""}`, { signal: AbortSignal.timeout(ANSWER_MS) });
      const answer = await response.json();
      if (url === table.dataset.url) answer.passages.forEach(take);
      for (const line of answer.ledger ?? []) {
        // A full ledger has gaps, which no asking would fill.
        ledger.lines = Math.max(ledger.lines, line.number - 1);
        takeLedgerLine(line);
      }
    } catch {
      // The next snapshot tries again.
      lacksLines = true;
    }
    isAsking = false;
    // Only something new is reason to ask again: the site may no longer have what is missing.
    if (mustAskAgain) update();
    else read();
  }

  table.addEventListener("moved", () => {
    for (const { box } of hands.values()) box.remove();
    hands.clear();
    [onFelt, lacksLines] = [0, true];
  });
  table.addEventListener("snapshot", update);
  read();
  // This also runs at the start, and whenever the log comes into view.
  new ResizeObserver(update).observe(pane);
}
