"""The dealer log. A hand's lines are only ever added to, so each keeps its number."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from poker.felt.drawing import words
from poker.rules.engine import Action, Card, HoleCards, Move, Result, Street, Variant
from poker.rules.engine.hand import POSTS
from poker.rules.history.record import HandRecord
from poker.rules.room.view import TableView
from wallet.amounts import Unit

# A snapshot repeats this many actions, so a page can miss a couple and need not ask for them.
LATEST_ACTIONS = 3
_RUNS = ("first run", "second run")
_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
# How many cards a board holds once each street is out.
_BOARD_SIZES = (0, 3, 4, 5)


@dataclass(frozen=True)
class Passage:
    """A hand's lines from number `start` on, as list items. `done` once no more will follow."""

    hand: int
    start: int
    html: SafeString
    done: bool


@dataclass(frozen=True)
class _Story:
    """What is public of a hand. `shown` lacks the cards of someone who has since left the seat."""

    number: int
    unit: Unit
    variant: Variant
    names: Sequence[str]
    actions: Sequence[Action]
    boards: Sequence[tuple[Card, ...]]
    runs: int
    shown: Mapping[int, HoleCards | None]
    result: Result | None
    void: bool = False


def latest(view: TableView) -> Passage | None:
    """The end of the hand on the felt, which goes out with every snapshot."""
    if view.hand is None:
        return None
    return so_far(view, since=max(len(view.hand.actions) - LATEST_ACTIONS, 0))


def so_far(view: TableView, since: int = 0) -> Passage | None:
    """The hand on the felt, from that action on."""
    hand = view.hand
    if hand is None:
        return None
    face_up = {seat.player: seat.hole_cards for seat in view.seats if seat}
    story = _Story(
        number=view.hand_number,
        unit=view.unit,
        variant=hand.stakes.variant,
        names=[person.name for _, person in view.dealt_in],
        actions=hand.actions,
        boards=hand.boards,
        runs=hand.runs,
        shown={k: face_up.get(k) for k in hand.shown},
        result=view.result,
    )
    return _passage(story, 0 if hand.actions[-1].move in POSTS else since)


def settled(record: HandRecord) -> Passage:
    face_up = record.cards_seen_by(None)
    story = _Story(
        number=record.number,
        unit=record.unit,
        variant=record.stakes.variant,
        names=[player.person.name for player in record.players],
        actions=record.actions,
        boards=record.boards,
        runs=len(record.boards),
        shown={k: face_up[k] for k in record.shown},
        result=record.result,
        void=record.void,
    )
    return _passage(story, 0)


def _passage(story: _Story, since: int) -> Passage:
    # Before an action come the earlier actions, and a line for each street that is out.
    start = since + story.actions[since].street
    html = mark_safe("".join((*_betting(story, since), *_ending(story))))
    return Passage(story.number, start, html, done=story.result is not None)


def _betting(story: _Story, since: int) -> Iterator[str]:
    street = story.actions[since].street
    for action in story.actions[since:]:
        if action.street != street:
            street = action.street
            yield _street(story.boards[0], street)
        said = words.sentence("", action, story.actions, story.unit).strip(" .")
        yield _line(story.names[action.player], said, "muted" if action.move is Move.FOLD else "")


def _ending(story: _Story) -> Iterator[str]:
    """All that has come since the last action."""
    for k, cards in story.shown.items():
        yield _line(story.names[k], f"shows {_cards(cards or ())}")
    for run, board in enumerate(story.boards):
        for street in list(Street)[story.actions[-1].street + 1 :]:
            if len(board) >= _BOARD_SIZES[street]:
                yield _street(board, street, f", {_RUNS[run]}" if story.runs > 1 else "")
    if story.void:
        yield "<li>Void: everyone got their chips back</li>"
    elif story.result:
        yield from _wins(story, story.result)


def _wins(story: _Story, result: Result) -> Iterator[str]:
    for k in result.winners:
        said, rake = f"wins {story.unit.show(result.credited(k))}", result.rake[k]
        said += f" after {story.unit.show(rake)} rake" if rake else ""
        if cards := story.shown.get(k):
            hands = (
                story.variant.hand_name(cards, story.boards[run]).lower()
                + (f" ({_RUNS[run]})" if story.runs > 1 else "")
                for run in sorted({award.run for award in result.awards if award.player == k})
            )
            said += f": {'; '.join(hands)}"
        yield _line(story.names[k], said, "gain")


def _line(name: str, said: str, tone: str = "") -> str:
    # No player has written any of `said`.
    return f"<li{f' class={tone}' if tone else ''}><bdi>{escape(name)}</bdi> {said}</li>"


def _street(board: tuple[Card, ...], street: Street, run: str = "") -> str:
    cards = _cards(board[: _BOARD_SIZES[street]])
    return f"<li class=dealt>{street.name.capitalize()}{run} {cards}</li>"


def _cards(cards: Sequence[Card]) -> str:
    return " ".join(
        f"<b class=suit-{card[1].lower()}>{card[0].replace('T', '10')}{_SUITS[card[1]]}</b>"
        for card in cards
    )
