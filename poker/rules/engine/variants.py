"""The games that are dealt. Whatever ranks or names a player's hand asks its variant."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

# phevaluator's compiled functions are private, so pyproject.toml bounds its version. Its public
# wrappers check every card on every call, and take five times as long, as all-in odds would show.
from phevaluator._pheval import evaluate_7cards, evaluate_omaha_cards

from ganbate.base.phrases import Phrase
from poker.rules.engine import ranking
from poker.rules.engine.cards import Card, rank_of
from poker.rules.engine.ranking import CARD_IDS, Category


@dataclass(frozen=True, eq=False)
class Variant:
    name: str
    cards_each: int
    # How many hole cards a hand may be made with. The board gives the rest of its five.
    hole_cards_used: tuple[int, ...]
    # Whether the greatest raise is the pot, and not the whole stack.
    is_pot_limit: bool
    # For ranking thousands: the ids of a full board and then of the hole cards. Lower is better.
    # It checks nothing.
    rank_ids: Callable[..., int]

    @property
    def title(self) -> Phrase:
        return Phrase(f"variant.{self.name}")

    def strength(self, hole: Sequence[Card], board: Sequence[Card]) -> int:
        """As `ranking.strength`, from the flop on. It is 0 if too few cards are shown to play."""
        if len(board) == 5 and len(hole) == self.cards_each:
            return 7463 - self.rank_ids(*[CARD_IDS[card] for card in (*board, *hole)])
        if 0 in self.hole_cards_used:
            return ranking.strength((*hole, *board))
        return max(map(ranking.strength, self._fives(hole, board)), default=0)

    def best_five(self, hole: Sequence[Card], board: Sequence[Card]) -> tuple[Card, ...]:
        """The cards that play. Among equals, the board's are preferred."""
        return max(self._fives(hole, board), key=ranking.strength)

    def category(self, hole: Sequence[Card], board: Sequence[Card]) -> Category:
        return ranking.category(self.best_five(hole, board))

    def hand_name(self, hole: Sequence[Card], board: Sequence[Card]) -> Phrase:
        """Before the flop, that of the best two hole cards."""
        return _hand_name(self, tuple(hole), tuple(board))

    def _fives(self, hole: Sequence[Card], board: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
        for used in self.hole_cards_used:
            for own in combinations(hole, used):
                yield from (shared + own for shared in combinations(board, 5 - used))


HOLDEM = Variant("holdem", 2, (0, 1, 2), False, evaluate_7cards)
OMAHA = Variant("omaha", 4, (2,), True, evaluate_omaha_cards)
VARIANTS = {variant.name: variant for variant in (HOLDEM, OMAHA)}


# Every action names each player's hand again.
@lru_cache(maxsize=20_000)
def _hand_name(variant: Variant, hole: tuple[Card, ...], board: tuple[Card, ...]) -> Phrase:
    if board:
        return ranking.hand_name(variant.best_five(hole, board))
    twos = combinations(sorted(hole, key=rank_of, reverse=True), 2)
    return ranking.hand_name(max(twos, key=lambda two: two[0][0] == two[1][0]))
