"""Simple scripted players: the plans that someone would try first against a bot."""

from poker.rules.bots.spot import Decision, Roll, Spot, spot_in
from poker.rules.engine import Move
from poker.rules.engine.cards import rank_of
from poker.rules.engine.ranking import Category
from poker.rules.room.view import TableView
from tests.simulators.bots.table import Strategy


def caller(view: TableView, roll: Roll) -> Decision:
    return spot_in(view).check_or_call


def at_random(view: TableView, roll: Roll) -> Decision:
    """Folds, calls or raises up to twice the pot, each a third of the time."""
    spot = spot_in(view)
    return (spot.check_or_fold, spot.check_or_call, _raise(spot, 2 * roll()))[int(3 * roll())]


def maniac(view: TableView, roll: Roll) -> Decision:
    return _raise(spot_in(view), 1)


def shover(view: TableView, roll: Roll) -> Decision:
    return _raise(spot_in(view), 1_000)


def min_bettor(view: TableView, roll: Roll) -> Decision:
    return _raise(spot_in(view), 0)


def fit_or_fold(view: TableView, roll: Roll) -> Decision:
    """Plays the best fifth of hands (half, heads-up). Bets top pair; calls once with any pair."""
    spot = spot_in(view)
    if not spot.board:
        place, big_blind = spot.playbook.deep.place(spot.hole_cards), spot.hand.stakes.big_blind
        if place > (0.5 if len(spot.hand.players) == 2 else 0.2):
            return spot.check_or_fold
        if place < 0.03 or spot.hand.price == big_blind:
            return _raise(spot, 0.75)
        cheap = spot.legal.call <= 4 * big_blind
        return spot.check_or_call if cheap or place < 0.08 else spot.check_or_fold
    own = [rank_of(card) for card in spot.hole_cards]
    ranks = [rank_of(card) for card in spot.board]
    paired = [rank for rank in own if rank in ranks or own.count(rank) > 1]
    two_pair_or_set = sum(rank in ranks for rank in own) > 1
    made = spot.variant.category(spot.hole_cards, spot.board) >= Category.THREE_OF_A_KIND
    if made or two_pair_or_set or max(paired, default=-1) >= max(ranks):
        return _raise(spot, 0.66) if spot.legal.check else spot.check_or_call
    return spot.check_or_call if paired and len(ranks) == 3 else spot.check_or_fold


def _raise(spot: Spot, fraction: float) -> Decision:
    least, most = spot.legal.min_raise_to, spot.legal.max_raise_to
    if least is None or most is None:
        return spot.check_or_call
    wanted = spot.hand.price + int(fraction * spot.pot_after_call)
    return Move.RAISE, min(max(wanted, least), most)


OPPONENTS: dict[str, Strategy] = {
    "caller": caller,
    "random": at_random,
    "maniac": maniac,
    "shover": shover,
    "min-bettor": min_bettor,
    "fit-or-fold": fit_or_fold,
}
