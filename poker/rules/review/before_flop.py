"""Grades a decision before the flop: by a chart where one fits, or else by position and price."""

from collections.abc import Iterable

from ganbate.base.phrases import Value
from poker.rules.bots.holdem import preflop_raise
from poker.rules.bots.spot import Spot
from poker.rules.engine import Move
from poker.rules.preflop.charts import Chart
from poker.rules.preflop.hands import ALWAYS, HANDS, NEIGHBOURS
from poker.rules.preflop.spots import Action
from poker.rules.ranges.before_flop import place_among_all
from poker.rules.ranges.holdings import kind_of
from poker.rules.ranges.positions import PUSH_OR_FOLD
from poker.rules.ranges.reading import Reading
from poker.rules.review.overbets import reckless
from poker.rules.review.verdicts import Grade, error, good, ungraded

_PREMIUM = ("AA", "KK", "QQ", "AKs", "AKo")
_ANSWERS = {Move.FOLD: Action.FOLD, Move.CALL: Action.CALL, Move.RAISE: Action.RAISE}
# In big blinds: under the first a hand at a chart's edge is good, and from the second a hand away
# from its edge is a mistake.
_TRIFLE, _COSTLY = 0.12, 0.3


class BeforeFlop:
    def __init__(self, spot: Spot, reading: Reading, charts: Iterable[Chart]) -> None:
        self.spot, self.plan = spot, reading.plan(charts)
        self.kind = kind_of(spot.hole_cards)
        self.name = HANDS[self.kind]
        self.equity = float(self.plan.equities[self.kind])
        self.margin = float(self.plan.margins[self.kind])
        self.is_priced = bool(self.spot.raises or (spot.legal.call and spot.call_ends_betting))

    def grade(self, move: Move, total: int) -> Grade:
        if move is Move.RAISE and (found := self._oversized(total)):
            return found
        if self.plan.chart:
            return self._by_chart(self.plan.chart, _ANSWERS[move])
        return self._by_price(move) if self.is_priced else self._by_position(move)

    @property
    def usual(self) -> tuple[Move, int]:
        raises, calls = self.plan.raises[self.kind], self.plan.calls[self.kind]
        return (
            self._playing if max(raises, calls) >= 1 - raises - calls else self.spot.check_or_fold
        )

    @property
    def _playing(self) -> tuple[Move, int]:
        raises = self.plan.raises[self.kind] >= self.plan.calls[self.kind]
        return preflop_raise(self.spot) if raises else self.spot.check_or_call

    @property
    def _gain(self) -> float:
        """Roughly what playing the hand wins over folding it, in big blinds."""
        if self.is_priced:
            return self.margin * self.spot.pot_after_call / self.spot.hand.stakes.big_blind
        if self.spot.depth <= PUSH_OR_FOLD:
            return self.margin * self.spot.depth
        # The very best hands win most of all that is won.
        return 3 * self.margin + 50 * max(0.0, self.margin) ** 2

    @property
    def _is_premium(self) -> bool:
        """Only the best two are too good to fold whatever has happened."""
        is_cheap = len(self.spot.raises) < 2 and self.spot.pot_odds < 0.45
        return self.name in (_PREMIUM if is_cheap and self.margin > 0 else _PREMIUM[:2])

    def _oversized(self, total: int) -> Grade | None:
        spot = self.spot
        if spot.depth <= 30:
            return None
        is_for_stacks = total >= 0.4 * spot.effective_stack and self._can_fold()
        if is_for_stacks and (found := reckless(self.spot, spot.effective_stack, self.usual)):
            return found
        if (size := spot.size_of(total)) <= 4 or len(spot.raises) > 1:
            return None
        cost = abs(self._gain) / 2 + 0.3
        return error("oversized", self.usual, cost, is_plain=False, size=round(size))

    def _by_chart(self, chart: Chart, answer: Action) -> Grade:
        mix, name = chart.mix(self.name), self.name
        advised = answer if answer in mix else max(mix, key=mix.__getitem__)
        whose, often = "own_chart" if chart.is_own else "chart", mix[advised] / ALWAYS
        why = f"{whose}.{advised}" if often < 1 else f"{whose}.always_{advised}"
        figures: dict[str, Value] = {"spot": chart.spot.name, "hand": name}
        if answer in mix:
            return good(why, often=often, **figures)
        is_limp = answer is Action.CALL and not self.spot.raises
        if is_limp and chart.spot.position == "SB" and not chart.is_own and self.margin > -0.12:
            return ungraded("completed")
        cost = self._cost(answer, advised)
        is_edge = any(answer in chart.mix(other) for other in NEIGHBOURS[name])
        is_premium = answer is Action.FOLD and self._is_premium
        # Facing a raise, its size moves the edge from where the chart draws it.
        is_close = (is_edge or self.spot.raises) and cost < _TRIFLE
        if is_close and not (chart.is_own or is_premium):
            return good("chart.edge", **figures)
        # Good players differ over suited hands more than over any others.
        is_costly = chart.is_own or cost >= _COSTLY * (2 if name.endswith("s") else 1)
        is_plain = is_premium or (Action.FOLD in (answer, advised) and is_costly and not is_edge)
        better = {
            Action.FOLD: self.spot.check_or_fold,
            Action.CALL: self.spot.check_or_call,
            Action.RAISE: preflop_raise(self.spot),
        }[advised]
        return error(why, better, cost, is_plain, often=often, **figures)

    def _cost(self, answer: Action, advised: Action) -> float:
        if answer is Action.FOLD:
            return self._gain
        # A limp cannot win the pot at once, and a re-raise risks more than a call.
        waste = 0.15 * (answer is (Action.RAISE if self.spot.raises else Action.CALL))
        return waste + (-self._gain if advised is Action.FOLD else abs(self._gain) / 5)

    def _by_position(self, move: Move) -> Grade:
        """Nobody has raised, but limpers, antes, stacks or seats rule out a chart."""
        margin, name, spot = self.margin, self.name, self.spot
        top = max(0.01, place_among_all(self.kind, self.spot))
        if move is Move.FOLD:
            if margin < 0.05 and not self._is_premium:
                return good("weak" if margin < 0 else "marginal", hand=name)
            is_plain = margin > 0.11 or self._is_premium
            return error("too_tight", self._playing, self._gain, is_plain, hand=name, top=top)
        if move is not Move.RAISE and margin > 0.15 and spot.may_raise:
            return error("too_meek", preflop_raise(spot), self._gain / 4, False, hand=name, top=top)
        if move is Move.CHECK:
            return good("free_flop")
        is_half_price = move is Move.CALL and spot.legal.call < spot.hand.price
        if margin > (-0.12 if is_half_price else -0.06):
            return good("playable" if margin > 0 else "marginal", hand=name)
        if spot.legal.check:
            return ungraded("bluff_unknown")
        is_plain = margin < -0.13 and not is_half_price
        return error("too_loose", self.usual, -self._gain, is_plain, hand=name, top=top)

    def _by_price(self, move: Move) -> Grade:
        price, equity, margin = self.spot.pot_odds, self.equity, self.margin
        figures = {"price": price, "equity": equity}
        if move is Move.RAISE and not self.spot.call_ends_betting and self._can_fold():
            if equity > 0.5:
                return good("value_raise", equity=equity)
            return (
                good("light_raise", equity=equity) if margin > -0.07 else ungraded("bluff_unknown")
            )
        if move is Move.FOLD:
            if margin < 0.07 and not self._is_premium:
                is_unkept = margin < -0.02 and self.spot.pots_behind
                why = "price.unkept" if is_unkept else "price.close"
                return good("price.raise" if equity < price else why, **figures)
            is_plain = margin > 0.14 or self._is_premium
            return error("price.raise", self._playing, self._gain, is_plain, **figures)
        if margin > -0.045:
            return good("price.close" if equity < price else "price.raise", **figures)
        is_unkept = equity > price - 0.06 and self.spot.pots_behind
        why = "price.unkept" if is_unkept else "price.raise" if equity < price else "price.crowded"
        is_plain = equity < price / 2 or (margin < -0.13 and self._gain < -_COSTLY)
        return error(why, self.spot.check_or_fold, -self._gain, is_plain, **figures)

    def _can_fold(self) -> bool:
        return all(self.spot.hand.players[k].stack for k in self.spot.contenders)
