// What this tab has seen of each hand, written down before the proof is out. It outlasts a reload.

export class Witness {
  #key;

  constructor(tableId) {
    this.#key = `witness ${tableId}`;
    Object.assign(this, { hands: {}, alarms: [], dismissed: [] }, this.#load());
  }

  /** The notes on one hand. Nothing in them is overwritten, so the server cannot take anything back. */
  hand(number) {
    return (this.hands[number] ??= { commitments: [], cards: [], dealtSeeds: [], sentSeeds: [] });
  }

  /** `told` is the snapshot's public evidence, and `own` the viewer's, or null without a seat. */
  observe(told, own) {
    const next = this.hand(told.hand + 1);
    next.wasAnnounced ??= !next.commitments.length;
    add(next.commitments, told.nextCommitment);
    if (told.dealtIn.length) noteFelt(this.hand(told.hand), told, own);
    const last = told.last && this.hand(told.last.hand);
    if (told.dealtIn.length && told.last?.hand === told.hand) last.sawEnd = true;
    // A sealed deck owes a player the openings of their own cards, and tells them only while seated.
    if (own && last?.own && own.id === last.own.id) last.ownOpenings ??= own.openings;
  }

  save() {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(this));
    } catch {
      // Where storage is forbidden, the notes last until the next reload.
    }
  }

  #load() {
    try {
      return JSON.parse(sessionStorage.getItem(this.#key));
    } catch {
      return null;
    }
  }
}

/** Cards are read off the felt itself: what counts is what the player was shown. */
function noteFelt(notes, told, own) {
  if (told.commitment) add(notes.commitments, told.commitment);
  if (told.playerSeeds) add(notes.dealtSeeds, told.playerSeeds);
  notes.cardsEach ??= told.cardsEach;
  notes.seats ??= fromButtonsLeft(told.dealtIn);
  const noteHole = (seat, cards, isOwn) => cards.forEach((card, index) => card && add(notes.cards, { seat, index, card, isOwn }));
  for (const place of document.querySelectorAll("#felt .place[data-seat]")) {
    noteHole(+place.dataset.seat, cardsIn(place));
  }
  const ownCards = cardsIn(document.getElementById("own"));
  if (own && ownCards.length) {
    notes.own ??= { seat: own.seat, id: own.id };
    noteHole(own.seat, ownCards, true);
  }
  const boards = [...document.querySelectorAll("#felt .board")].map(cardsIn);
  const [first = [], second = []] = boards;
  // Until the first run is complete, the second holds just the streets that they share. Two boards share none.
  if (boards.length > 1 && first.length < 5) notes.shared ??= first[0] === second[0] ? second.length : 0;
  communityOf([first, second], notes.shared).forEach((card) => add(notes.cards, card));
}

/** A second run shares whole streets with the first, and takes the rest from after its river, as a second board takes all. */
export function communityOf([first = [], second = []], shared) {
  shared ??= [4, 3, 0].find((count) => second.length >= count && same(second.slice(0, count), first.slice(0, count)));
  return [...first.map((card, index) => ({ index, card })), ...second.slice(shared).map((card, i) => ({ index: 5 + i, card }))];
}

/** The order of the deal follows from where the button is shown, whatever order the server lists. */
function fromButtonsLeft(seats) {
  const button = +document.getElementById("dealer")?.dataset.seat;
  if (Number.isNaN(button)) return seats;
  return [...seats].sort((a, b) => (a <= button) - (b <= button) || a - b);
}

/** One that is face down is undefined, and keeps its place. */
const cardsIn = (element) => [...element.querySelectorAll(".card, [data-card]")].map((card) => card.dataset.card);

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function add(list, item) {
  if (!list.some((each) => same(each, item))) list.push(item);
}
