"""Turning up more cards of the last hand, until the next is dealt."""

from dataclasses import replace

from fairness.schemes import SCHEMES
from ganbate.base.refusals import BadInputError, RefusalError
from poker.rules.engine import Card
from poker.rules.engine.hand import FULL_BOARD
from poker.rules.history.record import HandRecord
from poker.rules.room.state import TableState
from poker.rules.room.step import Amended, Step


def cards_to_show(table: TableState, person_id: int) -> tuple[Card, ...]:
    """Those of their cards that they could still show."""
    record = _last_hand(table)
    if record is None:
        return ()
    hidden = (p for k, p in enumerate(record.players) if k not in record.shown)
    cards = (
        card for player in hidden if player.person.id == person_id for card in player.hole_cards
    )
    return tuple(card for card in cards if card not in record.revealed)


def revealed_in(record: HandRecord) -> tuple[tuple[Card | None, ...], ...]:
    """By player, or empty if nobody has shown anything."""
    return tuple(map(record.revealed_by, range(len(record.players)))) if record.revealed else ()


def may_hunt_rabbit(table: TableState) -> bool:
    record, terms = _last_hand(table), table.spec.hosts_terms
    if record is None:
        return False
    return terms.rabbit_hunts and not record.rabbit and len(record.boards[0]) < FULL_BOARD


def show(step: Step, person_id: int, cards: tuple[Card, ...]) -> None:
    record = _require_last_hand(step.table)
    own = [card for p in record.players if p.person.id == person_id for card in p.hole_cards]
    if not own:
        raise RefusalError("no_cards", "You had no cards in the last hand.")
    if not set(cards) <= set(own):
        raise BadInputError("bad_cards", "You can show only your own cards.")
    more = [card for card in cards_to_show(step.table, person_id) if card in (cards or own)]
    _amend(step, replace(record, revealed=(*record.revealed, *more)))


def hunt_rabbit(step: Step) -> None:
    record = _require_last_hand(step.table)
    if record.rabbit:
        return
    if not may_hunt_rabbit(step.table):
        raise RefusalError("no_rabbit", "Rabbit hunting is off, or the whole board was dealt.")
    community = SCHEMES[record.scheme].deal(record.secret, record.terms).community
    _amend(step, replace(record, rabbit=community[len(record.boards[0]) : FULL_BOARD]))


def _last_hand(table: TableState) -> HandRecord | None:
    record = table.last_hand
    return record if record and not (table.live_deal or record.void) else None


def _require_last_hand(table: TableState) -> HandRecord:
    if (record := _last_hand(table)) is None:
        raise RefusalError(
            "not_now", "That is for the time between a hand's end and the next deal."
        )
    return record


def _amend(step: Step, record: HandRecord) -> None:
    table = step.table
    if record != table.last_hand:
        table.last_hand = record
        step.events.append(Amended(record))
        if table.deal:
            # Cards that came up at the last moment would be gone before anyone saw them.
            table.next_hand_at = step.now + step.timings.next_hand
