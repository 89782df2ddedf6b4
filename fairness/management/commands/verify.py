import json
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from fairness.comparison import answer_to
from fairness.pasted import read_document
from fairness.schemes import Json
from fairness.schemes.reading import MalformedError
from fairness.schemes.verdict import invalid
from ganbate.base.text_files import UnreadableError, read_text

START = re.compile(r"[^\s,]")
CODE_FENCE = re.compile(r"```\w*+\s*+")
# Each false start may read the whole file. After this many, a proof must keep to one line.
FALSE_STARTS = 20


class Command(BaseCommand):
    help = "Check JSON proofs or Verify links, print a verdict for each, and exit 1 if any fails."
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
                verdict = answer_to(read_document(text))
            except MalformedError as error:
                verdict = invalid(error)
            if fault := _fault(verdict):
                errors.append(f"{file}, {place}: {fault}")
            self.stdout.write(json.dumps(verdict) if as_json else f"{place}: {_in_words(verdict)}")
        if errors:
            raise CommandError(f"{len(errors)} of {len(proofs)} failed, first {errors[0]}")


def _proofs(text: str) -> Iterator[tuple[str, str]]:
    """Each proof's place and text. A proof may be spread over lines, or be an item of a list."""
    line, start, end, false_starts = 1, 0, 0, 0
    while found := START.search(text, end):
        line += text.count("\n", start, found.start())
        start, value = found.start(), None
        if found[0] in "{[" and false_starts < FALSE_STARTS:
            try:
                value, end = json.JSONDecoder().raw_decode(text, start)
            except (ValueError, RecursionError):
                false_starts += 1
        if value is None:
            end = newline if (newline := text.find("\n", start)) >= 0 else len(text)
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield from ((f"line {line}, item {n}", json.dumps(v)) for n, v in enumerate(value, 1))
        elif not CODE_FENCE.fullmatch(text, start, end):
            yield f"line {line}", text[start:end]


def _fault(verdict: Json) -> str:
    """A hand that its own proof contradicts fails too, though the proof alone is valid."""
    if not verdict["valid"]:
        return f"INVALID. {verdict['reason']}"
    differences = verdict["comparison"]["differences"]
    return f"MISMATCH. {' '.join(differences)}" if differences else ""


def _in_words(verdict: Json) -> str:
    if fault := _fault(verdict):
        return fault
    compared = verdict["comparison"]
    hands = " / ".join(map(_spelt, verdict["holeCards"]))
    matched, left = compared["pastedCards"], compared["uncheckedCards"]
    note = f"Cards of the hand that match: {matched}" if matched else "No card was compared"
    unchecked = f". Not compared: {left}" if left else ""
    return f"valid. Players {hands}, community {_spelt(verdict['community'])}. {note}{unchecked}."


def _spelt(cards: list[str | None]) -> str:
    return " ".join(card or "??" for card in cards)
