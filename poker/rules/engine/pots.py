"""The main pot, side pots and the rake, and who wins what once a hand is over."""

# English only: its errors are for commands and the audit. A table refuses in its own words.

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from msgspec import Struct

from poker.rules.engine.cards import Card
from poker.rules.engine.hand import Hand, IllegalError
from poker.rules.engine.variants import Variant

# By player: the cards that they would show, or None where nobody knows them.
_Shown: TypeAlias = Sequence[Sequence[Card] | None]


class Rake(Struct, frozen=True):
    """A share of the pot in hundredths of a percent, rounded down, up to a cap."""

    basis_points: int
    cap: int

    def on(self, pot: int) -> int:
        return min(self.cap, pot * self.basis_points // 10_000)


NO_RAKE = Rake(0, 0)


class Pot(Struct, frozen=True):
    amount: int
    contenders: tuple[int, ...]


def pots(hand: Hand) -> list[Pot]:
    """The main pot, then a side pot for each all-in level. This street's bets are left out."""
    found = []
    live = hand.live
    floor, dead = 0, sum(player.dead for player in hand.players)
    for level in sorted({hand.players[k].in_pot for k in live}):
        amount = dead + sum(min(max(each.in_pot, floor), level) - floor for each in hand.players)
        if amount:
            found.append(Pot(amount, tuple(k for k in live if hand.players[k].in_pot >= level)))
        floor, dead = level, 0
    return found


def split_evenly(amount: int, ways: int) -> list[int]:
    """Odd units go one each to the first shares."""
    share, odd = divmod(amount, ways)
    return [share + (i < odd) for i in range(ways)]


def split_in_proportion(amount: int, weights: Sequence[int]) -> list[int]:
    """Round down, then serve the largest remainders first, and the earlier of equal ones."""
    if not amount:
        return [0] * len(weights)
    total = sum(weights)
    shares = [amount * weight // total for weight in weights]
    neediest = sorted(range(len(weights)), key=lambda i: -(amount * weights[i] % total))
    for i in neediest[: amount - sum(shares)]:
        shares[i] += 1
    return shares


class Award(Struct, frozen=True):
    """One player's share of one pot on one board, before rake."""

    player: int
    pot: int
    run: int
    amount: int


class Result(Struct, frozen=True):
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
