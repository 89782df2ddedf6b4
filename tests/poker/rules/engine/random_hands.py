"""Seeded hands with random stacks and random legal play."""

import random
from dataclasses import replace

from poker.rules import engine
from poker.rules.engine import HOLDEM, OMAHA, POKER_GAMES, AnteBy, Stakes
from poker.rules.engine.betting import can_straddle
from poker.rules.engine.cards import DECK
from tests.support.room import random_move

GAMES = [(variant, ante_by) for variant in (HOLDEM, OMAHA) for ante_by in (None, *AnteBy)]


class RandomHand:
    """`steps` holds the hand after the blinds and after each action and street."""

    def __init__(self, seed, plain=False, variant=HOLDEM, ante_by=None, **more):
        """A `plain` hand has no short blind, no straddle and one run. `more` are for `Stakes`."""
        dice = random.Random(seed)
        players = dice.randint(2, 9)
        ante = dice.choice([10, 25, 100]) if ante_by else 0
        least = 101 + ante if plain else 1
        self.stacks = [
            dice.randint(least, dice.choice([300, 2_000, 20_000])) for _ in range(players)
        ]
        stakes = Stakes(50, 100, variant_name=variant.name, ante=ante, ante_by=ante_by, **more)
        stakes = stakes.as_bomb_pot(200) if stakes.bomb_pot else stakes
        straddle = not plain and can_straddle(self.stacks, stakes) and dice.random() < 0.3
        stakes = replace(stakes, straddle=straddle, runs=1 if plain else dice.choice([1, 2]))
        stakes = stakes.for_players(players)
        deck = dice.sample(DECK, len(DECK))
        self.hole_cards = [
            tuple(deck.pop() for _ in range(variant.cards_each)) for _ in range(players)
        ]
        if players > 2 and not straddle and seed % 5 == 0 and not stakes.bomb_pot:
            stakes = replace(stakes, dead_small_blind=True)
        self.steps = [hand := engine.start(self.stacks, stakes)]
        while not hand.is_over:
            assert len(self.steps) < 500, f"hand {seed} does not end"
            if hand.cards_due:
                hand = engine.deal(hand, [deck.pop() for _ in range(hand.cards_due)])
            else:
                hand = engine.act(hand, *random_move(engine.legal(hand), dice))
            self.steps.append(hand)
        self.hand = hand


def any_game(seed):
    """The fifteen in turn, some on two boards and some as bomb pots."""
    game, dice = list(POKER_GAMES.values())[seed % len(POKER_GAMES)], random.Random(-seed)
    extras = {"boards": dice.choice([1, 1, 2]), "bomb_pot": dice.random() < 0.25}
    ante_by = dice.choice([None, None, *AnteBy])
    return RandomHand(seed, False, game.variant, ante_by, limit_name=game.limit, **extras)
