// A move chosen ahead of one's turn. It stays in this page, so nobody else can learn of it.
// The server marks each offer with `data-ahead`, and the tile that fulfils it with `data-answers`.

let chosen = null;

function paint() {
  for (const offer of document.querySelectorAll("[data-ahead]")) offer.ariaPressed = offer.dataset.ahead === chosen;
}

/** Call after every snapshot. Returns the tile to press, once the chosen move is due. */
export function dueTile() {
  if (chosen === null) return null;
  const tile = document.querySelector(`[data-answers~="${chosen}"]`);
  if (!document.querySelector(`[data-ahead="${chosen}"]`)) chosen = null;
  paint();
  return tile;
}

export function watchPreactions(table) {
  table.addEventListener("click", ({ target }) => {
    const offer = target.closest("[data-ahead]")?.dataset.ahead;
    if (!offer) return;
    chosen = offer === chosen ? null : offer;
    paint();
  });
}
