"""Sessions and Sit & Gos, played through the engine with its rake."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from random import Random

from moderation.signals.hands import Participant, SettledHand, is_usual_play
from moderation.signals.matchups import Entrant
from poker.rules import engine
from poker.rules.bots.spot import Decision, Spot
from poker.rules.engine import NO_RAKE, POKER_GAMES, Hand, HoleCards, PokerGame, Rake, Stakes
from poker.rules.engine.cards import DECK
from poker.rules.room.house_rules import BLIND_LEVELS, RAKE, STARTING_CHIPS
from tests.simulators.dumping.people import Person
from tests.simulators.dumping.schemes import Deal, Plot, cover
from wallet.amounts import COIN

# For each decision: the clock runs out, or the wrong tile is pressed.
_TIMEOUTS = 0.005
_MISCLICKS = 0.002
# After losing most of a stack; and for each hand after that, of calming down.
_TILTS = 0.25
_CALMS = 0.08
_HAND_TAKES = timedelta(seconds=40)
_HANDS_A_LEVEL = 8
_ENTRY = 2_500 * COIN
_BIG_BLINDS = (100 * COIN, 500 * COIN, 2_000 * COIN)
_LEAST_BUY_IN, _MOST_BUY_IN = 40, 200
# The offer of free Coins.
REFILL_BELOW, REFILL_TO = 4_000 * COIN, 10_000 * COIN


@dataclass(frozen=True)
class SitAndGo:
    key: str
    at: datetime
    entry: int
    entrants: tuple[Entrant, ...]


class Table:
    def __init__(
        self,
        people: Sequence[Person],
        at: datetime,
        dice: Random,
        plot: Plot | None = None,
        game: PokerGame = POKER_GAMES["NT"],
    ) -> None:
        self.people, self.now, self.dice, self.plot = list(people), at, dice, plot
        self.game = game
        dice.shuffle(self.people)
        self.stacks = dict.fromkeys((person.id for person in people), 0)
        self.tilted: set[int] = set()

    def session(self, hands: int) -> Iterator[SettledHand]:
        """Stacks carry over, and whoever runs short buys in again."""
        big_blind = self.dice.choice((100, 100, 100, 500)) * COIN
        partners = (self.plot.giver, self.plot.taker) if self.plot else ()
        for _ in range(hands):
            for account, stack in self.stacks.items():
                if stack < 10 * big_blind:
                    buy_ins = (100, 150, 200) if account in partners else (40, 100, 100, 200, 200)
                    self.stacks[account] = self.dice.choice(buy_ins) * big_blind
            yield self._play(Stakes(big_blind // 2, big_blind), RAKE)

    def for_all_they_have(self, wealth: dict[int, int], hands: int) -> Iterator[SettledHand]:
        """Those in `wealth` bring all that the stakes allow, and it ends when one of them is broke.

        They pick the highest stakes that all of them can afford. `wealth` is kept up to date.
        """
        present = [account for account in self.stacks if account in wealth]
        least = min(wealth[account] for account in present)
        affordable = [each for each in _BIG_BLINDS if least >= _LEAST_BUY_IN * each]
        big_blind = max(affordable, default=_BIG_BLINDS[0])
        for _ in range(hands):
            if any(wealth[account] < REFILL_BELOW for account in present):
                return
            for account, stack in self.stacks.items():
                if account in wealth:
                    self.stacks[account] = max(
                        stack, min(wealth[account], _MOST_BUY_IN * big_blind)
                    )
                elif stack < 10 * big_blind:
                    self.stacks[account] = self.dice.choice((100, 200)) * big_blind
            hand = self._play(Stakes(big_blind // 2, big_blind), RAKE)
            for seat in hand.seats:
                if seat.account in wealth:
                    wealth[seat.account] += seat.net
            yield hand

    def sit_and_go(self) -> Iterator[SettledHand | SitAndGo]:
        """Heads-up."""
        self.stacks = dict.fromkeys(self.stacks, STARTING_CHIPS)
        played = 0
        while all(self.stacks.values()):
            level = min(played // _HANDS_A_LEVEL, len(BLIND_LEVELS) - 1)
            yield (hand := self._play(Stakes(*BLIND_LEVELS[level]), NO_RAKE))
            played += 1
        prize = 2 * _ENTRY - RAKE.on(2 * _ENTRY)
        entrants = (Entrant(who, prize if stack else 0) for who, stack in self.stacks.items())
        yield SitAndGo(hand.key, hand.at, _ENTRY, tuple(entrants))

    def _play(self, stakes: Stakes, rake: Rake) -> SettledHand:
        self.people.append(self.people.pop(0))
        self.now += _HAND_TAKES
        stacks = [self.stacks[person.id] for person in self.people]
        variant, each = self.game.variant, self.game.cards_each
        stakes = replace(stakes, variant_name=variant.name, limit_name=self.game.limit)
        deck = self.dice.sample(DECK, 5 + each * len(stacks))
        held: list[HoleCards] = [tuple(deck[at : at + each]) for at in range(5, len(deck), each)]
        deal = self._deal_for_partners(held)
        hand, unasked = engine.start(stacks, stakes), []
        while not hand.is_over:
            if (k := hand.to_act) is None:
                hand = engine.deal(hand, deck[hand.cards_dealt :][: hand.cards_due])
                continue
            spot = Spot(hand, k, engine.legal(hand), held[k])
            if self.dice.random() < _TIMEOUTS:
                unasked.append(len(hand.actions))
                hand = engine.act(hand, *spot.check_or_fold)
            else:
                hand = engine.act(hand, *self._decide(spot, deal))
        seats = self._settle(hand, stacks, held, rake)
        if self.plot and deal and deal.went_to_plan(hand):
            lost, won = -seats[deal.giver].net, seats[deal.taker].net
            self.plot.passed += min(lost, won, key=abs) * (lost * won > 0) / stakes.big_blind
        key = f"{self.people[0].id}@{self.now:%j-%H%M%S}"
        return SettledHand(
            key,
            self.now,
            stakes.big_blind,
            seats,
            hand.actions,
            hand.boards[0],
            tuple(unasked),
            is_cash=rake is not NO_RAKE,
            variant=variant,
            is_usual=is_usual_play(stakes),
        )

    def _deal_for_partners(self, held: list[HoleCards]) -> Deal | None:
        if not self.plot:
            return None
        accounts = [person.id for person in self.people]
        giver, taker = accounts.index(self.plot.giver), accounts.index(self.plot.taker)
        is_dump = not self.plot.is_done and self.dice.random() < self.plot.share
        return Deal(giver, taker, held[giver], held[taker], self.dice.random(), is_dump)

    def _decide(self, spot: Spot, deal: Deal | None) -> Decision:
        if not (self.plot and deal and deal.is_between_partners(spot)):
            return self._honestly(spot)
        agreed = self.plot.method(spot, deal) if deal.is_dump else None
        return agreed or cover(spot, self._honestly(spot))

    def _honestly(self, spot: Spot) -> Decision:
        if self.dice.random() < _MISCLICKS:
            return self.dice.choice((spot.check_or_fold, spot.check_or_call))
        person = self.people[spot.player]
        style = person.style.on_tilt() if person.id in self.tilted else person.style
        return style.decide(spot, self.dice)

    def _settle(
        self, hand: Hand, stacks: list[int], held: list[HoleCards], rake: Rake
    ) -> tuple[Participant, ...]:
        after = engine.settle(hand, held, rake).stacks
        for k, person in enumerate(self.people):
            self.stacks[person.id] = after[k]
            if after[k] < stacks[k] / 2 and self.dice.random() < _TILTS:
                self.tilted.add(person.id)
            elif self.dice.random() < _CALMS:
                self.tilted.discard(person.id)
        return tuple(
            Participant(person.id, stacks[k], held[k], after[k] - stacks[k])
            for k, person in enumerate(self.people)
        )
