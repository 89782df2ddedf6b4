"""What everyone sees: the seats, the boards, the pots and what has just happened."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from poker.felt.drawing import words
from poker.felt.drawing.chances import Chance, chances
from poker.felt.drawing.figures import Figures
from poker.felt.drawing.showdown import Win, wins
from poker.rules.engine import Action, Card, Hand, Move
from poker.rules.engine.cards import card_name
from poker.rules.engine.hand import POSTS
from poker.rules.engine.pots import pots
from poker.rules.room.view import SeatView, TableView

SIDE_POTS_LISTED = 3
_CUES = {Move.FOLD: "fold", Move.CHECK: "check", Move.CALL: "chips", Move.RAISE: "chips"}


class Place(Struct, frozen=True):
    """One place at the table, taken or not. `tone` picks the label's colour."""

    number: int
    seat: SeatView | None
    label: str = ""
    tone: str = ""
    has_cards: bool = False
    credited: int = 0
    # Its bet in the round that has just closed, to be seen travelling to the pot.
    collected: int = 0


class Board(Struct, frozen=True):
    """Each card with its look: "lit" if it plays in the winning hand, "dim" if not, or plain."""

    key: str
    cards: list[tuple[Card, str]]
    win: Win | None


class Felt(Struct, frozen=True):
    places: list[Place]
    figures: Figures
    boards: Sequence[Board] = ()
    pots: Sequence[tuple[str, int]] = ()
    # Every pot and every bet.
    total: int = 0
    rake: int = 0
    lit: frozenset[Card] = frozenset()
    narration: str = ""
    # Changes whenever the hand moves on; `cues` are the sounds of that move.
    moment: str = ""
    cues: str = ""


def felt(view: TableView) -> Felt:
    hand, won, odds = view.hand, wins(view), chances(view)
    figures = Figures(view.unit, hand.stakes.big_blind if hand else view.stakes.big_blind)
    places = [_place(view, number, seat, odds) for number, seat in enumerate(view.seats)]
    if hand is None:
        return Felt(places, figures)
    boards = []
    for run in range(hand.runs):
        win = won[run] if run < len(won) else None
        cards = hand.boards[run] if run < len(hand.boards) else hand.boards[0][: hand.runout_from]
        looks = [(card, look(card, win.cards if win else frozenset())) for card in cards]
        boards.append(Board(f"{view.hand_number}-{run}", looks, win))
    return Felt(
        places=places,
        figures=figures,
        boards=boards,
        pots=_named_pots(hand),
        total=sum(player.put_in for player in hand.players),
        rake=sum(view.result.rake) if view.result else 0,
        lit=frozenset(card for win in won if view.result for card in win.cards),
        narration=_narration(view, hand, places, won, odds),
        moment=f"{view.hand_number}.{len(hand.actions)}.{hand.cards_dealt}",
        cues=" ".join(_cues(view, hand)),
    )


def look(card: Card, lit: frozenset[Card]) -> str:
    return "" if not lit else "lit" if card in lit else "dim"


def _named_pots(hand: Hand) -> list[tuple[str, int]]:
    amounts = [pot.amount for pot in pots(hand)]
    if len(sides := amounts[1:]) > SIDE_POTS_LISTED:
        return [("Main", amounts[0]), (f"{len(sides)} side pots", sum(sides))]
    return [("Side" if index else "Main", amount) for index, amount in enumerate(amounts)]


def _place(view: TableView, number: int, seat: SeatView | None, odds: dict[int, Chance]) -> Place:
    if seat is None:
        return Place(number, None)
    hand, k = view.hand, seat.player
    if hand is None or k is None:
        return Place(number, seat, _status(view, seat), "quiet")
    credited = view.result.won[k] - view.result.rake[k] if view.result else 0
    label, tone = _label(view, hand, seat, k)
    if chance := odds.get(number):
        is_ahead = chance.share == max(each.share for each in odds.values())
        label, tone = str(chance), "chance ahead" if is_ahead else "chance"
    if credited:
        label, tone = f"+{view.unit.show(credited)}", "won"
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
    if seat.hole_cards and hand.is_over:
        # With two boards there are two hands to name, and each board names its winner.
        kinds = {hand.stakes.variant.category(seat.hole_cards, board) for board in hand.boards}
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
    lasts = action.move is Move.FOLD or action.street == hand.actions[-1].street
    return action if lasts else None


def _only_cards_came(hand: Hand) -> bool:
    """In a runout, the last action is old news from the first street on."""
    return hand.runout_from is not None and hand.cards_dealt > hand.runout_from


def _cues(view: TableView, hand: Hand) -> Iterator[str]:
    last = hand.actions[-1]
    if not _only_cards_came(hand):
        yield "deal" if last.move in POSTS else _CUES[last.move]
    if hand.street != last.street:
        yield "card"
    if view.result:
        yield "pot"


def _narration(
    view: TableView, hand: Hand, places: list[Place], won: list[Win], odds: dict[int, Chance]
) -> str:
    unit, last = view.unit, hand.actions[-1]
    said = []
    if not _only_cards_came(hand):
        said.append(words.sentence(view.dealt_in[last.player][1].name, last, hand.actions, unit))
    if hand.street != last.street:
        said.append(f"The board is {', '.join(map(card_name, hand.boards[-1]))}.")
    for place in places:
        if place.seat and place.number in odds:
            said.append(f"{place.seat.name} has a {place.label} chance.")
        if place.seat and place.credited:
            said.append(f"{place.seat.name} wins {unit.show(place.credited)}.")
    if hand.runs == 1:
        said += [f"{win.hand_name}." for win in won if win.hand_name]
    else:
        for run, win in zip(("First", "Second"), won, strict=False):
            said.append(f"{run} board: {' and '.join(win.names)}, {win.hand_name.lower()}.")
    return " ".join(said)
