"""A player's next decision: what a call costs and what it stands to win, and the bet sizes."""

from fractions import Fraction

from msgspec import Struct, structs

from poker.rules import engine
from poker.rules.engine import Hand, Legal

POT_FRACTIONS = {"⅓": Fraction(1, 3), "½": Fraction(1, 2), "Pot": Fraction(1)}


class Decision(Struct, frozen=True):
    """One that is due now, or that will be if the hand goes on as it stands.

    A pre-action is made for a `name` or a `quote`, and holds only while the tiles carry the same.
    """

    # The same until the player acts, or the street or the hand ends.
    name: str
    # The same only while the price is too.
    quote: str
    call: int
    call_is_all_in: bool


class PotOdds(Struct, frozen=True):
    """`to_one` is what a call can win for each unit that it costs, to one decimal."""

    to_one: str
    break_even_percent: int


class Sizing(Struct, frozen=True):
    """Raise-to totals. The slider goes from `least` to `most` in `steps` of one big blind."""

    verb: str
    least: int
    most: int
    step: int
    steps: int
    presets: tuple[tuple[str, int], ...]


def decision(hand: Hand, hand_number: int, k: int) -> Decision | None:
    player = hand.players[k]
    if hand.to_act is None or not player.can_bet:
        return None
    call = engine.legal(structs.replace(hand, to_act=k)).call
    if not call and player.acted_at is not None:
        return None
    name = f"{hand_number}.{hand.street.value}.{player.acted_at}"
    return Decision(name, f"{name}.{hand.price}.{call}", call, call == player.stack)


def pot_odds(hand: Hand, k: int, call: int) -> PotOdds | None:
    """Of a bigger stack's bet, only as much as the call matches can be won."""
    if not call:
        return None
    matched = hand.players[k].put_in + call
    to_win = sum(min(player.put_in, matched) for player in hand.players)
    return PotOdds(f"{to_win / call:,.1f}".removesuffix(".0"), round(100 * call / (to_win + call)))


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
        presets=(("Min", least), *fractions, ("Max", most)),
    )
