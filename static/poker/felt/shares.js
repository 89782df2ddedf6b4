// The lines under a board take turns. While a share of a pot is told, its winner's five cards are lit.
// The server puts up the first, and gives each share its cards in `data-lit`.
import { siteTime } from "./countdown.js";

const TURN_MS = 2000;
const SHORTEST_TURN_MS = 600;
let round = {};

const all = (selector) => [...document.querySelectorAll(selector)];

/** Many shares go faster, so that each has had its turn before the next hand. */
function begin(name, shares) {
  const { nextHandAt = Infinity } = document.getElementById("centre").dataset;
  const turnMs = Math.min(Math.max((nextHandAt - siteTime()) / (shares.length || 1), SHORTEST_TURN_MS), TURN_MS);
  return { name, turnMs, at: performance.now(), first: shares.findIndex((share) => share.matches(".now")) };
}

function light(share) {
  const lit = share.dataset.lit.split(" ");
  const board = share.parentElement.previousElementSibling;
  for (const card of all(":is(.board, .hole, .own-cards:not(.folded)) [data-card]")) {
    // Two boards may have cards in common.
    const isLit = lit.includes(card.dataset.card) && (card.closest(".board") ?? board) === board;
    card.classList.toggle("lit", isLit);
    card.classList.toggle("dim", !isLit);
  }
}

/** Call after the felt is drawn, which puts up the first again. */
export function paintShares() {
  const [boxes, shares] = [all(".outcome"), all(".outcome > [data-lit]")];
  const name = boxes.map(({ id }) => id).join();
  if (name !== round.name) round = begin(name, shares);
  const turn = Math.floor((performance.now() - round.at) / round.turnMs);
  const now = shares[(round.first + turn) % shares.length];
  for (const box of boxes) {
    const lines = [...box.children];
    const up = box.contains(now ?? null) ? now : lines[box.querySelector("[data-lit]") ? 0 : turn % lines.length];
    for (const line of lines) {
      line.classList.toggle("up", line === up);
      line.classList.toggle("now", line === now);
    }
  }
  if (now) light(now);
}

setInterval(paintShares, 100);
