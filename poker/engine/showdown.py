"""Who wins what, once a hand is over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from poker.engine.cards import Card, HoleCards
from poker.engine.errors import IllegalError
from poker.engine.hand import Hand
from poker.engine.pots import pots, split_evenly, split_in_proportion
from poker.engine.rake import Rake
from poker.engine.ranking import strength


@dataclass(frozen=True, slots=True)
class Award:
    """One player's share of one pot on one board, before rake."""

    player: int
    pot: int
    run: int
    amount: int


@dataclass(frozen=True, slots=True)
class Result:
    """`won` (before rake), `rake` and `stacks` (after it) are by player."""

    awards: tuple[Award, ...]
    won: tuple[int, ...]
    rake: tuple[int, ...]
    stacks: tuple[int, ...]


def settle(hand: Hand, hole_cards: Sequence[HoleCards | None], rake: Rake) -> Result:
    """Only the cards of those who reached a showdown are looked at."""
    if not hand.is_over:
        raise IllegalError("the hand is not over")
    awards = tuple(_awards(hand, hole_cards))
    won = [0] * len(hand.players)
    for award in awards:
        won[award.player] += award.amount
    raked = split_in_proportion(rake.on(hand.pot) if hand.boards[0] else 0, won)
    stacks = (player.stack + won[k] - raked[k] for k, player in enumerate(hand.players))
    return Result(awards, tuple(won), tuple(raked), tuple(stacks))


def _awards(hand: Hand, hole_cards: Sequence[HoleCards | None]) -> Iterator[Award]:
    if len(live := hand.live) == 1:
        yield Award(live[0], 0, 0, hand.pot)
        return
    strengths = [_strengths(hand, hole_cards, board) for board in hand.boards]
    for index, pot in enumerate(pots(hand)):
        for run, half in enumerate(split_evenly(pot.amount, len(hand.boards))):
            best = max(strengths[run][k] for k in pot.contenders)
            winners = [k for k in pot.contenders if strengths[run][k] == best]
            for k, amount in zip(winners, split_evenly(half, len(winners)), strict=True):
                yield Award(k, index, run, amount)


def _strengths(
    hand: Hand, hole_cards: Sequence[HoleCards | None], board: tuple[Card, ...]
) -> dict[int, int]:
    found = {}
    for k in hand.live:
        cards = hole_cards[k]
        if cards is None:
            raise IllegalError(f"player {k + 1} reached the showdown with unknown cards")
        found[k] = strength((*cards, *board))
    return found
