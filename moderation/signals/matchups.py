"""What one hand, or one Sit & Go, says about each pair of people who were in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from itertools import permutations
from math import inf, isfinite

from moderation.signals.habits import TAKERS_HABITS, HabitKind
from moderation.signals.hands import Participant, SettledHand, decisions
from moderation.signals.tells import Tell, chances_in
from poker.rules.engine import Move
from poker.rules.engine.pots import split_in_proportion

# An entry buys a stack of this many big blinds, so that is what losing it counts for.
ENTRY_IN_BLINDS = 100
BIG_POT_BLINDS = 10
# In pots.
_OUT_OF_THE_BLUE = 5
_FLOP = 3
# Shares of all holdings.
_STRONG, _FAIR = 0.12, 0.3


class Manner(StrEnum):
    """How a big pot was lost. Unlike a tell, it is no fault: it is only more or less like a gift.

    The values are stored in tallies.
    """

    # The pot stayed small until the turn or river, when a stack was bet and called.
    CHECKED_DOWN = "checked"
    FOLDED = "folded"
    BOTH_POOR = "both"
    POOR_CARDS = "poor"
    GOOD_CARDS = "good"
    PLAIN = "plain"


def manner_of(hand: SettledHand, loser: int, winner: int) -> Manner:
    made = list(decisions(hand))
    lost, won = (
        [d for d in made if (d.player, d.rival) == pair]
        for pair in ((loser, winner), (winner, loser))
    )
    if not lost or not won:
        return Manner.PLAIN
    if lost[-1].move is Move.FOLD:
        return Manner.FOLDED
    if any(len(d.board) > _FLOP and d.cost >= _OUT_OF_THE_BLUE * d.pot for d in (*lost, *won)):
        return Manner.CHECKED_DOWN
    losers, winners = (max(each, key=lambda d: d.cost) for each in (lost, won))
    if not hand.cards_are_judged or not losers.cards:
        return Manner.PLAIN
    if losers.is_outside(_FAIR):
        return Manner.BOTH_POOR if winners.is_outside(_FAIR) else Manner.POOR_CARDS
    return Manner.PLAIN if losers.is_outside(_STRONG) else Manner.GOOD_CARDS


@dataclass(frozen=True, slots=True)
class Entrant:
    """`prize` is in hundredths, after rake, and 0 for a player who was not paid."""

    account: int
    prize: int
    is_bot: bool = False


@dataclass(frozen=True, slots=True)
class Stake:
    """The Coins that a player brought to a game, or 0 if unknown, and what they made by it."""

    brought: int
    net: int


@dataclass(frozen=True, slots=True)
class Matchup:
    """From the giver's side; the same hand also gives a matchup the other way round.

    Amounts are in hundredths. They are 0 in a Sit & Go's hands, whose chips are not Coins.
    A multi-table tournament's chips count for what they cost: most who enter one never meet, so
    its prizes say nothing of who gave to whom. A bounty counts in full, for whoever won it.
    """

    giver: int
    taker: int
    key: str
    at: datetime
    big_blind: float
    given: int = 0
    returned: int = 0
    tells: tuple[Tell, ...] = ()
    # The tests that either was put to by the other, passed or failed.
    chances: tuple[HabitKind, ...] = ()
    # What passed is the entry to a whole Sit & Go.
    is_entry: bool = False
    # The giver's, against everyone there. None where they played for chips.
    stake: Stake | None = None
    is_heads_up: bool = False
    # Only for a big pot that the giver lost.
    manner: Manner | None = None

    @property
    def given_blinds(self) -> float:
        return self.given / self.big_blind

    @property
    def givers_tell(self) -> Tell | None:
        return next((tell for tell in self.tells if tell.kind not in TAKERS_HABITS), None)

    @property
    def matters(self) -> bool:
        """It may have added to the case against this pair."""
        return bool(self.given or self.givers_tell)


def matchups_in(hand: SettledHand) -> list[Matchup]:
    people = [k for k, seat in enumerate(hand.seats) if not seat.is_bot]
    if hand.void or len(people) < 2:
        return []
    price = 1 if hand.is_cash else hand.chip_price
    lost = _losses([round(seat.net * price * (1 - hand.bounty_share)) for seat in hand.seats])
    for winner, loser, paid, to_head in hand.knockouts:
        lost[loser, winner] = lost.get((loser, winner), 0) + paid + to_head
    big = BIG_POT_BLINDS * hand.big_blind if hand.is_cash else inf
    manners = {pair: manner_of(hand, *pair) for pair, amount in lost.items() if amount >= big}
    stakes = [_stake(seat) if hand.is_cash else None for seat in hand.seats]
    tells: dict[tuple[int, int], tuple[Tell, ...]] = {}
    chances: dict[tuple[int, int], tuple[HabitKind, ...]] = {}
    for chance in chances_in(hand):
        pair = chance.giver, chance.taker
        chances[pair] = (*chances.get(pair, ()), chance.kind)
        if chance.tell:
            tells[pair] = (*tells.get(pair, ()), chance.tell)
    return [
        Matchup(
            hand.seats[giver].account,
            hand.seats[taker].account,
            hand.key,
            hand.at,
            hand.big_blind * (price or 1),
            lost.get((giver, taker), 0),
            lost.get((taker, giver), 0),
            tells.get((giver, taker), ()),
            chances.get((giver, taker), ()),
            stake=stakes[giver],
            is_heads_up=len(hand.seats) == 2,
            manner=manners.get((giver, taker)),
        )
        for giver, taker in permutations(people, 2)
    ]


def matchups_in_sit_and_go(
    key: str, at: datetime, entry: int, entrants: Sequence[Entrant]
) -> list[Matchup]:
    """Entries go to those who were paid more than theirs. The last hand's key will do as `key`."""
    lost = _losses([entrant.prize - entry for entrant in entrants])
    people = [k for k, entrant in enumerate(entrants) if not entrant.is_bot]
    return [
        Matchup(
            entrants[giver].account,
            entrants[taker].account,
            key,
            at,
            entry / ENTRY_IN_BLINDS,
            lost.get((giver, taker), 0),
            lost.get((taker, giver), 0),
            is_entry=True,
            stake=Stake(entry, entrants[giver].prize - entry),
            is_heads_up=len(entrants) == 2,
        )
        for giver, taker in permutations(people, 2)
    ]


def _stake(seat: Participant) -> Stake:
    return Stake(int(seat.stack) if isfinite(seat.stack) else 0, seat.net)


def _losses(nets: Sequence[int]) -> dict[tuple[int, int], int]:
    """Each loss, rake and all, shared among the winners in proportion to what they won."""
    winners = [k for k, net in enumerate(nets) if net > 0]
    gains = [nets[k] for k in winners]
    return {
        (loser, winner): share
        for loser, net in enumerate(nets)
        if net < 0 and winners
        for winner, share in zip(winners, split_in_proportion(-net, gains), strict=True)
    }
