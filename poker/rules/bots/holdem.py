"""No-Limit Hold'em, on the range model that the review uses."""

from poker.rules.bots.spot import Decision, Roll, Spot, pot_fraction, raise_to, shove
from poker.rules.engine import HOLDEM, Hand, Limit, Move, Street
from poker.rules.ranges.before_flop import RESHOVE
from poker.rules.ranges.holdings import board_of, kind_of, place_of
from poker.rules.ranges.positions import PUSH_OR_FOLD
from poker.rules.ranges.reading import Reading
from poker.rules.ranges.turn import blind_of


def is_understood(hand: Hand) -> bool:
    stakes = hand.stakes
    return stakes.variant is HOLDEM and stakes.limit is Limit.NO_LIMIT and stakes.boards == 1


def play(spot: Spot, roll: Roll) -> Decision:
    reading = Reading(spot)
    if not spot.board:
        return _before_flop(spot, reading.narrowed(), roll)
    if spot.character.strength.reads:
        reading.narrowed(0.7)
    return _AfterFlop(spot, reading, roll).play()


def preflop_raise(spot: Spot) -> Decision:
    """The usual size, whatever the cards."""
    if spot.depth <= (RESHOVE if spot.raises else PUSH_OR_FOLD):
        return shove(spot)
    if not spot.raises:
        limpers = len(spot.actions(Move.CALL, Street.PREFLOP))
        is_blind = bool(spot.hand.players[spot.player].bet) and not spot.in_position
        blinds = (2.5 if spot.depth > RESHOVE else 2) + limpers + 0.5 * is_blind
        return raise_to(spot, blinds * blind_of(spot.hand))
    times = 2.3 if len(spot.raises) > 1 else 3.2 if spot.in_position else 4
    wanted = (times + len(spot.contenders) - 1) * spot.hand.price
    return shove(spot) if wanted > 0.4 * spot.effective_stack else raise_to(spot, wanted)


def _before_flop(spot: Spot, reading: Reading, roll: Roll) -> Decision:
    plan, kind = reading.plan(), kind_of(spot.hole_cards)
    raises, calls = float(plan.raises[kind]), float(plan.calls[kind])
    # The share of the pot by which this bot overrates the hand.
    leaning = 0.2 * (spot.style.looseness - 1) + spot.character.strength.error * (roll() - 0.25) / 2
    if spot.on_bubble and spot.hand.price > spot.effective_stack / 4:
        leaning -= 0.07
    margin = float(plan.margins[kind])
    if margin > 0 > margin + leaning or (
        roll() >= raises + calls and not margin < 0 < margin + leaning
    ):
        return spot.check_or_fold
    if raises + calls < 0.1:
        # It is a hand too many, so it comes in as this bot's other hands do.
        raises, calls = (0, 1) if spot.hand.price > blind_of(spot.hand) else (1, 0)
    if roll() * (raises + calls) < raises * (1 - spot.character.strength.meekness * (margin < 0.2)):
        return preflop_raise(spot)
    return spot.check_or_call


class _AfterFlop:
    def __init__(self, spot: Spot, reading: Reading, roll: Roll) -> None:
        self.spot, self.reading, self.roll = spot, reading, roll
        self.board = board_of(spot.board)
        self.misjudged = spot.character.strength.error * (2 * roll() - 1)
        self.equity = reading.equity(spot.hole_cards) + self.misjudged
        self.promise = float(self.board.promise[place_of(spot.hole_cards)]) * (
            not self.board.is_complete
        )

    def play(self) -> Decision:
        spot = self.spot
        if spot.may_raise and (bet := self._for_value() or self._bluff()):
            return bet
        kept = self.reading.kept(spot.hole_cards, self.equity)
        is_all_in = spot.legal.call == spot.hand.players[spot.player].stack
        # The floor keeps a stubborn bot from calling with a hand that cannot win.
        price = max(spot.pot_odds * (1.15 if is_all_in and spot.on_bubble else 1), 0.05)
        calls = self.equity * kept + spot.style.stubbornness >= price
        return spot.check_or_call if calls else spot.check_or_fold

    def _for_value(self) -> Decision | None:
        """The size that wins most from the hands that would call it."""
        spot = self.spot
        if self.equity < 0.4 or (
            spot.legal.check and spot.aggressor_is_behind and self.roll() < 0.9
        ):
            return None
        needed = 0.62 if spot.legal.call else 0.58 + 0.04 * (not spot.in_position)
        best, most = None, 0.0
        for size in (0.8,) if spot.legal.call else spot.character.strength.sizes:
            bet = raise_to(spot, pot_fraction(spot, size))
            called, equity = self.reading.if_called(spot.hole_cards, bet[1])
            gain = called * (equity + self.misjudged - needed) * spot.size_of(bet[1])
            if gain > most:
                best, most = bet, gain
        return best

    def _bluff(self) -> Decision | None:
        spot = self.spot
        if any(not spot.hand.players[k].stack for k in spot.rivals):
            return None
        # Everyone has to fold.
        if self.roll() >= self._bluff_rate() * spot.daring * 0.35 ** (len(spot.rivals) - 1):
            return None
        size = 0.4 if spot.hand.street is Street.FLOP and spot.legal.check else 0.6
        return raise_to(spot, pot_fraction(spot, size))

    def _bluff_rate(self) -> float:
        spot = self.spot
        is_drawing = self.promise >= 0.25 and self.equity < 0.6
        if spot.legal.call:
            is_first = len(spot.raises) == 1 and spot.hand.street is Street.FLOP
            return 0.15 if is_first and is_drawing and spot.pots_behind > 3 else 0.0
        if spot.aggressor_is_behind:
            return 0.0
        if self.board.is_complete:
            # A hand that might win a showdown has no need to bluff.
            return 0.3 if self.equity < 0.15 else 0.0
        if is_drawing:
            return 0.6
        if spot.aggressor == spot.player:
            return 0.6 if spot.hand.street is Street.FLOP else 0.2 * (self.equity < 0.35)
        return 0.3 * (self.equity < 0.35)
