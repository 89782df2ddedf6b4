"""The bots that fill a practice table."""

from itertools import count, islice

from poker.rules.bots.characters import BEGINNER, CHARACTERS, EXPERT, REGULAR

STRENGTHS = {each.name: each for each in (BEGINNER, REGULAR, EXPERT)}
USUAL_STRENGTH = REGULAR.name


def line_up(strength: str, seats: int) -> list[str]:
    """The names of one bot in each style, and then of numbered ones."""
    names = [name for name, each in CHARACTERS.items() if each.strength.name == strength]
    rounds = (name.replace("-", f"{n if n > 1 else ''}-") for n in count(1) for name in names)
    return list(islice(rounds, seats))
