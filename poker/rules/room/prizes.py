"""Places and what they pay, in Sit & Gos and multi-table tournaments alike."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import lcm

from ganbate.base.phrases import Phrase, phrase
from poker.rules.engine.pots import Rake, split_evenly, split_in_proportion
from poker.rules.history.record import Finish, HandRecord, Person
from poker.rules.room.house_rules import RAKE, TWO_PRIZE_SHARES, TWO_PRIZES_FROM
from wallet.amounts import TransferKind, Unit

THREE_PRIZES_FROM = 7
PERCENT_PAID = 15


def _shares_of_a_small_field(entries: int) -> Sequence[int]:
    return TWO_PRIZE_SHARES if entries >= TWO_PRIZES_FROM else (1,)


def sit_and_go_prizes(entry: int, entrants: int) -> list[int]:
    """By place, before the champion's rake."""
    return split_in_proportion(entry * entrants, _shares_of_a_small_field(entrants))


def champions_rake(rake: Rake, by_place: Sequence[int]) -> int:
    """It is taken on the whole pool, but never comes to more than the first prize."""
    return min(rake.on(sum(by_place)), by_place[0])


def prizes_after_rake(entry: int, entrants: int, rake: Rake) -> list[int]:
    first, *others = by_place = sit_and_go_prizes(entry, entrants)
    return [first - champions_rake(rake, by_place), *others]


@lru_cache(maxsize=64)
def tournament_prizes(
    pool: int, entries: int, players: int, payouts: tuple[int, ...] = ()
) -> tuple[int, ...]:
    """By place, before the champion's rake. The champion gets what rounding leaves."""
    weights = payouts[:players] or _shares_of_a_small_field(entries)
    if entries >= THREE_PRIZES_FROM and not payouts:
        places = range(1, min(max(-(-entries * PERCENT_PAID // 100), 3), players) + 1)
        whole = lcm(*places)
        weights = [whole // place for place in places]
    total = sum(weights)
    others = [pool * weight // total for weight in weights[1:]]
    return (pool - sum(others), *others)


def rank(scores: Mapping[Person, int], first: int = 1) -> list[Finish]:
    """Each with their place, from `first`. The highest score is best, and equal ones tie."""
    place_of: dict[int, int] = {}
    ranked = enumerate(sorted(scores, key=scores.__getitem__, reverse=True), first)
    return [Finish(person, place_of.setdefault(scores[person], place)) for place, person in ranked]


def award(finishes: Sequence[Finish], by_place: Sequence[int], rake: int) -> list[Finish]:
    """For finishes in their order. Those who tie share the prizes of the places that they fill."""
    shares = [
        share
        for place, tied in Counter(each.place or 0 for each in finishes).items()
        for share in split_evenly(sum(by_place[place - 1 : place - 1 + tied]), tied)
    ]
    return [
        Finish(each.person, each.place, share, rake if each.place == 1 else 0)
        for each, share in zip(finishes, shares, strict=True)
    ]


def payments(finish: Finish, kind: TransferKind) -> list[tuple[TransferKind, int]]:
    """The pool pays in full, and then the champion pays the rake."""
    due = ((kind, finish.prize), (TransferKind.RAKE, finish.rake))
    return [(what, amount) for what, amount in due if amount]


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


def place_in_words(finish: Finish, players: int, unit: Unit = Unit.COINS) -> Phrase:
    code = f"tournament.finished.{unit}" if finish.paid else "tournament.finished"
    return phrase(code, place=finish.place or 0, players=players, amount=finish.paid)


def share_in_words(why: Phrase, share: int, unit: Unit) -> Phrase:
    return phrase(f"tournament.share.{unit}", why=why, amount=share) if share else why


# In a Sit & Go everyone with chips is dealt in, so that a hand's record tells the places.


def knocked_out(hand: HandRecord) -> list[Finish]:
    """Of those who bust in it, the bigger starting stack finishes higher."""
    ends = zip(hand.players, hand.result.stacks, strict=True)
    busted = {player.person: player.starting_stack for player, stack in ends if not stack}
    return rank(busted, len(hand.players) - len(busted) + 1)


def decided_by(hand: HandRecord, entry: int, entrants: int) -> list[Finish]:
    """Those whom it knocked out, after the champion if it made one, with their prizes."""
    left = [p.person for p, stack in zip(hand.players, hand.result.stacks, strict=True) if stack]
    champion = [Finish(left[0], 1)] if len(left) == 1 else []
    return with_prizes([*champion, *knocked_out(hand)], entry, entrants, hand.pool_rake or RAKE)


def with_prizes(finishes: Sequence[Finish], entry: int, entrants: int, rake: Rake) -> list[Finish]:
    by_place = sit_and_go_prizes(entry, entrants)
    return award(finishes, by_place, champions_rake(rake, by_place))
