"""Seeded damage to texts and to JSON values. FUZZ_ROUNDS multiplies the number of tries."""

import os
import random
import re

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))

PIECES = [
    *"\0\n\r\t \"'\\,.-+_#?[]{}=:e\xa0\xb2\xdf\u0130\u0661\u2212\u200b\u202e\ufeff\ud800\U0001f0a1",
    *"0 1 -1 00 0.001 1e9 1e999999999 1e-30 nan inf true null 0x10 1_0 ?? As p9 f cc cbr".split(),
    *(str(2**bits) for bits in (31, 63, 64)),
    "9" * 400,
    "9" * 5000,
    "[" * 1500,
    "1979-05-27T07:32:00Z",
]
VALUES = [None, True, 0, -1, 1.5, 1e308, float("nan"), 2**63, 10**30, "", [], {}, [[]], [None]]


def tries(count):
    """Each try has a generator of its own, so that a failure's number is enough to repeat it."""
    return map(random.Random, range(count * ROUNDS))


def damaged_text(text, dice):
    tokens = re.findall(r"\w+|.", text, re.S) or [""]
    for _ in range(dice.randint(1, 3)):
        place, piece = dice.randrange(len(tokens)), dice.choice(dice.choice([PIECES, tokens]))
        tokens[place] = dice.choice([piece, piece, "", tokens[place] + piece])
    return "".join(tokens)


def damaged_value(value, dice):
    if isinstance(value, dict | list) and value and dice.random() < 0.9:
        copy = value.copy()
        key = dice.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        if dice.random() < 0.15:
            del copy[key]
        else:
            copy[key] = damaged_value(copy[key], dice)
        return copy
    if isinstance(value, str) and dice.random() < 0.7:
        return damaged_text(value, dice)
    return dice.choice(dice.choice([VALUES, PIECES]))
