"""The felt at every size of table: nothing overlaps, and nothing scrolls."""

import uuid

import pytest

from poker.live import snapshots
from poker.models import Table
from tests.support.browser import DESKTOP, PHONE
from tests.support.room import CAST, Room

SMALL_PHONE = {"width": 360, "height": 640}
PIECES = (
    ".plate, .hole, .label, .clock, .bet, .dealer, .pot, .board, .outcome > *, .own-cards, .tile, "
    ".hand-name, .switch, .prompt > *, .bar span, #open-menu"
)
FAULTS = """pieces => {
  const boxes = [...document.querySelectorAll(pieces)]
    .filter(piece => piece.checkVisibility() && piece.offsetWidth)
    .map(piece => [piece, piece.getBoundingClientRect()]);
  const seat = piece => piece.closest('[data-seat]')?.dataset.seat ?? '';
  const name = piece => `${piece.className || piece.innerText} ${seat(piece)}`;
  const faults = document.documentElement.scrollHeight > innerHeight ? ['the page scrolls'] : [];
  boxes.forEach(([one, a], i) => {
    if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight)
      faults.push(`${name(one)} is off the screen`);
    for (const [other, b] of boxes.slice(i + 1)) {
      const tucked = one.matches('.hole') && one.nextElementSibling === other;
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (!tucked && across > 1 && down > 1) faults.push(`${name(one)} overlaps ${name(other)}`);
    }
  });
  return faults;
}"""


def crowded_moments(seats):
    """Bets all round, seen by the last to act and by the bettor; a showdown on two boards."""
    room = Room(seats=seats, runs=2)
    for k, name in enumerate(CAST[:seats]):
        room.sit(name, buy_in=2_000_000 - k * 111)
    room.next_hand()
    while len(room.table.deal.hand.boards[0]) < 3:
        room.play("call" if room.legal.call else "check")
    room.play("1234.56" + " call" * (seats - 2))
    yield room.table, room.table.seat_to_act.person.id
    yield room.table, room.table.deal.players[0].person.id
    while room.to_act:
        room.play("all-in")
    room.run_out()
    yield room.table, 2


def show(page, state, viewer):
    html = snapshots.snapshot_of(Table(id=uuid.uuid4()), state).html_for(viewer)
    page.evaluate(
        """([html, seats]) => {
          const target = document.getElementById('main');
          target.dataset.seats = seats;
          return htmx.swap({text: html, swap: 'none', target, sourceElement: target});
        }""",
        [html, state.spec.seat_count],
    )


@pytest.mark.parametrize("size", [DESKTOP, PHONE, SMALL_PHONE], ids=["desktop", "phone", "small"])
def test_nothing_overlaps(site, visitors, size):
    page = visitors.open(site, size=size, reduced_motion="reduce")
    page.route_web_socket("**/socket", lambda _: None)
    page.goto(site.table("Micro"))
    faults = []
    for seats in range(2, 10):
        for moment, (state, viewer) in enumerate(crowded_moments(seats)):
            show(page, state, viewer)
            faults += [
                f"{seats} seats, moment {moment}: {f}" for f in page.evaluate(FAULTS, PIECES)
            ]
    assert not faults, "\n".join(faults)
