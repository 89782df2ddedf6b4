"""What a player has answered, of which a bounded amount is kept, and which hand to ask next."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias, TypeVar

from poker.rules.engine.cards import HoleCards
from poker.rules.preflop.charts import Chart, Verdict
from poker.rules.preflop.hands import COMBOS, HANDS, NEIGHBOURS, Hand
from poker.rules.preflop.spots import SpotKind

T = TypeVar("T")
# Given n, a whole number from 0 to n - 1.
Dice: TypeAlias = Callable[[int], int]

# A mistake comes back after this many other hands, and after the next gap each time it is right.
GAPS = (3, 8, 20, 50, 120)
MOST_REVIEWS = 200
RECENT = 12
# How likely a hand is to be dealt: on the edge of a range, one step from it, and anywhere else.
ON_EDGE, NEAR_EDGE, FAR_FROM_EDGE = 12, 3, 1
# One hand in this many is new even when mistakes are waiting, so that they never fill a sitting.
FRESH_EVERY = 3
# A newcomer's first hands are six-handed opens, which come up most at a table.
FIRST_HANDS = 10
DEALS = 2**40


@dataclass(frozen=True)
class Tally:
    right: int = 0
    tight: int = 0
    loose: int = 0

    def __sub__(self, other: "Tally") -> "Tally":
        return Tally(self.right - other.right, self.tight - other.tight, self.loose - other.loose)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.right + other.right, self.tight + other.tight, self.loose + other.loose)

    @property
    def mistakes(self) -> int:
        return self.tight + self.loose

    @property
    def answered(self) -> int:
        return self.right + self.mistakes

    @property
    def accuracy(self) -> int:
        """Rounded down, so that 100% means no mistake."""
        return 100 * self.right // self.answered if self.answered else 0

    @property
    def look(self) -> str:
        """How a hand with this tally is shaded in the grid of leaks."""
        if not self.mistakes:
            return "sound" if self.answered else ""
        direction = "loose" if self.loose >= self.tight else "tight"
        return f"{direction} deep" if self.accuracy <= 50 else direction


def total(tallies: Iterable[Tally]) -> Tally:
    return sum(tallies, Tally())


@dataclass(frozen=True)
class Review:
    chart: str
    hand: Hand
    # How many times in a row it has been put right, and the count of answers at which it is due.
    step: int
    due: int


@dataclass(frozen=True)
class Answer:
    # A number that tells one deal from another, so that an answer sent twice counts once.
    deal: int
    hand: Hand
    verdict: Verdict


@dataclass
class Progress:
    answered: int = 0
    streak: int = 0
    best_streak: int = 0
    by_chart: dict[str, Tally] = field(default_factory=dict)
    # Under each `Chart.group`.
    by_hand: dict[str, dict[Hand, Tally]] = field(default_factory=dict)
    reviews: list[Review] = field(default_factory=list)
    recent: list[Answer] = field(default_factory=list)

    @property
    def overall(self) -> Tally:
        return total(map(self.in_group, self.by_hand))

    def in_group(self, group: str) -> Tally:
        """With the answers to charts that have since been deleted, which `by_chart` has lost."""
        return total(self.by_hand.get(group, {}).values())

    def review_of(self, chart: str, hand: Hand) -> Review | None:
        return next((r for r in self.reviews if (r.chart, r.hand) == (chart, hand)), None)

    def has_answered(self, deal: int) -> bool:
        return any(answer.deal == deal for answer in self.recent)

    def record(self, chart: Chart, answer: Answer) -> None:
        verdict = answer.verdict
        tally = Tally(
            right=int(not verdict.is_mistake),
            tight=int(verdict is Verdict.TOO_TIGHT),
            loose=int(verdict is Verdict.TOO_LOOSE),
        )
        review = self.review_of(chart.key, answer.hand)
        was_due = review is not None and review.due <= self.answered
        self.answered += 1
        self.streak = 0 if verdict.is_mistake else self.streak + 1
        self.best_streak = max(self.best_streak, self.streak)
        self.recent = [*self.recent, answer][-RECENT:]
        _add(self.by_chart, {chart.key: tally})
        _add(self.by_hand.setdefault(chart.group, {}), {answer.hand: tally})
        if verdict.is_mistake:
            self._schedule(chart.key, answer.hand, 0)
        elif review and was_due:
            self._schedule(chart.key, answer.hand, review.step + 1)

    def bring_back(self, chart: str, hand: Hand) -> None:
        """A mistake that was made at a table is due at once."""
        self._unschedule(chart, hand)
        self.reviews.append(Review(chart, hand, 0, self.answered))
        self._trim_reviews()

    def absorb(self, later: "Progress") -> None:
        """Takes in what the same player did as a guest. The run that they are on carries on."""
        if not later.answered:
            return
        for review in later.reviews:
            wait = max(review.due - later.answered, 0)
            self._unschedule(review.chart, review.hand)
            self.reviews.append(replace(review, due=self.answered + wait))
        self._trim_reviews()
        # Every review keeps the wait that it had.
        self.answered += later.answered
        self.reviews = [replace(r, due=r.due + later.answered) for r in self.reviews]
        self.streak, self.recent = later.streak, later.recent
        self.best_streak = max(self.best_streak, later.best_streak)
        _add(self.by_chart, later.by_chart)
        for group, hands in later.by_hand.items():
            _add(self.by_hand.setdefault(group, {}), hands)

    def forget_chart(self, key: str) -> None:
        self.by_chart.pop(key, None)
        self.reviews = [review for review in self.reviews if review.chart != key]

    def _schedule(self, chart: str, hand: Hand, step: int) -> None:
        self._unschedule(chart, hand)
        if step < len(GAPS):
            self.reviews.append(Review(chart, hand, step, self.answered + GAPS[step]))
            self._trim_reviews()

    def _unschedule(self, chart: str, hand: Hand) -> None:
        self.reviews = [r for r in self.reviews if (r.chart, r.hand) != (chart, hand)]

    def _trim_reviews(self) -> None:
        """The best-learnt make room first, and then the oldest."""
        self.reviews = sorted(self.reviews, key=lambda r: (r.step, -r.due))[:MOST_REVIEWS]


def _add(tallies: dict[str, Tally], more: dict[str, Tally]) -> None:
    for key, tally in more.items():
        tallies[key] = tallies.get(key, Tally()) + tally


@dataclass(frozen=True)
class Question:
    chart: Chart
    hand: Hand
    deal: int
    is_review: bool = False

    @property
    def cards(self) -> HoleCards:
        combos = COMBOS[self.hand]
        return combos[self.deal % len(combos)]


def next_question(charts: Sequence[Chart], progress: Progress, dice: Dice) -> Question:
    by_key = {chart.key: chart for chart in charts}
    due = [r for r in progress.reviews if r.chart in by_key and r.due <= progress.answered]
    if due and progress.answered % FRESH_EVERY != FRESH_EVERY - 1:
        review = min(due, key=lambda each: (each.step, each.due))
        return Question(by_key[review.chart], review.hand, dice(DEALS), is_review=True)
    # The kind of spot comes first, or the 38 heads-up charts would crowd out the rest.
    kinds = list(dict.fromkeys(chart.spot.kind for chart in charts))
    is_newcomer = progress.answered < FIRST_HANDS and SpotKind.OPEN_SIX in kinds
    kind = SpotKind.OPEN_SIX if is_newcomer else _pick(kinds, dice)
    chart = _pick([chart for chart in charts if chart.spot.kind is kind], dice)
    just_seen = {answer.hand for answer in progress.recent[-3:]}
    tickets = [h for h, n in weights(chart).items() if h not in just_seen for _ in range(n)]
    return Question(chart, _pick(tickets, dice), dice(DEALS))


def weights(chart: Chart) -> dict[Hand, int]:
    """A hand is on the edge if it is mixed, or is played differently from a neighbour."""
    mixes = {hand: chart.mix(hand) for hand in HANDS}
    edge = {
        hand
        for hand, mix in mixes.items()
        if len(mix) > 1 or any(mixes[other] != mix for other in NEIGHBOURS[hand])
    }
    near = {other for hand in edge for other in NEIGHBOURS[hand]}
    return {h: ON_EDGE if h in edge else NEAR_EDGE if h in near else FAR_FROM_EDGE for h in HANDS}


def _pick(choices: Sequence[T], dice: Dice) -> T:
    return choices[dice(len(choices))]
