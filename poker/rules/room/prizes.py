"""Places and what they pay, in Sit & Gos and multi-table tournaments alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import lcm
from typing import TypeVar

from humanize import ordinal

from poker.rules.engine.pots import split_evenly, split_in_proportion
from poker.rules.history.record import HandRecord
from poker.rules.room.house_rules import RAKE, TWO_PRIZE_SHARES, TWO_PRIZES_FROM
from poker.rules.room.state import Finish
from wallet.amounts import coins

T = TypeVar("T")

THREE_PRIZES_FROM = 7
PERCENT_PAID = 15


def _shares_of_a_small_field(entries: int) -> Sequence[int]:
    return TWO_PRIZE_SHARES if entries >= TWO_PRIZES_FROM else (1,)


def sit_and_go_prizes(entry: int, entrants: int) -> list[int]:
    """By place, before the champion's rake."""
    return split_in_proportion(entry * entrants, _shares_of_a_small_field(entrants))


def prizes_after_rake(entry: int, entrants: int) -> list[int]:
    first, *others = sit_and_go_prizes(entry, entrants)
    return [first - RAKE.on(entry * entrants), *others]


@lru_cache(maxsize=64)
def tournament_prizes(entry: int, entries: int, players: int) -> tuple[int, ...]:
    """By place, before the champion's rake. The champion gets what rounding leaves."""
    weights = _shares_of_a_small_field(entries)
    if entries >= THREE_PRIZES_FROM:
        places = range(1, min(max(-(-entries * PERCENT_PAID // 100), 3), players) + 1)
        whole = lcm(*places)
        weights = [whole // place for place in places]
    pool, total = entry * entries, sum(weights)
    others = [pool * weight // total for weight in weights[1:]]
    return (pool - sum(others), *others)


def rank(players: Iterable[T], score: Callable[[T], int], first: int = 1) -> list[tuple[T, int]]:
    """Each with their place, from `first`. The highest score is best, and equal ones tie."""
    place_of: dict[int, int] = {}
    ranked = enumerate(sorted(players, key=score, reverse=True), first)
    return [(player, place_of.setdefault(score(player), place)) for place, player in ranked]


def prizes_for(places: Iterable[int], by_place: Sequence[int]) -> list[int]:
    """For places in their order. Those who tie share the prizes of the places that they fill."""
    return [
        share
        for place, tied in Counter(places).items()
        for share in split_evenly(sum(by_place[place - 1 : place - 1 + tied]), tied)
    ]


def shares_on_cancelling(by_place: Sequence[int], stacks: Sequence[int]) -> list[int]:
    """Each survivor gets the lowest open prize, and the rest goes by stacks, up to the best."""
    open_prizes = [*by_place, *[0] * len(stacks)][: len(stacks)]
    best, least = open_prizes[0], open_prizes[-1]
    shares = [least] * len(stacks)
    uncapped, rest = list(range(len(stacks))), sum(open_prizes) - sum(shares)
    while uncapped:
        parts = split_in_proportion(rest, [stacks[k] for k in uncapped])
        for k, part in zip(uncapped, parts, strict=True):
            shares[k] = min(least + part, best)
        capped = [k for k in uncapped if shares[k] == best]
        if not capped:
            break
        uncapped = [k for k in uncapped if k not in capped]
        rest -= (best - least) * len(capped)
    return shares


def place_in_words(place: int, players: int, paid: int, in_ledger: bool = False) -> str:
    return f"You finished {ordinal(place)} of {players}." + paid_out("Your prize", paid, in_ledger)


def paid_out(what: str, amount: int, in_ledger: bool) -> str:
    where = "is in the ledger" if in_ledger else "Coins is in your wallet"
    return f" {what} of {coins(amount)} {where}." if amount else ""


# In a Sit & Go everyone with chips is dealt in, so that a hand's record tells the places.


def knocked_out(hand: HandRecord) -> list[Finish]:
    """Of those who bust in it, the bigger starting stack finishes higher."""
    busted = [p for p, stack in zip(hand.players, hand.result.stacks, strict=True) if not stack]
    ranked = rank(busted, lambda each: each.starting_stack, len(hand.players) - len(busted) + 1)
    return [Finish(player.person, place) for player, place in ranked]


def decided_by(hand: HandRecord, entry: int, entrants: int) -> list[Finish]:
    """Those whom it knocked out, after the champion if it made one, with their prizes."""
    left = [p.person for p, stack in zip(hand.players, hand.result.stacks, strict=True) if stack]
    champion = [Finish(left[0], 1)] if len(left) == 1 else []
    return with_prizes([*champion, *knocked_out(hand)], entry, entrants)


def with_prizes(finishes: Sequence[Finish], entry: int, entrants: int) -> list[Finish]:
    prizes = prizes_for((f.place or 0 for f in finishes), sit_and_go_prizes(entry, entrants))
    return [
        replace(finish, prize=prize, rake=RAKE.on(entry * entrants) if finish.place == 1 else 0)
        for finish, prize in zip(finishes, prizes, strict=True)
    ]
