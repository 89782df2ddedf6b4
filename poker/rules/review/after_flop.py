"""Grades a decision after the flop, by equity against the rivals' ranges and the price.

An error must stay one when the ranges are read in the player's favour.
"""

from poker.rules.bots.spot import Spot, pot_fraction, raise_to
from poker.rules.engine import Move, Street
from poker.rules.ranges.holdings import GOOD_DRAW, board_of, place_of
from poker.rules.ranges.reading import Reading
from poker.rules.review.overbets import GENEROUS, reckless
from poker.rules.review.verdicts import Grade, error, good, ungraded

# Rivals are taken to bluff as seldom as they well might.
_HONEST = 0.5
# The share of all holdings that a near-nut hand beats.
_NEAR_NUTS = 0.985


class AfterFlop:
    def __init__(self, spot: Spot, reading: Reading) -> None:
        self.spot, self.reading = spot, reading
        self.board, place = board_of(spot.board), place_of(spot.hole_cards)
        self.made, self.promise = float(self.board.made[place]), float(self.board.promise[place])
        self.equity = reading.equity(spot.hole_cards)
        self.figures = {"price": spot.pot_odds, "equity": self.equity}
        self.price_why = "price.raise" if len(self.spot.raises) > 1 else "price.bet"

    def grade(self, move: Move, total: int) -> Grade:
        if move is Move.FOLD:
            return self._fold()
        if move is Move.CHECK:
            return self._missed_value() or self._check()
        if move is Move.CALL:
            return self._missed_value() or self._call()
        return self._bet(total)

    def _fold(self) -> Grade:
        price, kept = self.spot.pot_odds, self.reading.kept(self.spot.hole_cards, self.equity)
        at_worst = self._equity_if(_HONEST) if self.equity > price else self.equity
        margin = at_worst * kept - price
        is_near_nuts = self.made >= _NEAR_NUTS and self.equity > price
        if margin < 0.06 and not is_near_nuts:
            if self.equity < price:
                return good(self.price_why, **self.figures)
            is_unkept = kept < 0.9 and not self.board.is_complete
            return good("price.unkept" if is_unkept else "price.close", **self.figures)
        cost = self._blinds((self.equity * kept - price) * self.spot.pot_after_call)
        is_plain = is_near_nuts or margin > 0.2
        return error(self.price_why, self.spot.check_or_call, cost, is_plain, **self.figures)

    def _call(self) -> Grade:
        price = self.spot.pot_odds
        if self.equity >= price:
            return good(self.price_why, **self.figures)
        # A draw that comes in wins more than is in the pot now.
        implied = 0.35 * self.promise * min(1.0, self.spot.pots_behind / 2)
        implied *= not self.board.is_complete
        short_by = price - self._equity_if(GENEROUS) - implied
        is_hopeless = self.equity < price / 2
        if short_by < 0.03 and not is_hopeless:
            is_draw = implied and self.promise > 0.12 and self.made < 0.6
            return good("price.implied" if is_draw else "price.close", **self.figures)
        cost = self._blinds((price - self.equity - implied / 2) * self.spot.pot_after_call)
        is_plain = is_hopeless or short_by > 0.1
        return error(self.price_why, self.spot.check_or_fold, cost, is_plain, **self.figures)

    def _check(self) -> Grade:
        if self.spot.aggressor_is_behind:
            return good("check.to_raiser", equity=self.equity)
        if self.board.is_complete:
            return good(self._river_check, equity=self.equity)
        return good("check.strong" if self.equity > 0.7 else "check.modest", equity=self.equity)

    @property
    def _river_check(self) -> str:
        """No card is to come, and the last to act can draw no bet."""
        if self.equity <= 0.7:
            return "check.river"
        return "check.last" if self.spot.in_position else "check.induces"

    def _missed_value(self) -> Grade | None:
        """Only as the last to act, since at any other time a check or a call may be a trap."""
        spot, is_river = self.spot, self.board.is_complete
        if spot.legal.call:
            is_last, needed = is_river and not spot.yet_to_call, 0.88
        else:
            is_last = spot.in_position and spot.hand.street >= Street.TURN
            needed = 0.72 if is_river else 0.8
        if not (is_last and spot.may_raise and self.equity > needed):
            return None
        bet = raise_to(spot, pot_fraction(spot, 0.66))
        called, equity = self.reading.if_called(spot.hole_cards, bet[1])
        if equity < needed:
            return None
        more = min(bet[1], spot.effective_stack) - spot.hand.price
        cost = self._blinds(called * (2 * equity - 1) * more)
        return error("missed_value", bet, cost, is_river and self.made >= _NEAR_NUTS, equity=equity)

    def _bet(self, total: int) -> Grade:
        spot, equity, size = self.spot, self.equity, self.spot.size_of(total)
        is_all_in = any(not spot.hand.players[k].stack for k in self.spot.contenders)
        if spot.legal.call and (is_all_in or size < 0.15):
            # Nobody will fold to it, so it is a call by another name.
            return self._call()
        if size > 2 or (spot.legal.call and total >= spot.effective_stack):
            keeps = spot.check_or_call if equity >= spot.pot_odds else spot.check_or_fold
            if equity < 0.5 and (found := reckless(spot, total, keeps)):
                return found
        if equity ** (1 / len(self.spot.contenders)) >= (0.6 if spot.legal.call else 0.55):
            is_sound = size <= 2 or self.reading.if_called(spot.hole_cards, total)[1] >= 0.5
            return good("value", equity=equity) if is_sound else ungraded("size_unknown")
        if self.promise >= GOOD_DRAW and not self.board.is_complete and size <= 2:
            return good("semi_bluff", equity=equity)
        if spot.legal.call or size > 1.75 or len(spot.rivals) > 2:
            return ungraded("bluff_unknown")
        if equity < 0.4:
            return good("bluff", folds=size / (1 + size))
        if self.board.is_complete or size > 0.8:
            return ungraded("thin", equity=equity)
        return good("protection", equity=equity)

    def _equity_if(self, doubt: float) -> float:
        return Reading(self.spot).narrowed(doubt).equity(self.spot.hole_cards)

    def _blinds(self, amount: float) -> float:
        return amount / self.spot.hand.stakes.big_blind
