import json
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from fairness.schemes import Json
from fairness.schemes.reading import MalformedError, parse_json, read_proof
from fairness.schemes.verdict import invalid, verify
from ganbate.text_files import UnreadableError, read_text

REST_OF_LINE = re.compile(r"[^\s,].*")


class Command(BaseCommand):
    help = "Check a JSON proof, or one per line, and print a verdict for each."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", dest="as_json", help="lines of JSON")

    def handle(self, *args: Any, file: Path, as_json: bool, **_: Any) -> None:
        try:
            proofs = list(_proofs(read_text(Path(file))))
        except UnreadableError as error:
            raise CommandError(f"{file}: {error}") from error
        if not proofs:
            raise CommandError(f"{file}: there is no proof in it")
        errors = []
        for place, text in proofs:
            try:
                read_proof(value := parse_json(text))
                verdict = verify(value)
            except MalformedError as error:
                verdict = invalid(error)
                errors.append(f"{file}, {place}: {error}")
            self.stdout.write(json.dumps(verdict) if as_json else f"{place}: {_in_words(verdict)}")
        if errors:
            raise CommandError(f"{len(errors)} could not be read, first {errors[0]}")


def _proofs(text: str) -> Iterator[tuple[str, str]]:
    """Each proof's place and text. A proof may be spread over lines, or be an item of a list."""
    line, start, end = 1, 0, 0
    while rest_of_line := REST_OF_LINE.search(text, end):
        line += text.count("\n", start, rest_of_line.start())
        start, end = rest_of_line.span()
        value = None
        with suppress(ValueError, RecursionError):
            if text[start] in "{[":
                value, end = json.JSONDecoder().raw_decode(text, start)
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield from ((f"line {line}, item {n}", json.dumps(v)) for n, v in enumerate(value, 1))
        else:
            yield f"line {line}", text[start:end]


def _in_words(verdict: Json) -> str:
    if not verdict["valid"]:
        return f"INVALID. {verdict['reason']}"
    hands = " / ".join(map(_spelt, verdict["holeCards"]))
    return f"valid. Players {hands}, community {_spelt(verdict['community'])}"


def _spelt(cards: list[str | None]) -> str:
    return " ".join(card or "??" for card in cards)
