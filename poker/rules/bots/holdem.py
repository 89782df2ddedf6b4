"""No-Limit Hold'em, on the range model that the review uses."""

from poker.rules.bots.spot import Decision, Roll, Spot, pot_fraction, raise_to, shove
from poker.rules.engine import HOLDEM, Hand, Limit, Move, Street
from poker.rules.ranges.before_flop import RESHOVE
from poker.rules.ranges.holdings import GOOD_DRAW, board_of, kind_of, place_of
from poker.rules.ranges.positions import PUSH_OR_FOLD
from poker.rules.ranges.reading import Reading
from poker.rules.ranges.turn import blind_of

# After the flop, as a multiple of the pot.
_RAISE = 0.8


def is_understood(hand: Hand) -> bool:
    stakes = hand.stakes
    return stakes.variant is HOLDEM and stakes.limit is Limit.NO_LIMIT and stakes.boards == 1


def play(spot: Spot, roll: Roll) -> Decision:
    reading = Reading(spot)
    if not spot.board:
        return _before_flop(spot, reading.narrowed(), roll)
    if spot.character.strength.reads:
        reading.narrowed()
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
    plan, kind, strength = reading.plan(), kind_of(spot.hole_cards), spot.character.strength
    raises, calls = float(plan.raises[kind]), float(plan.calls[kind])
    margin = float(plan.margins[kind])
    # The margin as this bot sees it. A weak player more often overrates a hand than not.
    seen = margin + 0.2 * (spot.style.looseness - 1) + strength.error * (roll() - 0.25) / 2
    if spot.on_bubble and spot.hand.price > spot.effective_stack / 4:
        seen -= 0.07
    is_misjudged = (seen > 0) != (margin > 0)
    if not (seen > 0 if is_misjudged else roll() < raises + calls):
        return spot.check_or_fold
    if raises + calls < 0.1:
        # It is a hand too many, so it comes in as the weakest of the others do.
        raises, calls = (0, 1) if spot.hand.price > blind_of(spot.hand) else (1, 0)
    if roll() * (raises + calls) < raises * (1 - strength.meekness * (margin < 0.2)):
        return preflop_raise(spot)
    return spot.check_or_call


class _AfterFlop:
    def __init__(self, spot: Spot, reading: Reading, roll: Roll) -> None:
        self.spot, self.reading, self.roll = spot, reading, roll
        board, strength = board_of(spot.board), spot.character.strength
        self.misjudged = strength.error * (2 * roll() - 1)
        self.equity = reading.equity(spot.hole_cards) + self.misjudged
        self.is_river, self.is_flop = board.is_complete, spot.hand.street is Street.FLOP
        is_promising = board.promise[place_of(spot.hole_cards)] >= GOOD_DRAW
        self.is_drawing = is_promising and not self.is_river and self.equity < 0.6
        # An overbet is for later, once a rival's checks and calls have ruled out the best hands.
        self.sizes = [size for size in strength.sizes if size <= 1 or not self.is_flop]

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
        waits = spot.legal.check and spot.aggressor_is_behind and self.roll() < 0.9
        if waits or self.equity < 0.4:
            return None
        needed = 0.6 if spot.legal.call else 0.54 if spot.in_position else 0.57
        best, most = None, 0.0
        for size in (_RAISE,) if spot.legal.call else self.sizes:
            bet = raise_to(spot, pot_fraction(spot, size))
            called, equity = self.reading.if_called(spot.hole_cards, bet[1])
            # A larger bet is called by better hands than the ranges say, when it is called.
            edge = equity + self.misjudged - needed - 0.1 * size * spot.legal.check
            if (gain := called * edge * spot.size_of(bet[1])) > most:
                best, most = bet, gain
        return best

    def _bluff(self) -> Decision | None:
        spot = self.spot
        if any(not spot.hand.players[k].stack for k in spot.rivals):
            return None
        # Everyone has to fold.
        if self.roll() >= self._bluff_rate() * spot.daring * 0.35 ** (len(spot.rivals) - 1):
            return None
        return raise_to(spot, pot_fraction(spot, _RAISE if spot.legal.call else self.sizes[-1]))

    def _bluff_rate(self) -> float:
        spot = self.spot
        if spot.legal.call:
            is_first = len(spot.raises) == 1 and self.is_flop and spot.pots_behind > 3
            return 0.15 if is_first and self.is_drawing else 0.0
        if spot.aggressor_is_behind:
            return 0.0
        if self.is_flop:
            leads = spot.aggressor == spot.player
            return (0.48 if leads else 0.3) * (self.is_drawing or self.equity < 0.4)
        # A hand that may well win a showdown has no need to bluff.
        if self.equity > 0.4 and not self.is_drawing:
            return 0.0
        # Whoever has called once is apt to call again.
        calls = sum(
            a.move is Move.CALL for a in spot.hand.actions if a.street and a.player in spot.rivals
        )
        return (0.75 if self.is_river else 0.55) * 0.6**calls
