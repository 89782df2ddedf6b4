"""The dealer log. A hand's lines are only ever added to, so each keeps its number."""

from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from poker.felt.drawing.cards import in_plain_text
from poker.felt.drawing.story import Line, Story, on_record, on_the_felt
from poker.felt.drawing.words import in_html
from poker.rules.engine import Card
from poker.rules.engine.hand import POSTS
from poker.rules.history.record import HandRecord
from poker.rules.room.view import TableView

# A snapshot repeats this many actions, so a page can miss a couple and need not ask for them.
LATEST_ACTIONS = 3


@dataclass(frozen=True)
class Passage:
    """A hand's lines from number `start` on, as list items. `done` once no more will follow."""

    hand: int
    start: int
    html: SafeString
    done: bool


def latest(view: TableView) -> Passage | None:
    """The end of the hand on the felt, which goes out with every snapshot."""
    return so_far(view, max(len(view.hand.actions) - LATEST_ACTIONS, 0)) if view.hand else None


def so_far(view: TableView, since: int = 0) -> Passage | None:
    """The hand on the felt, from that action on."""
    if (hand := view.hand) is None:
        return None
    return _passage(on_the_felt(view, hand), 0 if hand.actions[-1].move in POSTS else since)


def settled(record: HandRecord) -> Passage:
    return _passage(on_record(record), 0)


def _passage(story: Story, since: int) -> Passage:
    hand, heading, language = story.hand, story.heading(), get_language()
    # Before an action come the heading, the earlier actions, and each street of each board.
    start = len(heading) + since + hand.actions[since].street * hand.stakes.boards if since else 0
    lines = (*(() if since else heading), *story.play(since), *story.outcome())
    items = (_item(line, in_html(line.text, story.figures, language)) for line in lines)
    return Passage(story.number, start, mark_safe("".join(items)), done=story.result is not None)


def _item(line: Line, html: str) -> str:
    said = " ".join([html, *map(_card, line.cards)])
    tone = line.tone or ("" if line.name else "dealt")
    look = f" class={tone}" if tone else ""
    return f"<li{look}>{said}</li>"


def _card(card: Card) -> str:
    return f"<b class=suit-{card[1].lower()}>{in_plain_text([card])}</b>"
