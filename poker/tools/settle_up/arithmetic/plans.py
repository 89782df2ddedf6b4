"""Who pays whom."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from poker.tools.settle_up.arithmetic.game import Player, difference, difference_in_words
from poker.tools.settle_up.arithmetic.groups import (
    EXACT_UP_TO,
    Balances,
    exact_groups,
    small_groups,
)

HEURISTIC = (
    f"More than {EXACT_UP_TO} players have a balance, so this plan comes from a heuristic. "
    "It makes everyone whole, but there may be one with fewer transfers."
)


@dataclass(frozen=True)
class Transfer:
    payer: str
    payee: str
    amount: int


@dataclass(frozen=True)
class Plan:
    """In the order given, nobody passes money on before it has reached them."""

    transfers: tuple[Transfer, ...]
    is_exact: bool
    passed_along: int


def plan(players: Sequence[Player], *, direct: bool = False) -> Plan:
    """At most one payment from each player, or with `direct`, only from losers to winners."""
    if off := difference(players):
        raise ValueError(difference_in_words(off))
    by_name = sorted(players, key=lambda player: player.name)
    balances = {player.name: player.balance for player in by_name if player.balance}
    settle = _from_losers_to_winners if direct else _one_payment_each
    rounds = [pair for group in _groups(balances) for pair in settle(_of(group, balances))]
    rounds.sort(key=lambda pair: (pair[0], pair[1].payer.casefold()))
    transfers = tuple(transfer for _, transfer in rounds)
    won = sum(amount for amount in balances.values() if amount > 0)
    moved = sum(transfer.amount for transfer in transfers)
    return Plan(transfers, is_exact=len(balances) <= EXACT_UP_TO, passed_along=moved - won)


def _groups(balances: Balances) -> list[list[str]]:
    groups = small_groups(balances)
    grouped = {name for group in groups for name in group}
    rest = [name for name in balances if name not in grouped]
    return groups + ([rest] if len(rest) > EXACT_UP_TO else exact_groups(_of(rest, balances)))


def _of(names: Iterable[str], balances: Balances) -> dict[str, int]:
    return {name: balances[name] for name in names}


def _one_payment_each(balances: Balances) -> Iterator[tuple[int, Transfer]]:
    """Each loser pays one winner. A winner who then holds too much is a loser in the next round."""
    left = dict(balances)
    for round_number in range(len(left)):
        choose = _down_the_line if len(left) <= EXACT_UP_TO else _by_best_fit
        for payer, payee in list(choose(left)):
            yield round_number, Transfer(payer, payee, -left[payer])
            left[payee] += left.pop(payer)
        left = {name: amount for name, amount in left.items() if amount}


def _down_the_line(balances: Balances) -> Iterator[tuple[str, str]]:
    for group in exact_groups(balances):
        payee = group[-1]
        for name in reversed(group):
            if balances[name] > 0:
                payee = name
            else:
                yield name, payee


def _by_best_fit(balances: Balances) -> Iterator[tuple[str, str]]:
    """From the largest loss down, each goes where it fits most tightly or overflows the least."""
    owed = {name: amount for name, amount in balances.items() if amount > 0}
    for amount, payer in sorted((amount, name) for name, amount in balances.items() if amount < 0):
        _, _, payee = min((due + amount < 0, abs(due + amount), name) for name, due in owed.items())
        owed[payee] += amount
        yield payer, payee


def _from_losers_to_winners(balances: Balances) -> Iterator[tuple[int, Transfer]]:
    left = dict(balances)
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[payer], left[payee])
        left[payer] += amount
        left[payee] -= amount
        yield 0, Transfer(payer, payee, amount)
