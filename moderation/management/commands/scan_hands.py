import json
from argparse import ArgumentParser
from collections.abc import Iterator
from math import isfinite
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from ganbate.base.text_files import UnreadableError, read_text
from moderation.signals.hands import SettledHand
from moderation.signals.judgement import Finding
from moderation.signals.matchups import matchups_in
from moderation.signals.phh_hands import PhhHands
from moderation.signals.watch import Watch
from poker.rules.engine import IllegalError
from poker.rules.history import phh


class Command(BaseCommand):
    help = "Look for chip dumping in .phh and .phhs hands, and print a line for each flagged pair."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", dest="as_json", help="lines of JSON")

    def handle(self, *args: Any, files: list[Path], as_json: bool, **_: Any) -> None:
        found = PhhHands()
        errors = [error for path in dict.fromkeys(map(Path, files)) for error in _read(path, found)]
        flagged = _flagged(found)
        for giver, taker, finding in flagged:
            self.stdout.write((_as_json if as_json else _in_words)(giver, taker, finding))
        if not as_json:
            # Standard output holds flagged pairs and nothing else.
            counts = f"Hands: {len(found.hands):,}. Players: {len(found.names):,}."
            self.stderr.write(f"{counts} Flagged pairs: {len(flagged):,}.", style_func=str)
        if errors:
            raise CommandError(f"{len(errors)} could not be scanned, first {errors[0]}")


def _read(path: Path, found: PhhHands) -> Iterator[str]:
    """Adds the hands that can be used, and says what is wrong with the others."""
    try:
        sections = phh.sections(read_text(path), path.stem)
    except (UnreadableError, phh.MalformedError) as error:
        yield f"{path}: {error}"
        return
    for name, fields in sections.items():
        place = f"{path} [{name}]"
        try:
            found.add(fields, place)
        except (phh.MalformedError, IllegalError) as error:
            yield f"{place}: {error}"


def _flagged(found: PhhHands) -> list[tuple[str, str, Finding]]:
    """The highest score first."""
    watch, names = Watch(), found.names
    for account, name in enumerate(names):
        watch.introduce(account, name)
    for hand in found.hands:
        _grant_first_stacks(watch, hand)
        watch.see(matchups_in(hand))
    ranked = sorted(watch.flagged().items(), key=lambda each: -each[1].score)
    return [(names[giver], names[taker], finding) for (giver, taker), finding in ranked]


def _grant_first_stacks(watch: Watch, hand: SettledHand) -> None:
    """A file has no wallets, so an account is worth its first stack, which counts as new."""
    for seat in hand.seats if hand.is_cash else ():
        if not seat.is_bot and isfinite(seat.stack) and not watch.purse(seat.account).fillings:
            watch.purse(seat.account).grant(int(seat.stack), hand.at)


def _as_json(giver: str, taker: str, finding: Finding) -> str:
    pair = {"from": giver, "to": taker, "score": finding.score, "reasons": finding.reasons}
    return json.dumps(pair)


def _in_words(giver: str, taker: str, finding: Finding) -> str:
    first = finding.exhibits[0]
    reasons = " ".join(finding.reasons)
    line = f"{giver} -> {taker}, score {finding.score}: {reasons} See {first.key}: {first.sentence}"
    # A name may hold a line break.
    return " ".join(line.split())
