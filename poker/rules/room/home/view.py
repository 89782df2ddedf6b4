"""What the members of a home game may see of it, besides its table."""

from msgspec import Struct

from poker.rules.engine import Card
from poker.rules.history.record import Person
from poker.rules.room.games import game_at
from poker.rules.room.home.showing import may_hunt_rabbit
from poker.rules.room.state import ChipRequest, TableState


class HomeView(Struct, frozen=True):
    maker: Person
    host: Person
    # None for someone who has been removed, and is finishing their hand.
    invitation: str | None
    was_taken_over: bool
    # It is true from the host's order on, though a hand in play is finished first.
    is_paused: bool
    is_ending: bool
    requests: tuple[ChipRequest, ...]
    # The ledger's last lines in words, and the number of the very last.
    latest: tuple[str, ...]
    lines: int
    # Of the last hand, until the next deal: who has shown which cards, and the rabbit's.
    revealed: tuple[tuple[Person, tuple[Card | None, ...]], ...]
    rabbit: tuple[Card, ...]
    may_hunt_rabbit: bool


def home_view(table: TableState, viewer: int | None = None) -> HomeView | None:
    if (host := game_at(table).organiser.host(table)) is None:
        return None
    home, last = table.home_game, None if table.live_deal else table.last_hand
    shown = [(p.person, last.revealed_by(k)) for k, p in enumerate(last.players)] if last else []
    return HomeView(
        maker=home.maker,
        host=host,
        invitation=None if viewer in home.removed else home.invitation,
        was_taken_over=home.was_taken_over,
        is_paused=home.is_paused,
        is_ending=table.closed_at is not None,
        requests=home.requests,
        latest=home.latest,
        lines=home.lines,
        revealed=tuple((person, cards) for person, cards in shown if any(cards)),
        rabbit=last.rabbit if last else (),
        may_hunt_rabbit=may_hunt_rabbit(table),
    )


def shut_out(table: TableState) -> list[int]:
    """The ids of those who were removed, once they have finished their hand."""
    return [each for each in game_at(table).organiser.removed(table) if not table.seat_of(each)]
