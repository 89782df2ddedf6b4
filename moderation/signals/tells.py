"""Decisions that make no sense on the cards that the player could see."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from moderation.signals.decisions import Decision, decisions
from moderation.signals.hands import SettledHand
from moderation.signals.holdings import behind, has_nothing, in_words, is_made
from poker.engine import Move


class Kind(StrEnum):
    FOLDED_COMMITTED = "folded_committed"
    CALLED_OFF = "called_off"
    FOLDED_WINNER = "folded_winner"


@dataclass(frozen=True, slots=True)
class Tell:
    """`weight` is in points of a finding's score. `sentence` leaves out its subject, the giver."""

    kind: Kind
    weight: float
    sentence: str


def tells_in(hand: SettledHand) -> Iterator[tuple[int, int, Tell]]:
    """Each with the seats of the player who made it and of the one whom it favoured."""
    for d in decisions(hand):
        if d.bettor is not None and (tell := _tell(d)):
            yield d.player, d.bettor, tell


def _tell(d: Decision) -> Tell | None:
    cards = d.hole_cards
    if d.move is Move.FOLD and d.put_in >= 15 and d.pot_odds <= 0.12:
        words = f"Put in {d.put_in:,.0f} big blinds, then folded for {d.to_call:,.1f} more."
        return Tell(Kind.FOLDED_COMMITTED, 4 if d.board else 12, words)
    if cards and d.move is Move.CALL and d.cost >= 20 and has_nothing(cards, d.board):
        words = f"Called {d.cost:,.0f} big blinds with {in_words(cards, d.board)}."
        return Tell(Kind.CALLED_OFF, 4, words)
    if cards and d.move is Move.FOLD and d.board and is_made(cards, d.board):
        if behind(cards, d.board) < 0.02:
            return Tell(Kind.FOLDED_WINNER, 4, f"Folded {in_words(cards, d.board)}.")
    return None
