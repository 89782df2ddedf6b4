// A move chosen ahead of one's turn. It stays in this browser's tab, so nobody else can learn of it.
// The server marks each offer with `data-ahead`, and the tile that fulfils it with `data-answers`.
import { ask, post } from "./commands.js";

// By table, for when the tab has no storage.
const inPage = new Map();
const away = new Set();

function chosenAt(url) {
  try {
    return sessionStorage.getItem(`ahead ${url}`);
  } catch {
    return inPage.get(url) ?? null;
  }
}

function choose(url, choice) {
  inPage.set(url, choice);
  try {
    if (choice) sessionStorage.setItem(`ahead ${url}`, choice);
    else sessionStorage.removeItem(`ahead ${url}`);
  } catch {
    // The choice then lasts as long as the page.
  }
}

/** An offer names a decision by its hand's number, which a restored site uses again, and for any seat. */
function choiceOf(offer, page) {
  const { commitment } = JSON.parse(page.querySelector("#evidence").dataset.json);
  return [commitment, page.querySelector("#own").dataset.seat, offer].join(" ");
}

/** Returns the tile to press, once the chosen move is due. A choice that is no longer on offer lapses. */
export function dueTile(url, page = document) {
  const chosen = chosenAt(url);
  const isChosen = (offer) => chosen !== null && choiceOf(offer, page) === chosen;
  const offers = [...page.querySelectorAll("[data-ahead]")];
  for (const offer of offers) offer.ariaPressed = isChosen(offer.dataset.ahead);
  if (!offers.some((offer) => offer.ariaPressed === "true")) choose(url, null);
  return [...page.querySelectorAll("[data-answers]")].find((tile) => tile.dataset.answers.split(" ").some(isChosen));
}

/** On a turn at a table whose page the player has left. Resolves to whether a chosen move was played. */
export async function playWhileAway(url) {
  if (!chosenAt(url) || away.has(url)) return false;
  away.add(url);
  try {
    const { html } = await (await ask(`${url}/felt`)).json();
    const tile = dueTile(url, new DOMParser().parseFromString(html, "text/html"));
    return Boolean(tile) && !(await post(url, "act", Object.fromEntries(new FormData(tile.form, tile)))).error;
  } catch {
    // The strip goes on showing the turn.
    return false;
  } finally {
    away.delete(url);
  }
}

export function watchPreactions(table) {
  table.addEventListener("click", ({ target }) => {
    const [offer, url] = [target.closest("[data-ahead]"), table.dataset.url];
    if (!offer) return;
    choose(url, offer.ariaPressed === "true" ? null : choiceOf(offer.dataset.ahead, document));
    dueTile(url);
  });
}
