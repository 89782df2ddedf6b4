"""Amounts as people write them anywhere: `$1,234.50`, `1.234,50 €`, `20+20+10`."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from poker.tools.settle_up.arithmetic.game import show

MAX_LENGTH = 200
LARGEST = 10**14 - 1
# A spreadsheet may write 0.1 + 0.2 as 0.30000000000000004.
FLOAT_NOISE = Fraction(1, 10**6)

CURRENCY_WORDS = frozenset(
    "aed ars aud bgn brl cad chf clp cny cop czk dkk dollar dollars eur euro euros fr ft gbp hkd "
    "huf idr ils inr isk jpy kč kr krw lei mxn myr nok nzd php pln r rm ron rp rs rub sek sgd thb "
    "tl try twd uah usd vnd zar zł 円 元".split()
)
_TERM = re.compile(r"(?P<before>\D*?)(?P<number>[.,]?\d(?:[\d.,' ]*\d)?[.,]?)(?P<after>\D*)")
_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]+)?[eE][-+][0-9]{1,2}")
_PLAIN = str.maketrans(
    "\N{RIGHT SINGLE QUOTATION MARK}\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{FULLWIDTH PLUS SIGN}"
    "\N{FULLWIDTH COMMA}\N{FULLWIDTH FULL STOP}",
    "'---+,.",
    "\N{ZERO WIDTH SPACE}\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}",
)


class Mark(StrEnum):
    """What stands before the cents."""

    POINT = "point"
    COMMA = "comma"

    @property
    def sign(self) -> str:
        return "." if self is Mark.POINT else ","


_NUMBERS = {
    mark: re.compile(
        rf"(?P<whole>\d*|(?!0)\d{{1,3}}(?P<gap>[{other}' ])(?:\d{{2,3}}(?P=gap))*\d{{3}})"
        rf"(?:[{mark.sign}](?P<fraction>\d*))?"
    )
    for mark, other in ((Mark.POINT, ","), (Mark.COMMA, "."))
}


class AmountError(ValueError):
    """Its text is a clause, to follow the name of the amount's place."""


class AmbiguousAmountError(AmountError):
    pass


@dataclass(frozen=True)
class Term:
    """One number of a sum, with its value under each decimal mark that can make sense of it."""

    written: str
    currency: str
    values: dict[Mark, Fraction]

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.values.values())) > 1

    def hundredths(self, likely: Mark | None, stated: Mark | None = None) -> int:
        """A likely mark can make `1,000` a thousand. Only a stated one can make it one."""
        mark = next(iter(self.values))
        if self.is_ambiguous:
            mark = stated or self._as_thousands(likely)
        exact = self.values[mark] * 100
        if abs(exact - round(exact)) > FLOAT_NOISE:
            raise AmountError(f"{quoted(self.written)} has more than two decimals.")
        if round(exact) > LARGEST:
            raise AmountError(f"{quoted(self.written)} is too large.")
        return round(exact)

    def _as_thousands(self, likely: Mark | None) -> Mark:
        large = max(self.values.values())
        if likely and self.values[likely] == large:
            return likely
        raise AmbiguousAmountError(
            f"{quoted(self.written)} is ambiguous: it may be {large}, or have three decimals."
        )


def terms(text: str) -> list[Term]:
    if len(text) > MAX_LENGTH:
        raise AmountError(f"the amount is longer than {MAX_LENGTH} characters.")
    tidy = " ".join(text.translate(_PLAIN).split()).lstrip("='+")
    if not text.strip():
        raise AmountError("the amount is missing. Write 0 if there was none.")
    if found := _EXPONENT.fullmatch(tidy):
        return [Term(tidy, "", dict.fromkeys(Mark, Fraction(found[0].replace(",", "."))))]
    return [_term(each.strip(), text.strip()) for each in tidy.split("+")]


def read_typed(text: str) -> tuple[int, ...]:
    """One field of the page, where a comma before three digits means thousands, as on the site."""
    return tuple(term.hundredths(Mark.POINT) for term in terms(text))


def as_typed(amounts: Iterable[int]) -> str:
    amounts = list(amounts)
    text = "+".join(show(amount).replace(",", "").removesuffix(".00") for amount in amounts)
    return text if len(text) <= MAX_LENGTH else as_typed([sum(amounts)])


def is_amount(text: str) -> bool:
    with suppress(AmountError):
        return bool(terms(text))
    return False


def quoted(text: str) -> str:
    """Someone's text, short and harmless enough for a message on a page or a terminal."""
    shown = "".join(each if each.isprintable() else " " for each in text[:40])
    return f"“{shown}{'…' if len(text) > 40 else ''}”"


def _term(text: str, whole_text: str) -> Term:
    # Accounting formats write zero as "$ -", and whole amounts are "20,-" in much of Europe.
    if text.count("-") == 1 and _is_currency(sign := text.replace("-", "").strip()):
        text = f"{sign}0"
    found = _TERM.fullmatch(re.sub(r"(?<=\d)[.,]--?", "", text))
    if found and not {"-", "("}.isdisjoint(found["before"] + found["after"][:1].strip("(")):
        raise AmountError(f"{quoted(whole_text)} is negative.")
    # The point of "Rs.500" belongs to the currency.
    number = found["number"].removeprefix("." * found["before"][-1:].isalpha()) if found else ""
    signs = [sign for side in found.group(1, 3) if (sign := side.strip(" ."))] if found else []
    values = {mark: value for mark in Mark if (value := _value(number, mark)) is not None}
    if not (found and values and all(map(_is_currency, signs))):
        raise AmountError(f"{quoted(whole_text)} is not an amount, such as 20, 12.50 or 20+10.")
    symbols = (each for each in "".join(signs) if unicodedata.category(each) == "Sc")
    return Term(text, next(symbols, ""), values)


def _value(number: str, mark: Mark) -> Fraction | None:
    if not (found := _NUMBERS[mark].fullmatch(number)):
        return None
    fraction = found["fraction"] or ""
    return Fraction(int("0" + re.sub(r"\D", "", found["whole"]) + fraction), 10 ** len(fraction))


def _is_currency(text: str) -> bool:
    """A cent sign is none: leaving it out would make the amount a hundred times too large."""
    if re.fullmatch(r"[A-Z]{0,3}\$|CN¥|JP¥", text) or text.casefold() in CURRENCY_WORDS:
        return True
    is_cents = text in ("\N{CENT SIGN}", "\N{FULLWIDTH CENT SIGN}")
    return len(text) == 1 and unicodedata.category(text) == "Sc" and not is_cents
