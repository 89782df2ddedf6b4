"""Seeded hands with random stacks and random legal play."""

import random
from dataclasses import replace

from poker.rules import engine
from poker.rules.engine import Stakes
from poker.rules.engine.betting import can_straddle
from poker.rules.engine.cards import DECK
from tests.support.room import random_move


class RandomHand:
    """`steps` holds the hand after the blinds and after each action and street."""

    def __init__(self, seed, plain=False):
        """A `plain` hand has no short blind, no straddle and one run."""
        dice = random.Random(seed)
        players = dice.randint(2, 9)
        least = 101 if plain else 1
        self.stacks = [
            dice.randint(least, dice.choice([300, 2_000, 20_000])) for _ in range(players)
        ]
        straddle = not plain and can_straddle(self.stacks, Stakes(50, 100)) and dice.random() < 0.3
        stakes = Stakes(50, 100, straddle, runs=1 if plain else dice.choice([1, 2]))
        deck = dice.sample(DECK, len(DECK))
        self.hole_cards = [(deck.pop(), deck.pop()) for _ in range(players)]
        if players > 2 and not straddle and seed % 5 == 0:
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
