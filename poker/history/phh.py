"""Reads the PHH hand format: TOML, with one hand in a `.phh` and a section each in a `.phhs`."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from poker.engine import Rake, Stakes

DEFAULT_CHIP = Decimal("0.01")
# Far above any real amount, and low enough that 1e999999999 is never worked out in full.
MAX_DIGITS = 18


class MalformedError(Exception):
    """Not a hand that can be read, whatever the rules would say of it."""


@dataclass(frozen=True)
class PhhHand:
    """Amounts are in units of `chip`. Actions are as written, since they are read in play."""

    stacks: tuple[int, ...]
    stakes: Stakes
    rake: Rake
    chip: Decimal
    actions: tuple[str, ...]


def sections(text: str, name: str) -> dict[str, object]:
    """Each hand's fields by its section's name. A lone hand goes by `name`."""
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
    if fields.get("variant") != "NT":
        raise MalformedError("variant must be 'NT' (No-Limit Texas Hold'em)")
    chip = _number(fields.get("_chip", DEFAULT_CHIP), "_chip")
    if not chip:
        raise MalformedError("_chip must be above zero")
    stacks = _amounts(fields, "starting_stacks", chip)
    if "antes" in fields and any(_amounts(fields, "antes", chip)):
        raise MalformedError("antes are not played here")
    actions = _list(fields, "actions")
    if not all(isinstance(action, str) for action in actions):
        raise MalformedError("actions must be a list of texts")
    stakes = _stakes(fields, chip, len(stacks))
    return PhhHand(stacks, stakes, _rake(fields, chip, stacks), chip, tuple(map(str, actions)))


@lru_cache(maxsize=4096)
def read_amount(text: str, chip: Decimal) -> int:
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        raise MalformedError(f"{text!r} is not an amount")
    return _units(Decimal(text), chip, "the amount")


@lru_cache(maxsize=4096)
def read_cards(text: str) -> tuple[str | None, ...]:
    """`AhKd` as ("AH", "KD"); an unknown card, `??`, as None."""
    if not re.fullmatch(r"([2-9TJQKA][CDHS]|\?\?)+", text.upper()):
        raise MalformedError(f"{text!r} is not a run of cards")
    cards = (text[i : i + 2].upper() for i in range(0, len(text), 2))
    return tuple(None if card == "??" else card for card in cards)


def _stakes(fields: Mapping[str, object], chip: Decimal, players: int) -> Stakes:
    blinds = _amounts(fields, "blinds_or_straddles", chip)
    if len(blinds) != players or players < 2:
        raise MalformedError("blinds_or_straddles needs an entry for each of 2 or more players")
    small, big, straddle, *others = (*blinds, 0)
    if any(others) or straddle not in (0, 2 * big):
        raise MalformedError("the only straddle is the third player's, of two big blinds")
    if "min_bet" in fields and _units(fields["min_bet"], chip, "min_bet") != big:
        raise MalformedError("min_bet must be the big blind")
    runs = _units(fields.get("_runs", 1), Decimal(1), "_runs")
    if runs not in (1, 2):
        raise MalformedError("_runs must be 1 or 2")
    return Stakes(small, big, bool(straddle), runs)


def _rake(fields: Mapping[str, object], chip: Decimal, stacks: tuple[int, ...]) -> Rake:
    basis_points = _units(fields.get("_rake_bp", 0), Decimal(1), "_rake_bp")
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
    return tuple(_units(value, chip, key) for value in _list(fields, key))


def _units(value: object, chip: Decimal, place: str) -> int:
    units = Fraction(_number(value, place)) / Fraction(chip)
    if units.denominator != 1:
        raise MalformedError(f"{place}: {value} is not a multiple of {chip}")
    return units.numerator


def _number(value: object, place: str) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise MalformedError(f"{place}: {value!r} is not a number")
    number = Decimal(value)
    if not number.is_finite() or number < 0 or abs(number.adjusted()) > MAX_DIGITS:
        raise MalformedError(f"{place}: {number:.6g} is out of range")
    return number
