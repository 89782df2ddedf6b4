"""Duplicate matches: one player takes each deal from every seat, so the cards favour nobody."""

from collections.abc import Sequence
from random import Random
from statistics import fmean, stdev

from msgspec.structs import replace

from poker.rules import engine
from poker.rules.bots.spot import Decision
from poker.rules.engine import NO_RAKE, Hand, Stakes
from poker.rules.engine.cards import DECK, FULL_BOARD
from poker.rules.engine.chances import pot_chances
from poker.rules.room.view import view
from tests.simulators.bots.matches import WinRate
from tests.simulators.bots.table import BIG_BLIND, STAKES, TIMINGS, Strategy, Table


class Player:
    """A strategy under a name, which gives a bot its character."""

    def __init__(self, name: str, strategy: Strategy) -> None:
        self.strategy = strategy
        self.seated = view(Table([(name, strategy)], Random(0)).state, TIMINGS, 0)


def duplicate(
    player: Player,
    others: Sequence[Player],
    seats: int,
    deals: int,
    seed: int,
    stakes: Stakes = STAKES,
) -> WinRate:
    """What `player` wins at 100 big blinds, before rake, with all-ins at their expected value.

    The other seats are drawn from `others` for each deal. The interval is over deals.
    """
    dice, won = Random(seed), []
    for _ in range(deals):
        deal = _Deal(dice, dice.choices(others, k=seats), stakes)
        won.append(100 * fmean(deal.net(player, k) for k in range(seats)) / BIG_BLIND)
    return WinRate(fmean(won), 1.96 * stdev(won) / deals**0.5)


class _Deal:
    def __init__(self, dice: Random, players: list[Player], stakes: Stakes) -> None:
        each, count = stakes.variant.cards_each, len(players)
        cards = dice.sample(DECK, each * count + FULL_BOARD)
        self.held = [tuple(cards[each * k : each * (k + 1)]) for k in range(count)]
        self.community, self.players, self.luck = cards[-FULL_BOARD:], players, dice.getrandbits(48)
        self.start = engine.start([100 * BIG_BLIND] * count, stakes)
        # In the same spot a player rolls the same dice, so they need think about it only once.
        self.decided: dict[tuple[Player, Hand], Decision] = {}

    def net(self, player: Player, seat: int) -> float:
        hand = self.start
        while not (hand.is_over or hand.players[seat].folded):
            if hand.runout_from is not None:
                pots = pot_chances(hand, self.held)
                share = sum(pot.amount * pot.shares.get(seat, 0) for pot in pots)
                return share - hand.players[seat].put_in
            if (k := hand.to_act) is None:
                hand = engine.deal(hand, hand.next_cards(self.community))
            else:
                who = player if k == seat else self.players[k]
                hand = engine.act(hand, *self._decision(who, hand, k))
        won = engine.settle(hand, self.held, NO_RAKE).won[seat] if hand.is_over else 0
        return won - hand.players[seat].put_in

    def _decision(self, who: Player, hand: Hand, k: int) -> Decision:
        if (who, hand) not in self.decided:
            assert who.seated.you
            legal, dice = engine.legal(hand), Random(self.luck + len(hand.actions))
            you = replace(who.seated.you, player=k, hole_cards=self.held[k], legal=legal)
            seen = replace(who.seated, hand=hand, you=you)
            self.decided[who, hand] = who.strategy(seen, dice.random)
        return self.decided[who, hand]
