"""What one viewer gets besides: their hand's name, their bet sizes, how they finished."""

from dataclasses import dataclass
from fractions import Fraction

from poker.engine import Hand, Legal
from poker.engine.ranking import hand_name
from poker.room.state import Finish
from poker.room.view import TableView, You

POT_FRACTIONS = {"⅓": Fraction(1, 3), "½": Fraction(1, 2), "Pot": Fraction(1)}


@dataclass(frozen=True)
class Sizing:
    """Raise-to totals. The slider goes from `least` to `most` in `steps` of one big blind."""

    verb: str
    least: int
    most: int
    step: int
    steps: int
    presets: list[tuple[str, int]]


@dataclass(frozen=True)
class Dock:
    hand_name: str = ""
    call_is_all_in: bool = False
    sizing: Sizing | None = None
    finish: Finish | None = None
    waits_for_blind: bool = False


def dock(view: TableView, viewer: int | None) -> Dock:
    you, hand = view.you, view.hand
    finish = _finish(view, viewer)
    if you is None or hand is None or you.player is None:
        seat = view.seats[you.seat] if you else None
        return Dock(finish=finish, waits_for_blind=bool(seat and seat.waits_for_blind))
    stack = hand.players[you.player].stack
    return Dock(
        hand_name=_hand_name(you, hand),
        call_is_all_in=you.legal is not None and you.legal.call == stack,
        sizing=sizing(hand, you.player, you.legal) if you.legal else None,
        finish=finish,
    )


def sizing(hand: Hand, k: int, legal: Legal) -> Sizing | None:
    least, most, step = legal.min_raise_to, legal.max_raise_to, hand.stakes.big_blind
    if least is None or most is None:
        return None
    called = hand.players[k].bet + legal.call
    pot_after_call = sum(player.put_in for player in hand.players) + legal.call
    fractions = [
        (name, min(max(called + int(pot_after_call * share), least), most))
        for name, share in POT_FRACTIONS.items()
    ]
    return Sizing(
        verb="Raise" if hand.price else "Bet",
        least=least,
        most=most,
        step=step,
        steps=-((least - most) // step),
        presets=[("Min", least), *fractions, ("Max", most)],
    )


def _hand_name(you: You, hand: Hand) -> str:
    if you.hole_cards is None or you.player not in hand.live:
        return ""
    names = dict.fromkeys(hand_name((*you.hole_cards, *board)) for board in hand.boards)
    return " / ".join(names)


def _finish(view: TableView, viewer: int | None) -> Finish | None:
    """In the Sit & Go that is running, or else in the last one, unless they have entered again."""
    ended = view.tournament or (None if view.you else view.standings)
    return next((f for f in ended.finishes if f.person.id == viewer), None) if ended else None
