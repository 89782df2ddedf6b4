"""What the signals are told of a hand or a Sit & Go, wherever it was played."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from poker.rules.engine import HOLDEM, Action, Card, HoleCards, Variant
from poker.rules.history.record import HandRecord
from wallet.amounts import Unit


@dataclass(frozen=True, slots=True)
class Participant:
    """`stack` is as the hand began, and infinite if unknown. `net` is after rake."""

    account: int
    stack: float
    hole_cards: HoleCards | None
    net: int
    is_bot: bool = False


@dataclass(frozen=True, slots=True)
class SettledHand:
    """`seats` run from the button's left. `key` is the caller's own, and is only handed back."""

    key: str
    at: datetime
    big_blind: int
    seats: tuple[Participant, ...]
    actions: tuple[Action, ...]
    # The first run: no decision is made on a second.
    board: tuple[Card, ...]
    # Indexes into `actions` of those that a clock or a sat-out seat made.
    unasked: tuple[int, ...] = ()
    is_cash: bool = True
    void: bool = False
    variant: Variant = HOLDEM
    # In a multi-table tournament, the hundredths of its entry that each chip was bought for.
    chip_price: float = 0.0

    @classmethod
    def from_record(cls, record: HandRecord, key: str, chip_price: float = 0.0) -> Self:
        seats = tuple(
            Participant(p.person.id, p.starting_stack, p.hole_cards, record.net(k), p.person.is_bot)
            for k, p in enumerate(record.players)
        )
        return cls(
            key,
            record.settled_at,
            record.stakes.big_blind,
            seats,
            record.actions,
            record.boards[0],
            record.unasked,
            is_cash=record.unit is Unit.COINS,
            void=record.void,
            variant=record.stakes.variant,
            chip_price=chip_price,
        )


@dataclass(frozen=True, slots=True)
class Entrant:
    """`prize` is in hundredths, after rake, and 0 for a player who was not paid."""

    account: int
    prize: int
    is_bot: bool = False
