"""Who wins what, once a hand is over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from poker.rules.engine.cards import Card
from poker.rules.engine.errors import IllegalError
from poker.rules.engine.hand import Hand
from poker.rules.engine.pots import pots, split_evenly, split_in_proportion
from poker.rules.engine.rake import Rake
from poker.rules.engine.variants import Variant

# By player: the cards that they would show, or None where nobody knows them.
_Shown: TypeAlias = Sequence[Sequence[Card] | None]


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

    @property
    def winners(self) -> list[int]:
        """A walk with a dead small blind has one too, though its pot is empty."""
        return sorted({award.player for award in self.awards})

    def credited(self, player: int) -> int:
        return self.won[player] - self.rake[player]


def settle(hand: Hand, shown: _Shown, rake: Rake, mucked: Sequence[int] = ()) -> Result:
    """Only the cards of those who contest a showdown are looked at.

    At our tables every card is shown. Elsewhere a player may show fewer, and then only those play,
    or may muck. `mucked` is in order, since the last with a claim to a pot has already won it.
    """
    if not hand.is_over:
        raise IllegalError("the hand is not over")
    awards = tuple(_awards(hand, shown, mucked))
    won = [0] * len(hand.players)
    for award in awards:
        won[award.player] += award.amount
    raked = split_in_proportion(rake.on(hand.pot) if hand.boards[0] else 0, won)
    stacks = (player.stack + won[k] - raked[k] for k, player in enumerate(hand.players))
    return Result(awards, tuple(won), tuple(raked), tuple(stacks))


def _awards(hand: Hand, shown: _Shown, mucked: Sequence[int]) -> Iterator[Award]:
    if len(live := hand.live) == 1:
        yield Award(live[0], 0, 0, hand.pot)
        return
    standing = [k for k in live if k not in mucked]
    strengths = [_strengths(hand.stakes.variant, standing, shown, board) for board in hand.boards]
    for index, pot in enumerate(pots(hand)):
        rivals = [k for k in pot.contenders if k in standing]
        rivals = rivals or [max(pot.contenders, key=mucked.index)]
        if len(rivals) > 1 and all(len(shown[k] or ()) < 2 for k in rivals):
            raise IllegalError("nobody who contests a pot shows two cards or more")
        for run, half in enumerate(split_evenly(pot.amount, len(hand.boards))):
            best = max(strengths[run][k] for k in rivals)
            winners = [k for k in rivals if strengths[run][k] == best]
            for k, amount in zip(winners, split_evenly(half, len(winners)), strict=True):
                yield Award(k, index, run, amount)


def _strengths(
    variant: Variant, standing: list[int], shown: _Shown, board: tuple[Card, ...]
) -> list[int]:
    """By player. Nobody's cards are needed unless two are left to compare."""
    found = [0] * len(shown)
    for k in standing if len(standing) > 1 else ():
        cards = shown[k]
        if cards is None:
            raise IllegalError(f"player {k + 1} reached the showdown with unknown cards")
        found[k] = variant.strength(cards, board)
    return found
