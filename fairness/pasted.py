"""What is pasted into /verify besides a proof: an address, or the hand around the proof."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from django.http import QueryDict

from fairness.forms import FieldsForm
from fairness.schemes import Json
from fairness.schemes.reading import (
    MAX_PLAYERS,
    QUOTES,
    UUID,
    MalformedError,
    parse_json,
    read_card,
)
from ganbate.base.phrases import Text, phrase

SITE = r"(?:https?://)?[\w.:\[\]-]*"
ADDRESS = re.compile(
    rf"{SITE}/poker/(?P<table>{UUID.pattern})/hands/(?P<number>[0-9]{{1,20}})"
    r"(?:/|\.phh|\.txt)?(?:[?#]\S*)?",
    re.IGNORECASE,
)
# A mail program may have broken so long an address into lines.
VERIFY_LINK = re.compile(rf"{SITE}/verify/?\?(?P<query>[^ #]+)(?:#\S*)?", re.IGNORECASE)
MOST_FIELDS_OF_LINK = 50
MARKDOWN_LABEL = re.compile(r"\A\[[^\]]*\](?=\()")
# What a sentence or a chat puts around an address.
AROUND = f"{QUOTES}<>()*.,;! \t\r\n\u200b\ufeff"
CODE_BLOCK = re.compile(r"```\w*+(.*)```", re.DOTALL)
# How a hand's two downloads begin.
EXPORTS = ("variant =", "PokerStars ")
BOARD_CARDS = 5
# Two runs share whole streets: up to the turn, the flop, or nothing.
SHARED_BY_RUNS = (4, 3, 0)


class PlacedCard(NamedTuple):
    """`player` counts from the button's left, and is None for a community card."""

    player: int | None
    position: int
    card: str


def read_address(text: str) -> tuple[str, int] | None:
    """The table's id and the hand's number, if the text is a hand's address and nothing else."""
    found = ADDRESS.fullmatch(_unwrapped(text))
    return (found["table"], int(found["number"])) if found else None


def read_link(text: str) -> QueryDict | None:
    """The form's fields, if the text is a Verify link and nothing else."""
    found = VERIFY_LINK.fullmatch(_unwrapped(text))
    if not found or found["query"].count("&") > MOST_FIELDS_OF_LINK:
        return None
    query = found["query"]
    if query.rpartition("&")[2].startswith("playerSeeds="):
        # These are not escaped in an address, and a seed may end with them.
        query += "".join(takewhile(".*".__contains__, text.rpartition(query)[2]))
    return QueryDict("".join(query.split()).replace("&amp;", "&"))


def read_document(sent: str | bytes) -> object:
    """The JSON in whatever carries its own proof. Other things are told what they are."""
    text = (sent if isinstance(sent, str) else sent.decode(errors="replace")).strip()
    if fields := read_link(text):
        for complaints in (form := FieldsForm(fields)).errors.values():
            raise MalformedError("link", fault=str(complaints[0]))
        return form.as_json()
    if block := CODE_BLOCK.fullmatch(text):
        return parse_json(block[1])
    if text.startswith(EXPORTS):
        raise MalformedError("export")
    if read_address(text):
        raise MalformedError("address")
    if not text.startswith(("{", "[")) and re.search("https?://|/poker/|/verify", text):
        # Words beside an address may claim cards, and would seem to have been checked.
        raise MalformedError("words")
    return parse_json(sent)


def _unwrapped(text: str) -> str:
    return MARKDOWN_LABEL.sub("", text.strip()).strip(AROUND)


def settled_part(pasted: Json) -> Json:
    """Of a table state, only the last result is sure to be about the proof's hand."""
    last = pasted.get("lastResult")
    is_state = "serverSeed" not in pasted and not pasted.get("proof")
    return last if is_state and isinstance(last, dict) else pasted


def cards_of_hand(hand: Json, cards_each: int) -> Iterator[PlacedCard]:
    """Of a hand's JSON or a last result, whose `players` is only their number."""
    if isinstance(hand.get("players"), list):
        for k, player in enumerate(_objects(hand, "players")):
            yield from _hole_cards(k, player, cards_each)
            yield from _hole_cards(k, player, cards_each, "shownAfter")
    yield from (community := list(_community(hand)))
    # The rabbit completes the first board, and then the second if both were being dealt.
    places = BOARD_CARDS * max(len(_listed(hand.get("boards"), "boards", 2)), 1)
    missing = sorted(set(range(places)) - {placed.position for placed in community})
    is_short = BOARD_CARDS - 1 in missing
    rabbit = _listed(hand.get("rabbit"), "rabbit", len(missing) if is_short else 0)
    for position, card in zip(missing, rabbit, strict=False):
        yield PlacedCard(None, position, _card(card))


def cards_on_table(state: Json, dealt_in: Sequence[int], cards_each: int) -> Iterator[PlacedCard]:
    """`dealt_in` are the seats from the button's left. Any other seat counts as player -1."""
    seats: list[tuple[object, Json]] = list(enumerate(_objects(state, "seats")))
    if isinstance(you := state.get("you"), dict):
        seats.append((you.get("seat"), you))
    for seat, player in seats:
        k = next((k for k, each in enumerate(dealt_in) if each == seat), -1)
        yield from _hole_cards(k, player, cards_each)
    yield from _community(state)


def _hole_cards(
    k: int, player: Json, cards_each: int, key: str = "holeCards"
) -> Iterator[PlacedCard]:
    for position, card in enumerate(_listed(player.get(key), key, cards_each)):
        if card is not None:
            yield PlacedCard(k, position, _card(card))


def _community(hand: Json) -> Iterator[PlacedCard]:
    boards = [*_listed(hand.get("boards"), "boards", 2), [], []][:2]
    name = phrase("part_of_proof.board")
    first, second = ([*map(_card, _listed(board, name, BOARD_CARDS))] for board in boards)
    shared = next(n for n in SHARED_BY_RUNS if len(second) >= n and second[:n] == first[:n])
    for position, card in (*enumerate(first), *enumerate(second[shared:], BOARD_CARDS)):
        yield PlacedCard(None, position, card)


def _objects(hand: Json, key: str) -> list[Json]:
    items = [item or {} for item in _listed(hand.get(key), key, MAX_PLAYERS)]
    objects = [item for item in items if isinstance(item, dict)]
    if len(objects) < len(items):
        raise MalformedError("objects", field=key)
    return objects


def _listed(value: object, name: Text, most: int) -> list[object]:
    if value is None:
        return []
    if not isinstance(value, list) or len(value) > most:
        raise MalformedError("short_list", field=name, most=most)
    return value


def _card(value: object) -> str:
    return read_card(value, phrase("part_of_proof.card"))
