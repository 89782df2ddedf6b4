"""A settled hand in words, each line tied to the step of the replay that shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from poker.felt.drawing import words
from poker.rules.engine import Card, Hand, Move, Street
from poker.rules.history.seen import SeenHand

_RUNS = (", first run", ", second run")


@dataclass(frozen=True)
class Line:
    """`name` is whom it is about. A line about nobody is a heading."""

    step: int
    text: str
    name: str = ""
    cards: tuple[Card, ...] = ()
    tone: str = ""


def transcript(seen: SeenHand, hands: Sequence[Hand]) -> list[Line]:
    """`hands` are the record's steps. The result is one step more."""
    lines = [Line(0, "Preflop"), *_actions(seen, 0, hands[0], since=0)]
    for step, (before, hand) in enumerate(pairwise(hands), start=1):
        if hand.boards == before.boards:
            lines += _actions(seen, step, hand, since=len(before.actions))
        else:
            lines.append(_street(step, hand))
    return [*lines, *_result(seen, len(hands))]


def _actions(seen: SeenHand, step: int, hand: Hand, since: int) -> Iterator[Line]:
    for action in hand.actions[since:]:
        said = words.sentence("", action, hand.actions, seen.record.unit).strip(" .")
        tone = "muted" if action.move is Move.FOLD else ""
        yield Line(step, said, seen.names[action.player], tone=tone)


def _street(step: int, hand: Hand) -> Line:
    run = _RUNS[len(hand.boards) - 1] if hand.runs > 1 else ""
    cards = hand.boards[-1][-3 if hand.street is Street.FLOP else -1 :]
    return Line(step, hand.street.name.capitalize() + run, cards=cards)


def _result(seen: SeenHand, step: int) -> Iterator[Line]:
    record, show = seen.record, seen.record.unit.show
    if record.void:
        yield Line(step, "Void: everyone got their chips back")
        return
    yield Line(step, "Showdown" if record.shown else "Result")
    for k in record.shown:
        cards = seen.hole_cards[k] or ()
        names = dict.fromkeys(
            record.stakes.variant.hand_name(cards, board).lower() for board in record.boards
        )
        yield Line(step, f"shows {' / '.join(names)}", seen.names[k], cards)
    for k in record.result.winners:
        credited, rake = record.result.credited(k), record.result.rake[k]
        after_rake = f" after {show(rake)} rake" if rake else ""
        yield Line(step, f"wins {show(credited)}{after_rake}", seen.names[k], tone="gain")
