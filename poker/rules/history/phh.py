"""Reads the PHH hand format: TOML, with one hand in a `.phh` and a section each in a `.phhs`."""

# English only: its faults name the format's own fields.

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from math import inf
from unicodedata import normalize

from msgspec import Struct, structs

from poker.rules.engine import POKER_GAMES, AnteBy, Card, Limit, PokerGame, Rake, Stakes
from poker.rules.engine.hand import MAX_DEALT_IN

# The rest of the format's own codes.
OTHER_GAMES = {
    "NS": "short-deck hold'em",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud hi-lo",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}
DEFAULT_CHIP = Decimal("0.01")
# Far above any real amount, and low enough that 1e999999999 is never worked out in full.
MAX_DIGITS = 18
# Each move copies those before it, so an endless hand would cost the square of its length.
MAX_ACTIONS = 5_000
UNKNOWN_CARD = "??"
# Stands for `inf`. It is so far above any amount that no betting brings it near one.
UNKNOWN_STACK = 10**50

# PHH has no dotted keys, and one costs tomllib the square of its length.
_LONG_DOTTED_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*){16}""")
_CARD = re.compile(r"[2-9TJQKA][CDHS]|\?\?")
_CARDS = re.compile(f"(?:{_CARD.pattern}){{1,52}}", re.ASCII | re.IGNORECASE)
_AMOUNT = re.compile(r"([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,9})?")


class MalformedError(Exception):
    """Not a hand that can be read, whatever the rules would say of it."""


class PhhHand(Struct, frozen=True):
    """Amounts are in units of `chip`. Actions are as written, since they are read in play."""

    stacks: tuple[int, ...]
    stakes: Stakes
    # Each a player and an amount, the smallest first.
    straddles: tuple[tuple[int, int], ...]
    rake: Rake
    chip: Decimal
    actions: tuple[str, ...]
    # By player, where they lie whole in the main pot and are no big-blind ante.
    dead_antes: tuple[int, ...] = ()


def sections(text: str, name: str) -> dict[str, object]:
    """Each hand's fields by its section's name. A lone hand goes by `name`."""
    if found := _LONG_DOTTED_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise MalformedError(f"line {line} has too many words joined by dots")
    try:
        document = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise MalformedError(f"not valid TOML: {error}") from error
    if not document:
        raise MalformedError("it holds no hand")
    is_lone = "actions" in document or not any(isinstance(v, dict) for v in document.values())
    return {name: document} if is_lone else document


def read_hand(fields: object) -> PhhHand:
    if not isinstance(fields, dict):
        raise MalformedError("expected a [section] holding a hand")
    game = _game(fields.get("variant"))
    chip = _number(fields["_chip"], "_chip") if "_chip" in fields else DEFAULT_CHIP
    if not chip:
        raise MalformedError("_chip must be above zero")
    stacks = _amounts(fields, "starting_stacks", chip)
    actions = _list(fields, "actions")
    if not set(map(type, actions)) <= {str}:
        raise MalformedError("actions must be a list of texts")
    if len(actions) > MAX_ACTIONS:
        raise MalformedError(f"a hand may have at most {MAX_ACTIONS:,} actions")
    blinds = _amounts(fields, "blinds_or_straddles", chip)
    if len(blinds) != len(stacks) or len(stacks) < 2:
        raise MalformedError("blinds_or_straddles needs an entry for each of 2 or more players")
    straddles = _straddles(blinds) if any(blinds[2:]) else ()
    stakes, rake = _stakes(fields, chip, blinds, game), _rake(fields, chip, stacks)
    hand = PhhHand(stacks, stakes, straddles, rake, chip, tuple(map(str, actions)))
    return _with_antes(hand, fields) if "antes" in fields else hand


def names_in(fields: object) -> tuple[str, ...]:
    """The `players` of a hand that `read_hand` accepts."""
    assert isinstance(fields, dict)
    names = _list(fields, "players")
    if len(names) != len(_list(fields, "starting_stacks")) or set(map(type, names)) != {str}:
        raise MalformedError("players needs a name for each player")
    return tuple(normalize("NFC", str(name).strip()) for name in names)


def level_in(fields: object) -> int | None:
    """A tournament's level of blinds. A cash game has none."""
    assert isinstance(fields, dict)
    return _units(fields["level"], Decimal(1), "level") if "level" in fields else None


def known(amount: int | None) -> int | None:
    """None for what is left of an unknown stack."""
    return amount if amount is not None and amount < UNKNOWN_STACK // 2 else None


def quote(text: str) -> str:
    """For a message, which stays short whatever the file holds."""
    return repr(text if len(text) <= 60 else text[:60] + "…")


@lru_cache(maxsize=4096)
def read_amount(text: str, chip: Decimal) -> int:
    if not _AMOUNT.fullmatch(text):
        raise MalformedError(f"{quote(text)} is not an amount")
    return _units(Decimal(text), chip, "the amount")


def read_cards(text: str) -> tuple[Card, ...]:
    """`Ah??` as ("AH", UNKNOWN_CARD)."""
    if not _CARDS.fullmatch(text):
        raise MalformedError(f"{quote(text)} is not a run of cards")
    return tuple(_CARD.findall(text.upper()))


def _straddles(blinds: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    straddlers = sorted((k for k in range(2, len(blinds)) if blinds[k]), key=lambda k: blinds[k])
    return tuple((k, blinds[k]) for k in straddlers)


def _game(written: object) -> PokerGame:
    if isinstance(written, str) and written in POKER_GAMES:
        return POKER_GAMES[written]
    fault = ""
    if isinstance(written, str):
        name = f" ({OTHER_GAMES[written]})" if written in OTHER_GAMES else ""
        fault = f"{quote(written)}{name} is not played here: it "
    raise MalformedError(f"variant {fault}must be one of {', '.join(POKER_GAMES)}")


def _stakes(
    fields: Mapping[str, object], chip: Decimal, blinds: tuple[int, ...], game: PokerGame
) -> Stakes:
    is_bomb_pot = _flag(fields, "_bomb_pot")
    is_dead = not blinds[1] and not is_bomb_pot
    small, big = (0, blinds[0]) if is_dead else blinds[:2]
    bets = {"small_bet": 1, "big_bet": 2} if game.limit is Limit.FIXED_LIMIT else {"min_bet": 1}
    if is_bomb_pot:
        least = next(iter(bets))
        if any(blinds) or least not in fields:
            raise MalformedError(f"a bomb pot needs blinds of 0, and {least}")
        big = _units(fields[least], chip, least)
    for key, size in bets.items():
        if key in fields and _units(fields[key], chip, key) != size * big:
            raise MalformedError(f"{key} must be {'twice ' * (size - 1)}the big blind")
    bounty = _units(fields["_seven_deuce"], chip, "_seven_deuce") if "_seven_deuce" in fields else 0
    return _remembered_stakes(
        small,
        big,
        runs=_one_or_two(fields, "_runs"),
        dead_small_blind=is_dead,
        variant_name=game.variant.name,
        limit_name=game.limit,
        boards=_one_or_two(fields, "_boards"),
        bomb_pot=is_bomb_pot,
        seven_deuce=bounty,
    )


_remembered_stakes: Callable[..., Stakes] = lru_cache(256)(Stakes)


def _one_or_two(fields: Mapping[str, object], key: str) -> int:
    count = _units(fields[key], Decimal(1), key) if key in fields else 1
    if count not in (1, 2):
        raise MalformedError(f"{key} must be 1 or 2")
    return count


def _flag(fields: Mapping[str, object], key: str) -> bool:
    value = fields.get(key, False)
    if not isinstance(value, bool):
        raise MalformedError(f"{key} must be true or false")
    return value


def _with_antes(hand: PhhHand, fields: Mapping[str, object]) -> PhhHand:
    antes = _amounts(fields, "antes", hand.chip)
    if not any(antes):
        return hand
    if len(antes) != len(hand.stacks):
        raise MalformedError("antes needs an entry for each player")
    is_trimmed = _flag(fields, "ante_trimming_status") or hand.stakes.bomb_pot
    is_heads_up = len(antes) == 2
    antes, ante = antes[::-1] if is_heads_up else antes, max(antes)
    if is_trimmed:
        # A file may give what a short stack paid, in place of what was asked.
        if any(paid < min(ante, stack) for paid, stack in zip(antes, hand.stacks, strict=True)):
            raise MalformedError("antes must be equal, unless ante_trimming_status is false")
        return structs.replace(hand, stakes=replace(hand.stakes, ante=ante, ante_by=AnteBy.EACH))
    if antes[0 if is_heads_up or hand.stakes.dead_small_blind else 1] == sum(antes):
        return structs.replace(
            hand, stakes=replace(hand.stakes, ante=ante, ante_by=AnteBy.BIG_BLIND)
        )
    return structs.replace(hand, dead_antes=antes)


def _rake(fields: Mapping[str, object], chip: Decimal, stacks: tuple[int, ...]) -> Rake:
    basis_points = _units(fields["_rake_bp"], Decimal(1), "_rake_bp") if "_rake_bp" in fields else 0
    if basis_points > 10_000:
        raise MalformedError("_rake_bp cannot be above 10000")
    cap = _units(fields["_rake_cap"], chip, "_rake_cap") if "_rake_cap" in fields else sum(stacks)
    return Rake(basis_points, cap)


def _list(fields: Mapping[str, object], key: str) -> list[object]:
    value = fields.get(key)
    if not isinstance(value, list):
        raise MalformedError(f"{key} must be a list" if key in fields else f"{key} is missing")
    return value


def _amounts(fields: Mapping[str, object], key: str, chip: Decimal) -> tuple[int, ...]:
    values = tuple(_list(fields, key))
    # A file's hands mostly repeat their antes and blinds.
    is_plain = len(values) <= MAX_DEALT_IN and set(map(type, values)) == {int}
    return (_remembered_amounts if is_plain else _worked_out_amounts)(values, chip, key)


def _worked_out_amounts(values: tuple[object, ...], chip: Decimal, key: str) -> tuple[int, ...]:
    return tuple(
        UNKNOWN_STACK if key == "starting_stacks" and value == inf else _units(value, chip, key)
        for value in values
    )


_remembered_amounts: Callable[..., tuple[int, ...]] = lru_cache(4096)(_worked_out_amounts)


def _units(value: object, chip: Decimal, place: str) -> int:
    # Most of a file's amounts are a few small whole numbers, over and over.
    is_plain = type(value) is int and value.bit_length() < 64
    return (_remembered_units if is_plain else _worked_out_units)(value, chip, place)


def _worked_out_units(value: object, chip: Decimal, place: str) -> int:
    (a, b), (c, d) = _number(value, place).as_integer_ratio(), chip.as_integer_ratio()
    units, rest = divmod(a * d, b * c)
    if rest:
        raise MalformedError(f"{place}: {value} is not a multiple of {chip}")
    return units


_remembered_units: Callable[[object, Decimal, str], int] = lru_cache(4096)(_worked_out_units)


def _number(value: object, place: str) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        what = quote(value) if isinstance(value, str) else f"a {type(value).__name__}"
        raise MalformedError(f"{place}: {what} is not a number")
    # Converting a number costs the square of its length, so the length is looked at first.
    if isinstance(value, int):
        is_long = value.bit_length() > 8 * MAX_DIGITS
    else:
        is_long = len(value.as_tuple().digits) > 2 * MAX_DIGITS
    if is_long:
        raise MalformedError(f"{place}: a number has too many digits")
    number = Decimal(value)
    if not number.is_finite() or number < 0 or abs(number.adjusted()) > MAX_DIGITS:
        raise MalformedError(f"{place}: {number:.6g} is out of range")
    return number
