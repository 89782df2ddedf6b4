"""The strongest hands that each player has shown down. No card here was hidden from a watcher."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.text import capfirst

from ganbate.base.db import long_lists
from poker.models import Hand
from poker.rules.engine import Card, ranking
from poker.rules.history.record import HandRecord
from poker.standings.models import BestHand
from poker.storage import StorageError

logger = logging.getLogger(__name__)

KEPT = 5
Cards = tuple[Card, ...]


class Exhibit(NamedTuple):
    hand: Hand
    name: str
    cards: list[Card]


def of_player(user_id: int) -> list[Exhibit]:
    """The strongest first."""
    kept = BestHand.objects.filter(user=user_id).order_by("-strength", "hand")
    rows = kept.select_related("hand__table").defer("hand__table__state")
    return [_exhibit(row.hand, user_id) for row in rows]


def changes_for(hands: Iterable[Hand]) -> tuple[list[BestHand], QuerySet[BestHand]]:
    """The rows to add and those to delete, for these hands to be taken into account."""
    rivals: dict[int, list[BestHand]] = defaultdict(list)
    for hand in hands:
        try:
            record = hand.load()
        except StorageError as error:
            logger.error("The best hands pass over %s: %s", hand, error)
            continue
        for user_id, (strength, *_) in _shown_in(record).items():
            rivals[user_id].append(BestHand(user_id=user_id, hand_id=hand.pk, strength=strength))
    for row in BestHand.objects.filter(user__in=long_lists.numbers(rivals)):
        rivals[row.user_id].append(row)
    new: list[BestHand] = []
    beaten: list[int] = []
    for rows in rivals.values():
        rows.sort(key=lambda row: (-row.strength, row.hand_id))
        new += [row for row in rows[:KEPT] if not row.pk]
        beaten += [row.pk for row in rows[KEPT:] if row.pk]
    return new, BestHand.objects.filter(pk__in=long_lists.numbers(beaten))


def _shown_in(record: HandRecord) -> dict[int, tuple[int, Cards, Cards]]:
    """By account id, a strength, hole cards and board. Of two boards, it is their better one."""
    strength = record.stakes.variant.strength
    return {
        player.person.id: max((strength(cards, board), cards, board) for board in record.boards)
        for player, cards in zip(record.players, record.cards_seen_by(None), strict=True)
        if cards
    }


def _exhibit(hand: Hand, user_id: int) -> Exhibit:
    record = hand.load()
    _, hole_cards, board = _shown_in(record)[user_id]
    five = record.stakes.variant.best_five(hole_cards, board)
    return Exhibit(hand, capfirst(str(ranking.hand_name(five))), [*ranking.as_read_out(five)])
