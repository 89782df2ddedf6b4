"""Who won with what."""

from dataclasses import dataclass

from poker.rules.engine import Card
from poker.rules.engine.hand import FULL_BOARD
from poker.rules.engine.ranking import hand_name
from poker.rules.room.view import TableView


@dataclass(frozen=True)
class Win:
    """The best hand on one board, which takes that board's part of the main pot."""

    names: tuple[str, ...]
    hand_name: str
    cards: frozenset[Card]


def wins(view: TableView) -> list[Win]:
    """One for each board once the hand is settled. The first of two has its own when it is out."""
    hand = view.hand
    if hand is None:
        return []
    shown = {s.player: s.hole_cards for s in view.seats if s and s.hole_cards}
    if view.result:
        main_pot = [award for award in view.result.awards if award.pot == 0]
        winners = [[a.player for a in main_pot if a.run == run] for run in range(len(hand.boards))]
    elif hand.runs > 1 and len(hand.boards[0]) == FULL_BOARD:
        strengths = {k: hand.stakes.variant.strength(shown[k], hand.boards[0]) for k in hand.shown}
        winners = [[k for k in hand.shown if strengths[k] == max(strengths.values())]]
    else:
        return []
    found = []
    for board, players in zip(hand.boards, winners, strict=False):
        fives = [
            hand.stakes.variant.best_five(cards, board) for k in players if (cards := shown.get(k))
        ]
        names = tuple(view.dealt_in[k][1].name for k in players)
        lit = frozenset(card for five in fives for card in five)
        found.append(Win(names, hand_name(fives[0]) if fives else "", lit))
    return found
