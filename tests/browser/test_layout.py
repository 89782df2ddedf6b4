"""The felt at every size of table: nothing overlaps, nothing is cut off, and nothing scrolls."""

import gzip
import uuid
from dataclasses import replace
from functools import cache

import pytest
from django.utils import timezone

from poker.felt.live import snapshots
from poker.models import Table
from poker.rules.room import commands
from tests.support.accessibility import serious_faults
from tests.support.browser import DESKTOP, PHONE
from tests.support.room import CAST, Room, person
from wallet.amounts import COIN

SMALL_PHONE = {"width": 360, "height": 640}
PIECES = (
    ".plate, .hole, .label, .clock, .bet, .dealer, .pot, .rake, .board, .outcome > *, .own-cards, "
    ".tile, .hand-name, .switch, .prompt > *, .bar span, #open-menu, #open-proof, #welcome"
)
FAULTS = """pieces => {
  const visible = selector => [...document.querySelectorAll(selector)]
    .filter(piece => piece.checkVisibility({visibilityProperty: true}) && piece.offsetWidth);
  const boxes = visible(pieces).map(piece => [piece, piece.getBoundingClientRect()]);
  const seat = piece => piece.closest('[data-seat]')?.dataset.seat ?? '';
  const name = piece => `${piece.className || piece.id || piece.innerText} ${seat(piece)}`;
  const overlap = (a, b) => [
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  ];
  const {scrollWidth, scrollHeight} = document.documentElement;
  const faults = scrollHeight > innerHeight || scrollWidth > innerWidth ? ['the page scrolls'] : [];

  boxes.forEach(([one, a], i) => {
    if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight)
      faults.push(`${name(one)} is off the screen`);
    for (const [other, b] of boxes.slice(i + 1)) {
      const tucked = one.matches('.hole') && one.nextElementSibling === other;
      if (!tucked && !one.contains(other) && overlap(a, b).every(length => length > 1))
        faults.push(`${name(one)} overlaps ${name(other)}`);
    }
  });

  for (const text of visible('.stack-size, .label, .outcome, .who'))
    if (text.scrollWidth > text.clientWidth + 1) faults.push(`${name(text)} does not fit`);

  // A bet, and the button, must be plainly nearer to their own seat than to any other.
  const gap = (a, b) => Math.hypot(...overlap(a, b).map(length => Math.min(length, 0)));
  const seats = boxes.filter(([piece]) => piece.matches('.plate, .label, .own-cards'));
  for (const [one, a] of boxes.filter(([piece]) => piece.matches('.bet, .dealer'))) {
    const nearest = isOwn => Math.min(...seats
      .filter(([piece]) => (seat(piece) === seat(one)) === isOwn).map(([, b]) => gap(a, b)));
    if (nearest(true) * 1.3 > nearest(false)) faults.push(`${name(one)} could be another seat's`);
  }
  return faults;
}"""


def rich_room(seats, **options):
    """The widest names that there can be, and stacks of seven figures, no two alike."""
    room = Room(seats=seats, small_blind=20_000 * COIN, big_blind=40_000 * COIN, **options)
    room.now = timezone.now()
    for k, name in enumerate(CAST[:seats]):
        player = replace(person(name), name=name.ljust(20, "W"))
        room.apply(commands.Sit(player, None, 7_999_999_99 - k * 111_111_11, 10**10))
    room.wait_until(lambda: room.table.deal)
    return room


def play(room, moves):
    """As `Room.play`, which knows its players only by their short names."""
    for word in moves.split():
        seat = room.table.seat_to_act
        named = seat.person
        seat.person = person(named.name.rstrip("W"))
        room.play(word)
        room.table.seat_of(named.id).person = named


@cache
def crowded_moments(seats):
    return list(_moments(seats))


def _moments(seats):
    """Each is a state of the table, and who looks at it."""
    for runs in (1, 2):
        room = rich_room(seats, runs=runs, button=seats // runs - 1)
        while not room.table.deal.hand.boards[0]:
            play(room, "call" if room.legal.call else "check")
        play(room, "88888.88" + " call" * (seats - 2))
        if runs == 1:
            yield room.table.copy(), room.table.seat_to_act.person.id
        else:
            room.wait(26)
            yield room.table.copy(), room.table.deal.players[0].person.id
        while room.to_act:
            play(room, "all-in")
        yield room.table.copy(), None if runs == 1 else 1
        room.run_out()
        yield room.table.copy(), 2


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


def faults(page):
    return page.evaluate(FAULTS, PIECES)


def frozen_table(site, visitors, size):
    """A table's page that hears nothing more from the site."""
    page = visitors.open(site, size=size, reduced_motion="reduce")
    page.route_web_socket("**/socket", lambda _: None)
    page.route("**/felt?*", lambda route: route.fulfill(json=snapshots.site_time()))
    page.goto(site.table("Micro"))
    return page


@pytest.mark.parametrize("size", [DESKTOP, PHONE, SMALL_PHONE], ids=["desktop", "phone", "small"])
def test_nothing_overlaps(site, visitors, size):
    page = frozen_table(site, visitors, size)
    found = []
    for seats in range(2, 10):
        for moment, (state, viewer) in enumerate(crowded_moments(seats)):
            show(page, state, viewer)
            found += [f"{seats} seats, moment {moment}: {fault}" for fault in faults(page)]
    assert not found, "\n".join(found)


def test_axe_finds_nothing_serious(site, visitors):
    page = frozen_table(site, visitors, DESKTOP)
    assert serious_faults(page) == []
    for moment in (0, 1, -1):
        show(page, *crowded_moments(6)[moment])
        assert serious_faults(page) == []


def test_a_first_visit_weighs_under_150_kb_compressed(site, visitors):
    page = visitors.open(site, "weigher")
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto(site.table("Your Seed"))
    page.wait_for_selector("#main[data-connection=live]")
    bodies = {each.url: page.request.get(each.url).body() for each in responses}
    assert any(url.endswith("sounds.js") for url in bodies)
    assert sum(len(gzip.compress(body)) for body in bodies.values()) < 150_000
