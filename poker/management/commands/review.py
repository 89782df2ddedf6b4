import json
from argparse import ArgumentParser
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any
from unicodedata import normalize

from django.core.management import BaseCommand, CommandError

from ganbate.base.text_files import UnreadableError, read_text
from poker.rules.engine import IllegalError
from poker.rules.history import phh
from poker.rules.history.phh_replay import replay
from poker.rules.review import Decision, HandReview, accuracy, may_be_near_prizes, review_replay


class Command(BaseCommand):
    help = "Review one player's decisions in .phh and .phhs hands, and print a line for each hand."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--player", required=True, metavar="NAME", help="as in `players`")
        parser.add_argument("--json", action="store_true", dest="as_json", help="lines of JSON")

    def handle(self, *args: Any, files: list[Path], player: str, as_json: bool, **_: Any) -> None:
        self.player, self.as_json = normalize("NFC", player.strip()), as_json
        self.errors: list[str] = []
        self.names: set[str] = set()
        reviews = []
        for path in map(Path, files):
            for name, chip, review in self._reviews(path):
                reviews.append(review)
                self.stdout.write(_as_json(name, review) if as_json else _words(name, chip, review))
        if reviews and not as_json:
            self.stdout.write(_summary(reviews))
        if self.errors:
            raise CommandError(f"{len(self.errors)} could not be reviewed, first {self.errors[0]}")
        if not reviews:
            others = ", ".join(map(phh.quote, sorted(self.names)[:20]))
            self.stderr.write(f"{phh.quote(player)} is in no hand. The players include {others}.")

    def _reviews(self, path: Path) -> Iterator[tuple[str, Decimal, HandReview]]:
        try:
            hands = phh.sections(read_text(path), path.stem)
        except (UnreadableError, phh.MalformedError) as error:
            return self._fail(path.stem, f"{path}: {error}")
        for name, fields in hands.items():
            try:
                hand, names = phh.read_hand(fields), phh.names_in(fields)
                self.names.update(names)
                if self.player in names:
                    level = phh.level_in(fields)
                    is_near = level is not None and may_be_near_prizes(len(names), level)
                    k = names.index(self.player)
                    yield name, hand.chip, review_replay(replay(hand), k, near_prizes=is_near)
            except (phh.MalformedError, IllegalError) as error:
                self._fail(name, f"{path} [{name}]: {error}")

    def _fail(self, name: str, error: str) -> None:
        self.errors.append(error)
        as_json = json.dumps({"hand": name, "error": error})
        self.stdout.write(as_json if self.as_json else f"{name}: error: {error}")


def _as_json(name: str, review: HandReview) -> str:
    decisions = [
        {
            "street": each.street.name.lower(),
            "action": each.played.move,
            "verdict": each.verdict,
            "better": each.better and each.better.move,
            "cost": each.cost,
            "why": str(each.why),
        }
        for each in review.decisions
    ]
    return json.dumps(
        {
            "hand": name,
            "decisions": decisions,
            "net": review.net,
            "expectedNet": review.expected_net,
        }
    )


def _words(name: str, chip: Decimal, review: HandReview) -> str:
    cards = " ".join(review.hole_cards or ["unknown cards"])
    line = f"{name}: {review.position} with {cards}, net {review.net * chip:+,f}"
    if review.expected_net != review.net:
        line += f", expected {review.expected_net * chip:+,f}"
    errors = [_error(each) for each in review.decisions if each.better]
    return "; ".join([line, *errors])


def _error(decision: Decision) -> str:
    assert decision.better
    return (
        f"{decision.street.name.lower()} {decision.verdict} of {decision.cost:g} bb "
        f"({decision.played.label}, better {decision.better.label}): {decision.why}"
    )


def _summary(reviews: list[HandReview]) -> str:
    share = accuracy(each for review in reviews for each in review.decisions)
    graded = "No decision was graded" if share is None else f"Accuracy {share:.0%}"
    return f"{graded}. This is an estimate, not a solver's answer."
