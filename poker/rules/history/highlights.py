"""The hands of a night that people talk about afterwards, from the cards that the table saw."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from heapq import nlargest
from operator import itemgetter
from typing import TypeAlias

from poker.rules.engine import HIGH, Card, HoleCards, Street
from poker.rules.engine.chances import pot_chances
from poker.rules.engine.ranking import as_read_out
from poker.rules.history.record import HandRecord, Person, steps
from wallet.amounts import Unit

# Working out one all-in's chances costs as much as reading hundreds of hands.
ALL_INS_WEIGHED = 50


@dataclass(frozen=True)
class Highlight:
    """Changing a field here changes a storage format."""

    table: str
    number: int
    people: tuple[Person, ...]
    pot: int
    unit: Unit
    # The five that won, or in an all-in the hole cards. Empty if they were not shown.
    cards: tuple[Card, ...] = ()
    # In an all-in: the other hand that mattered, and the share that `cards` could expect.
    against: HoleCards = ()
    chance: float = 0
    is_exact: bool = True


@dataclass(frozen=True)
class Highlights:
    hands: int = 0
    biggest_pot: Highlight | None = None
    best_hand: Highlight | None = None
    luckiest: Highlight | None = None
    unluckiest: Highlight | None = None


# The higher the score, the better it fits its title.
_Scored: TypeAlias = tuple[float, Highlight]


def highlights_of(records: Iterable[HandRecord]) -> Highlights:
    """It keeps only a few hands at a time. Of equals, the earliest counts."""
    hands = 0
    biggest: list[HandRecord] = []
    best: list[_Scored] = []
    all_ins: list[HandRecord] = []
    for record in records:
        if record.void:
            continue
        hands += 1
        biggest = nlargest(1, [*biggest, record], key=_pot)
        best = nlargest(1, [*best, *_made_hands(record)], key=itemgetter(0))
        if _was_run_out(record):
            all_ins = nlargest(ALL_INS_WEIGHED, [*all_ins, record], key=_in_big_blinds)
    upsets = [upset for record in all_ins for upset in _upsets(record)]
    return Highlights(
        hands,
        _won_pot(biggest[0]) if biggest else None,
        _top(best),
        _top(scored for is_lucky, scored in upsets if is_lucky),
        _top(scored for is_lucky, scored in upsets if not is_lucky),
    )


def _top(candidates: Iterable[_Scored]) -> Highlight | None:
    return max(candidates, key=itemgetter(0), default=(0, None))[1]


def _pot(record: HandRecord) -> int:
    return sum(record.result.won)


def _in_big_blinds(record: HandRecord) -> float:
    """So that a tournament's first levels count as much as its last."""
    return _pot(record) / record.stakes.big_blind


def _highlight(
    record: HandRecord, players: list[int], pot: int, cards: tuple[Card, ...]
) -> Highlight:
    people = tuple(record.players[k].person for k in players)
    return Highlight(record.terms.client_seed, record.number, people, pot, record.unit, cards)


def _fives(record: HandRecord, k: int) -> list[tuple[Card, ...]]:
    """What they made on each board, if the table saw it."""
    cards, variant = record.cards_seen_by(None)[k], record.stakes.variant
    return [variant.best_five(cards, board) for board in record.boards if cards and board]


def _won_pot(record: HandRecord) -> Highlight:
    """It belongs to whoever took the most of it, not to everyone who had a side pot."""
    won = record.result.won
    winners = [k for k in record.result.winners if won[k] + len(won) > max(won)]
    fives = (five for k in winners for five in _fives(record, k))
    five = max(fives, key=HIGH.of_five, default=())
    return _highlight(record, winners, _pot(record), as_read_out(five))


def _made_hands(record: HandRecord) -> Iterator[_Scored]:
    """Not one that was folded and shown afterwards, nor one that lay on the board for everyone."""
    for k in sorted({*record.shown, *record.result.winners}):
        for five in _fives(record, k):
            if set(five) & set(record.players[k].hole_cards):
                yield HIGH.of_five(five), _highlight(record, [k], _pot(record), as_read_out(five))


def _was_run_out(record: HandRecord) -> bool:
    last = record.actions[-1].street
    return bool(record.shown) and last < Street.RIVER


def _upsets(record: HandRecord) -> Iterator[tuple[bool, _Scored]]:
    """In each pot, an underdog who won most of it, and a favourite who won none of it.

    The first is scored by the odds, and the second by what the favourite's lead was worth.
    """
    hand = next(each for each in steps(record) if each.runout_from is not None)
    shown = record.cards_seen_by(None)
    for index, pot in enumerate(pot_chances(hand, shown)):
        won = dict.fromkeys(pot.shares, 0)
        for award in record.result.awards:
            if award.pot == index:
                won[award.player] += award.amount
        favourite, winner = (
            max(pot.shares, key=pot.shares.__getitem__),
            max(won, key=won.__getitem__),
        )
        if (lead := pot.shares[favourite] - pot.shares[winner]) <= 0:
            continue
        lucky, unlucky = (
            replace(
                _highlight(record, [k], pot.amount, shown[k] or ()),
                against=shown[rival] or (),
                chance=pot.shares[k],
                is_exact=pot.is_exact,
            )
            for k, rival in ((winner, favourite), (favourite, winner))
        )
        # An odd chip does not make half a pot a win.
        if 2 * won[winner] > pot.amount + len(record.boards) + 1:
            yield True, (-lucky.chance, replace(lucky, pot=won[winner]))
        if not won[favourite]:
            yield False, (lead * pot.amount / record.stakes.big_blind, unlucky)
