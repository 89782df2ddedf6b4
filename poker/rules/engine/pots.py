"""The main pot, side pots and the rake, and who wins what once a hand is over."""

# English only: its errors are for commands and the audit. A table refuses in its own words.

from collections.abc import Iterator, Sequence
from operator import add
from typing import TypeAlias

from msgspec import Struct

from poker.rules.engine.cards import FULL_BOARD, Card
from poker.rules.engine.hand import Hand, IllegalError
from poker.rules.engine.ranking import LOW, Ranking, ids
from poker.rules.engine.variants import HOLDEM, Variant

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
    """One player's share of one pot on one board, before rake. `run` numbers the board."""

    player: int
    pot: int
    run: int
    amount: int
    low: bool = False


class Result(Struct, frozen=True):
    """`won` (before rake), `rake` and `stacks` (after it) are by player."""

    awards: tuple[Award, ...]
    won: tuple[int, ...]
    rake: tuple[int, ...]
    stacks: tuple[int, ...]
    # What each player got or paid if seven-deuce won. `stacks` count it, and `won` does not.
    bounties: tuple[int, ...] = ()
    bounty_winner: int | None = None

    @property
    def winners(self) -> list[int]:
        """A walk with a dead small blind has one too, though its pot is empty."""
        return sorted({award.player for award in self.awards})

    def credited(self, player: int) -> int:
        return self.won[player] - self.rake[player]


def settle(hand: Hand, shown: _Shown, rake: Rake, mucked: Sequence[int] = ()) -> Result:
    """Only the cards of those who contest a showdown, or may have a bounty, are looked at.

    At our tables every card is shown. Elsewhere a player may show fewer, and then only those play,
    or may muck. `mucked` is in order, since the last with a claim to a pot has already won it.
    """
    if not hand.is_over:
        raise IllegalError("the hand is not over")
    awarded = tuple(awards(hand, shown, mucked))
    won = [0] * len(hand.players)
    for award in awarded:
        won[award.player] += award.amount
    raked = split_in_proportion(rake.on(sum(won)) if hand.boards[0] else 0, won)
    stacks = tuple([player.stack + won[k] - raked[k] for k, player in enumerate(hand.players)])
    result = Result(awarded, tuple(won), tuple(raked), stacks)
    stakes = hand.stakes
    if stakes.seven_deuce and stakes.variant is HOLDEM:
        return _with_bounties(result, shown, stakes.seven_deuce)
    return result


def awards(hand: Hand, shown: _Shown, mucked: Sequence[int] = ()) -> Iterator[Award]:
    """Pot by pot, on each board that is complete."""
    if len(live := hand.live) == 1:
        yield Award(live[0], 0, 0, hand.pot)
        return
    variant, standing = hand.stakes.variant, [k for k in live if k not in mucked]
    boards = [board for board in hand.boards if len(board) == FULL_BOARD]
    strengths = [_strengths(variant, standing, shown, board) for board in boards]
    for index, pot in enumerate(pots(hand)):
        rivals = [k for k in pot.contenders if k in standing]
        rivals = rivals or [max(pot.contenders, key=mucked.index)]
        if len(rivals) > 1 and all(len(shown[k] or ()) < 2 for k in rivals):
            raise IllegalError("nobody who contests a pot shows two cards or more")
        for run, part in enumerate(split_evenly(pot.amount, hand.board_count)[: len(boards)]):
            sharing = _winners(strengths[run], rivals)
            for (low, winners), half in zip(sharing, split_evenly(part, len(sharing)), strict=True):
                for k, amount in zip(winners, split_evenly(half, len(winners)), strict=True):
                    yield Award(k, index, run, amount, low)


def _strengths(
    variant: Variant, standing: list[int], shown: _Shown, board: tuple[Card, ...]
) -> dict[Ranking, dict[int, int]]:
    """By player. Nobody's cards are needed unless two are left to compare."""
    if len(standing) < 2:
        return {}
    for k in standing:
        if shown[k] is None:
            raise IllegalError(f"player {k + 1} reached the showdown with unknown cards")
    hands, boards = [ids(shown[k] or ()) for k in standing], [ids(board)]
    found = {}
    for ranking in variant.rankings:
        ranked = ranking.on_boards(hands, boards, variant.hole_cards_used)
        found[ranking] = {k: strength for k, [strength] in zip(standing, ranked, strict=True)}
    return found


def _winners(
    strengths: dict[Ranking, dict[int, int]], rivals: list[int]
) -> list[tuple[bool, list[int]]]:
    """For each ranking that takes a part of a pot: whether it is the low, and who wins it."""
    if len(rivals) == 1:
        return [(False, rivals)]
    found = []
    for ranking, by_player in strengths.items():
        if best := max([by_player[k] for k in rivals]):
            found.append((ranking is LOW, [k for k in rivals if by_player[k] == best]))
    return found


def _with_bounties(result: Result, shown: _Shown, bounty: int) -> Result:
    winner, *others = {award.player for award in result.awards if award.pot == 0}
    if others or sorted(card[0] for card in shown[winner] or ()) != ["2", "7"]:
        return result
    bounties = [0 if k == winner else -min(bounty, left) for k, left in enumerate(result.stacks)]
    bounties[winner] = -sum(bounties)
    stacks = tuple(map(add, result.stacks, bounties))
    return Result(result.awards, result.won, result.rake, stacks, tuple(bounties), winner)
