"""Making a game's totals agree, and who pays whom. Money is in hundredths. Pure.

Payments stay within groups whose balances sum to zero. A group of k players settles in k - 1
transfers, so the most groups give the fewest transfers.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import comb

from ganbate.base.phrases import Phrase, phrase

MAX_PLAYERS = 200
EXACT_UP_TO = 16
HEURISTIC = phrase("settle_up.heuristic", count=EXACT_UP_TO)
# The heuristic looks for groups of a size only while it has no more halves than this to try.
MOST_HALVES = 30_000
LARGEST_SOUGHT = 10

Balances = Mapping[str, int]


@dataclass(frozen=True)
class Player:
    name: str
    buy_ins: tuple[int, ...]
    cash_out: int

    @property
    def balance(self) -> int:
        return self.cash_out - sum(self.buy_ins)


def difference(players: Sequence[Player]) -> int:
    """How much more was cashed out than was bought in."""
    return sum(player.balance for player in players)


def difference_in_words(amount: int) -> Phrase:
    return phrase("settle_up.over" if amount > 0 else "settle_up.under", amount=abs(amount))


def sum_rows(players: Sequence[Player]) -> list[int]:
    """Which of them may be totals: of all the others, of those above, or since the last total."""
    bought, cashed = sum(sum(p.buy_ins) for p in players), sum(p.cash_out for p in players)
    found: list[int] = []
    above = lately = (0, 0, 0)
    for at, player in enumerate(players):
        own = (sum(player.buy_ins), player.cash_out)
        others = (bought - own[0], cashed - own[1], len(players) - 1)
        if all(own) and any(sums[:2] == own and sums[2] > 1 for sums in (others, above, lately)):
            found.append(at)
            lately = (0, 0, 0)
        else:
            above, lately = ((a + own[0], b + own[1], rows + 1) for a, b, rows in (above, lately))
    return found


def fix(players: Sequence[Player]) -> list[Player]:
    """Spreads the difference equally over the cash-outs, none of which goes below zero.

    Odd cents fall on the largest cash-outs, then by name, so the order of the rows does not matter.
    """
    left = difference(players)
    cash_outs = {}
    sharing = sorted(players, key=lambda player: (-player.cash_out, player.name))
    while sharing:
        share = abs(left) // len(sharing)
        player = sharing.pop()
        change = -min(share, player.cash_out) if left > 0 else share
        cash_outs[player.name] = player.cash_out + change
        left += change
    return [replace(player, cash_out=cash_outs[player.name]) for player in players]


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


def exact_groups(balances: Balances) -> list[list[str]]:
    """As many groups as there can be, each in an order in which money can flow down it.

    It puts everyone in one line, along which the losses never fall short of the winnings. A group
    ends wherever the two are level. Of the lines with the most groups, it takes the one in which
    the least is left over after each winner, since that is what they would pass on.
    """
    names, amounts = list(balances), list(balances.values())
    # Sets of players are bit masks, and `held` is what a set has lost beyond what it has won.
    held = [0]
    for amount in amounts:
        held += [each - amount for each in held]
    group_worth = len(names) * sum(map(abs, amounts))
    impossible = (len(names) + 2) * group_worth
    losers = [1 << i for i, amount in enumerate(amounts) if amount < 0]
    winners = [1 << i for i, amount in enumerate(amounts) if amount > 0]
    cost, last = [0] + [impossible] * (len(held) - 1), [0] * len(held)
    for players, spare in enumerate(held):
        if spare < 0 or not players:
            continue
        best = impossible
        for bits, extra in ((winners, spare), (losers, 0)):
            for bit in bits:
                if players & bit and cost[players ^ bit] + extra < best:
                    best, last[players] = cost[players ^ bit] + extra, bit
        cost[players] = best if spare else best - group_worth
    groups: list[list[str]] = []
    players = len(held) - 1
    while players:
        if not held[players]:
            groups.append([])
        groups[-1].insert(0, names[last[players].bit_length() - 1])
        players ^= last[players]
    return groups


def small_groups(balances: Balances) -> list[list[str]]:
    """The heuristic: takes out pairs, then threes and so on, until the rest can be done exactly."""
    left = dict(balances)
    groups = []
    for size in range(2, LARGEST_SOUGHT + 1):
        if len(left) <= EXACT_UP_TO or comb(len(left), size - size // 2) > MOST_HALVES:
            break
        for group in _groups_of(size, dict(left)):
            groups.append(group)
            for name in group:
                del left[name]
            if len(left) <= EXACT_UP_TO:
                break
    return groups


def _groups_of(size: int, balances: Balances) -> Iterator[list[str]]:
    """Groups that share no player, each made of two halves whose sums cancel."""
    halves = defaultdict(list)
    for half, total in _sets_of(size // 2, balances):
        halves[total].append(half)
    taken: set[str] = set()
    for half, total in _sets_of(size - size // 2, balances):
        if (wanted := -total) not in halves or not taken.isdisjoint(half):
            continue
        halves[wanted] = [other for other in halves[wanted] if taken.isdisjoint(other)]
        if match := next((other for other in halves[wanted] if not set(half) & set(other)), None):
            taken.update(half, match)
            yield [*half, *match]


def _sets_of(size: int, balances: Balances) -> Iterator[tuple[tuple[str, ...], int]]:
    """Each set of so many players, with the sum of their balances."""
    sums = map(sum, combinations(balances.values(), size))
    return zip(combinations(balances, size), sums, strict=True)
