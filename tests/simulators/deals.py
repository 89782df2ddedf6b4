"""Fair and crooked dealers, and the statistics that tell them apart."""

import random
import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from math import sqrt
from operator import mul
from statistics import NormalDist, pstdev
from typing import TypeAlias

from fairness.schemes import HmacShuffle, PlayerSeeded, Scheme, SealedDeck, Secret, Terms
from fairness.schemes.shuffle import DEFAULT_DECK, stream, u64

RandomBytes: TypeAlias = Callable[[int], bytes]

TABLE = "00000000-0000-4000-8000-000000000000"
# The most that the engine seats. With two boards, that is every position that is ever dealt.
PLAYERS = 9
# The same seeds in every hand, as when nobody sends one: the hardest case for the shuffle.
PLAYER_SEEDS = tuple(f"player {k}" for k in range(PLAYERS))
CARDS = len(DEFAULT_DECK)
INDEXES = {card: index for index, card in enumerate(DEFAULT_DECK)}
# Each index with the mean taken off and scaled, so that a mean of products is a correlation.
SCORES = [(index - (CARDS - 1) / 2) / pstdev(range(CARDS)) for index in range(CARDS)]
LEAST_P = 0.0001


class StackedSeals(SealedDeck):
    """A server that seals an unshuffled deck. The public shuffle alone must even that out."""

    def new_secret(self, random_bytes: RandomBytes) -> Secret:
        return Secret(random_bytes(32).hex(), tuple((card, "") for card in DEFAULT_DECK))


class SwapsWithAnyCard(HmacShuffle):
    """The classic mistake: each card is swapped with any of the 52."""

    def deck(self, secret: Secret, terms: Terms) -> list[str]:
        deck, words = list(DEFAULT_DECK), stream(secret.key, u64(terms.nonce))
        for i in range(CARDS):
            j = next(words) % CARDS
            deck[i], deck[j] = deck[j], deck[i]
        return deck


class RepeatsADeck(HmacShuffle):
    """Every deck is evenly shuffled, but one in 25 is the last one again."""

    def deck(self, secret: Secret, terms: Terms) -> list[str]:
        if terms.nonce % 25:
            self.last = super().deck(secret, terms)
        return self.last


@dataclass(frozen=True)
class Trial:
    name: str
    scheme: Scheme
    hands: int
    is_fair: bool = True


TRIALS = (
    Trial("committed deck", HmacShuffle(), 1_000_000),
    Trial("player seeds", PlayerSeeded(), 100_000),
    Trial("sealed deck", SealedDeck(), 100_000),
    Trial("sealed deck, stacked", StackedSeals(), 100_000),
    Trial("control: swaps with any card", SwapsWithAnyCard(), 100_000, is_fair=False),
    Trial("control: repeats a deck", RepeatsADeck(), 100_000, is_fair=False),
)


@dataclass(frozen=True)
class Statistic:
    """`p` is how often a fair deal would stray at least this far."""

    value: float
    p: float


@dataclass(frozen=True)
class Figures:
    chi_square: Statistic
    degrees: int
    hand_to_hand: Statistic
    card_to_card: Statistic

    @property
    def passes(self) -> bool:
        return min(self.chi_square.p, self.hand_to_hand.p, self.card_to_card.p) >= LEAST_P


class Correlation:
    """One term a hand, since the pairs within a hand are not independent of each other."""

    def __init__(self) -> None:
        self.hands, self.total, self.squares = 0, 0.0, 0.0

    def add(self, these: list[float], those: list[float]) -> None:
        term = sum(map(mul, these, those)) / len(these)
        self.hands += 1
        self.total += term
        self.squares += term * term

    def against(self, expected: float) -> Statistic:
        mean = self.total / self.hands
        error = sqrt((self.squares / self.hands - mean * mean) / self.hands)
        return Statistic(mean, 2 * NormalDist().cdf(-abs(mean - expected) / error))


def deals(scheme: Scheme, random_bytes: RandomBytes) -> Iterator[list[int]]:
    """Hand after hand as a table deals them: the hole cards, then the community cards."""
    for number in count(1):
        terms = Terms(TABLE, number, PLAYERS, PLAYER_SEEDS)
        cards = scheme.deal(scheme.new_secret(random_bytes), terms)
        yield [INDEXES[card] for group in (*cards.hole_cards, cards.community) for card in group]


def measure(hands: Iterable[list[int]]) -> Figures:
    counts: list[list[int]] = []
    hand_to_hand, card_to_card = Correlation(), Correlation()
    last: list[float] = []
    for hand in hands:
        counts = counts or [[0] * CARDS for _ in hand]
        for row, card in zip(counts, hand, strict=True):
            row[card] += 1
        scores = [SCORES[card] for card in hand]
        card_to_card.add(scores[1:], scores)
        if last:
            hand_to_hand.add(scores, last)
        last = scores
    degrees = len(counts) * (CARDS - 1)
    value = chi_square(counts)
    return Figures(
        Statistic(value, upper_tail(value, degrees)),
        degrees,
        hand_to_hand.against(0),
        # A card cannot follow itself, which makes neighbours slightly unlike.
        card_to_card.against(-1 / (CARDS - 1)),
    )


def chi_square(counts: list[list[int]]) -> float:
    """Pearson's, allowing for a card being in only one position of a hand.

    That makes each card's total vary less than in independent draws, and the rest slightly more.
    """
    positions, expected = len(counts), sum(counts[0]) / CARDS
    whole = sum((seen - expected) ** 2 for row in counts for seen in row) / expected
    totals = sum((sum(column) - positions * expected) ** 2 for column in zip(*counts, strict=True))
    by_card = totals / (positions * expected)
    return (CARDS - 1) * ((whole - by_card) / CARDS + by_card / (CARDS - positions))


def upper_tail(value: float, degrees: int) -> float:
    """By the Wilson-Hilferty cube root, which is close at this many degrees of freedom."""
    variance = 2 / (9 * degrees)
    return 1 - NormalDist(1 - variance, sqrt(variance)).cdf((value / degrees) ** (1 / 3))


def run(trial: Trial, seed: int | None) -> Figures:
    source = secrets.token_bytes if seed is None else random.Random(seed).randbytes
    return measure(islice(deals(trial.scheme, source), trial.hands))
