"""A settled hand as one viewer may see it. Pages, JSON and exports take hole cards from here."""

from dataclasses import dataclass, replace

from poker.rules.engine import HoleCards
from poker.rules.history.record import HandRecord


@dataclass(frozen=True)
class TableDetails:
    """What a record does not say about its table."""

    name: str
    seat_count: int
    entry: int
    # Among the tables of its tournament.
    number: int = 1


@dataclass(frozen=True)
class SeenHand:
    """`serial` tells it from the hands of all tables. `hero` is the viewer, if dealt in."""

    record: HandRecord
    table: TableDetails
    serial: int
    hero: int | None
    hole_cards: tuple[HoleCards | None, ...]
    all_cards_up: bool = False

    @property
    def names(self) -> list[str]:
        return [player.person.name for player in self.record.players]

    def with_all_cards_up(self) -> "SeenHand":
        """For staff who review a hand. The caller answers for who gets it."""
        hole_cards = tuple(player.hole_cards for player in self.record.players)
        return replace(self, hole_cards=hole_cards, all_cards_up=True)


def seen_by(viewer: int | None, record: HandRecord, table: TableDetails, serial: int) -> SeenHand:
    hero = next((k for k, p in enumerate(record.players) if p.person.id == viewer), None)
    return SeenHand(record, table, serial, hero, tuple(record.cards_seen_by(viewer)))
