"""What everyone sees: the seats, the boards, the pots and what has just happened."""

from dataclasses import dataclass

from poker.engine import Action, Card, Hand, Move
from poker.engine.cards import card_name
from poker.engine.pots import pots
from poker.engine.ranking import category
from poker.felt import words
from poker.felt.showdown import Win, wins
from poker.room.view import SeatView, TableView


@dataclass(frozen=True)
class Place:
    """One place at the table, taken or not. `tone` picks the label's colour."""

    number: int
    seat: SeatView | None
    label: str = ""
    tone: str = ""
    has_cards: bool = False
    credited: int = 0
    # Its bet in the round that has just closed, to be seen travelling to the pot.
    collected: int = 0


@dataclass(frozen=True)
class Board:
    """Each card with its look: "lit" if it plays in the winning hand, "dim" if not, or plain."""

    key: str
    cards: list[tuple[Card, str]]
    win: Win | None


@dataclass(frozen=True)
class Felt:
    places: list[Place]
    boards: list[Board]
    pots: list[int]
    # Every pot and every bet.
    total: int
    rake: int
    lit: frozenset[Card]
    narration: str


def felt(view: TableView) -> Felt:
    hand, won = view.hand, wins(view)
    places = [_place(view, number, seat) for number, seat in enumerate(view.seats)]
    if hand is None:
        return Felt(places, [], [], 0, 0, frozenset(), "")
    boards = []
    for run in range(hand.runs):
        win = won[run] if won else None
        cards = hand.boards[run] if run < len(hand.boards) else hand.boards[0][: hand.runout_from]
        looks = [(card, look(card, win.cards if win else frozenset())) for card in cards]
        boards.append(Board(f"{view.hand_number}-{run}", looks, win))
    return Felt(
        places=places,
        boards=boards,
        pots=[pot.amount for pot in pots(hand)],
        total=sum(player.put_in for player in hand.players),
        rake=sum(view.result.rake) if view.result else 0,
        lit=frozenset(card for win in won for card in win.cards),
        narration=_narration(view, hand, places, won),
    )


def look(card: Card, lit: frozenset[Card]) -> str:
    return "" if not lit else "lit" if card in lit else "dim"


def _place(view: TableView, number: int, seat: SeatView | None) -> Place:
    if seat is None:
        return Place(number, None)
    hand, k = view.hand, seat.player
    if hand is None or k is None:
        return Place(number, seat, _status(view, seat), "quiet")
    credited = view.result.won[k] - view.result.rake[k] if view.result else 0
    label, tone = _label(view, hand, seat, k)
    if credited:
        label, tone = f"+{view.spec.kind.unit.show(credited)}", "won"
    return Place(
        number,
        seat,
        label,
        tone,
        has_cards=not hand.players[k].folded,
        credited=credited,
        collected=hand.collected[k] if hand.collected else 0,
    )


def _status(view: TableView, seat: SeatView) -> str:
    statuses = {
        "Away": seat.away and view.status != "registering",
        "Sitting out": seat.sitting_out,
        "Leaving": seat.leaving,
        "Out of chips": not seat.stack and not seat.in_hand,
        "Waits for big blind": seat.waits_for_blind and view.hand is not None,
        "Next hand": view.hand is not None and seat.player is None,
    }
    return next((status for status, holds in statuses.items() if holds), "")


def _label(view: TableView, hand: Hand, seat: SeatView, k: int) -> tuple[str, str]:
    if seat.hole_cards and view.result:
        # With two boards there are two hands to name, and each board names its winner.
        kinds = {category((*seat.hole_cards, *board)) for board in hand.boards}
        return (kinds.pop().label if len(kinds) == 1 else ""), "quiet"
    if view.to_act == seat.number:
        return ("Time bank", "alert") if view.clock and view.clock.on_time_bank else ("", "")
    action = _last_action(hand, k)
    if seat.sitting_out or action is None:
        return _status(view, seat), "quiet"
    if view.result and action.move is not Move.FOLD:
        return "", ""
    tone = "alert" if action.all_in else "raise" if action.move is Move.RAISE else ""
    return words.label(action, hand.actions), "quiet" if action.move is Move.FOLD else tone


def _last_action(hand: Hand, k: int) -> Action | None:
    """The last round's actions stay up until someone acts, or its closing call would go unseen."""
    action = next((each for each in reversed(hand.actions) if each.player == k), None)
    if action is None:
        return None
    lasts = action.all_in or action.move is Move.FOLD
    return action if lasts or action.street == hand.actions[-1].street else None


def _narration(view: TableView, hand: Hand, places: list[Place], won: list[Win]) -> str:
    unit, last = view.spec.kind.unit, hand.actions[-1]
    said = [words.sentence(view.dealt_in[last.player][1].name, last, hand.actions, unit)]
    if hand.street != last.street:
        said.append(f"The board is {', '.join(map(card_name, hand.boards[-1]))}.")
    for place in places:
        if place.seat and place.credited:
            said.append(f"{place.seat.name} wins {unit.show(place.credited)}.")
    said += [f"{win.hand_name}." for win in won if win.hand_name]
    return " ".join(said)
