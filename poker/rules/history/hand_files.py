"""A file of hands that somebody brings, as PHH or as PokerStars text."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import TypeAlias

from msgspec import Struct

from ganbate.base.phrases import Phrase, phrase
from ganbate.base.refusals import BadInputError, TooLargeError
from poker.rules.engine import IllegalError
from poker.rules.history import phh, phh_replay, pokerstars_reader
from poker.rules.history.phh import MalformedError, PhhHand
from poker.rules.history.pokerstars_reader import LATE_LEVEL, Lines, UnreadableLineError

MOST_HANDS = 500
# With the deal and the streets. Reviewing a hand is one step of work, which this bounds.
MOST_ACTIONS = 120
LONGEST_NAME = 60
_PHH_FIELD = re.compile(r"^[ \t]{0,80}(?:variant|actions)[ \t]{0,80}=", re.MULTILINE)

# A hand, its players' names and its level.
_Read: TypeAlias = tuple[PhhHand, tuple[str, ...], int]
# A hand's label, where it is, and the means to read it.
_Unread: TypeAlias = tuple[str, Phrase, Callable[[], _Read]]


class FiledHand(Struct, frozen=True):
    """It is stored with an upload, so a new field needs a default."""

    label: str
    hand: PhhHand
    names: tuple[str, ...]
    # Whose hole cards the file gives.
    known: tuple[str, ...]
    # Of a tournament's blinds. 0 in a cash game.
    level: int


class HandFile(Struct, frozen=True):
    hands: tuple[FiledHand, ...]
    # For each hand that could not be read: where it is, and why.
    left_out: tuple[Phrase, ...]


def read(text: str) -> HandFile:
    """Refuses a file with no hand that can be read."""
    found = list(islice(_pokerstars(text), MOST_HANDS + 1)) or list(_phh(text))
    if len(found) > MOST_HANDS:
        raise TooLargeError("too_many_hands", count=MOST_HANDS)
    hands, left_out = [], []
    for label, place, read_it in found:
        try:
            hands.append(_played_out(label, *read_it()))
        except UnreadableLineError as error:
            left_out.append(phrase("unreadable.at", place=_line(error.line), why=error.why))
        except (MalformedError, IllegalError) as error:
            left_out.append(phrase("unreadable.at", place=place, why=str(error)))
    if not hands:
        raise BadInputError("unreadable", left_out[0])
    return HandFile(tuple(hands), tuple(left_out))


def _played_out(label: str, hand: PhhHand, names: tuple[str, ...], level: int) -> FiledHand:
    if len(hand.actions) > MOST_ACTIONS:
        # English only: as the PHH reader's own faults are.
        raise MalformedError(f"a hand may have at most {MOST_ACTIONS} actions")
    held = phh_replay.replay(hand).hole_cards
    names = tuple(_printable(name[:LONGEST_NAME]) for name in names)
    known = tuple(name for name, cards in zip(names, held, strict=True) if cards)
    return FiledHand(label, hand, names, known, level)


def _line(number: int) -> Phrase:
    return phrase("unreadable.line", number=number)


def _pokerstars(text: str) -> Iterator[_Unread]:
    for lines in pokerstars_reader.hands_in(text):
        yield pokerstars_reader.hand_number(lines), _line(lines[0][0]), partial(_stars_hand, lines)


def _stars_hand(lines: Lines) -> _Read:
    # Chat and the summary add lines that are no actions.
    if len(lines) > 2 * MOST_ACTIONS:
        raise UnreadableLineError(lines[0][0], "long", count=2 * MOST_ACTIONS)
    return *pokerstars_reader.read_hand(lines), pokerstars_reader.level(lines)


def _phh(text: str) -> Iterator[_Unread]:
    if not _PHH_FIELD.search(text):
        raise BadInputError("unreadable.no_hands")
    try:
        sections = phh.sections(text.replace("\N{NO-BREAK SPACE}", " "), "1")
    except MalformedError as error:
        raise BadInputError("unreadable.phh", why=str(error)[:200]) from error
    for name, fields in islice(sections.items(), MOST_HANDS + 1):
        label = _printable(name[:LONGEST_NAME])
        yield label, phrase("unreadable.section", name=label), partial(_phh_hand, fields)


def _phh_hand(fields: object) -> _Read:
    hand = phh.read_hand(fields)
    is_named = isinstance(fields, dict) and "players" in fields
    names = (
        phh.names_in(fields) if is_named else tuple(f"p{k + 1}" for k in range(len(hand.stacks)))
    )
    if not len(set(names)) == len(names) == len(hand.stacks):
        # English only: as the PHH reader's own faults are.
        raise MalformedError("players needs a different name for each player")
    return hand, names, min(phh.level_in(fields) or 0, LATE_LEVEL)


def _printable(name: str) -> str:
    return " ".join("".join(filter(str.isprintable, name)).split())
