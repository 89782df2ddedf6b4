import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
from django.core.management import BaseCommand, CommandError
from msgspec.structs import astuple

from ganbate.base.text_files import UnreadableError, read_text
from poker.rules.engine import IllegalError
from poker.rules.history import phh
from poker.rules.history.phh_replay import Replay, replay

# A hand's line, with its error if it has one.
Line: TypeAlias = tuple[str, str | None]


class Command(BaseCommand):
    help = "Play .phh and .phhs hands through the engine, and print a line for each."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", dest="as_json", help="lines of JSON")

    def handle(self, *args: Any, files: list[Path], as_json: bool, **_: Any) -> None:
        errors = []
        for path in map(Path, files):
            for line, error in lines_for(path, as_json):
                self.stdout.write(line)
                errors += [error] if error else []
        if errors:
            raise CommandError(f"{len(errors)} could not be replayed, first {errors[0]}")


def lines_for(path: Path, as_json: bool) -> Iterator[Line]:
    try:
        yield from lines_of(phh.sections(read_text(path), path.stem), path, as_json)
    except (UnreadableError, phh.MalformedError) as error:
        yield _failure(path.stem, f"{path}: {error}", as_json)


def lines_of(hands: dict[str, object], path: Path, as_json: bool) -> Iterator[Line]:
    for name, fields in hands.items():
        try:
            hand = phh.read_hand(fields)
            played = replay(hand)
        except (phh.MalformedError, IllegalError) as error:
            yield _failure(name, f"{path} [{name}]: {error}", as_json)
        else:
            yield (_as_json if as_json else _in_words)(name, hand, played), None


def _failure(name: str, error: str, as_json: bool) -> tuple[str, str]:
    line = json.dumps({"hand": name, "error": error}) if as_json else f"{name}: error: {error}"
    return line, error


def _as_json(name: str, hand: phh.PhhHand, played: Replay) -> str:
    stacks = played.result.stacks
    options = list(map(astuple, played.options))
    answer = {
        # Its escapes keep any name printable.
        "hand": msgspec.Raw(json.dumps(name)),
        "finishingStacks": stacks,
        "rake": played.result.rake,
        "options": options,
    }
    if phh.UNKNOWN_STACK in hand.stacks:
        answer["finishingStacks"] = list(map(phh.known, stacks))
        answer["options"] = [(call, least, phh.known(most)) for call, least, most in options]
        answer["nets"] = [end - start for start, end in zip(hand.stacks, stacks, strict=True)]
    return msgspec.json.format(msgspec.json.encode(answer), indent=0).decode()


def _in_words(name: str, hand: phh.PhhHand, played: Replay) -> str:
    stacks = " / ".join(
        f"unknown ({(end - start) * hand.chip:+,f})"
        if start == phh.UNKNOWN_STACK
        else f"{end * hand.chip:,f}"
        for start, end in zip(hand.stacks, played.result.stacks, strict=True)
    )
    return f"{name}: stacks {stacks}, rake {sum(played.result.rake) * hand.chip:,f}"
