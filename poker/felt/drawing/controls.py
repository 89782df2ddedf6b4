"""What one viewer gets besides the felt: their cards, tiles or a prompt, and the menu.

The private templates read nothing of the view but this, and it is hashable, so that a rendering can
be reused. A waiting player's stays the same while others check, call and fold.
"""

from datetime import datetime
from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from poker.felt.drawing.figures import Figures, figures_of
from poker.felt.drawing.showdown import Win, wins
from poker.felt.drawing.tiles import Decision, PotOdds, Sizing, decision, pot_odds, sizing
from poker.rules.engine import Card, Hand, HoleCards
from poker.rules.room.state import Finish
from poker.rules.room.view import TableView, You


class Prompt(StrEnum):
    """What stands in place of the tiles."""

    NOTHING = auto()
    KNOCKED_OUT = auto()
    FINISHED = auto()
    WATCHING = auto()
    IN_LINE = auto()
    LEAVING = auto()
    BUSTED = auto()
    SAT_OUT = auto()
    ALONE = auto()
    WAITS_FOR_BLIND = auto()
    WAITS_FOR_HAND = auto()
    # Only a home game has these.
    ENDED = auto()
    ASKED = auto()
    PAUSED = auto()
    MAY_SHOW = auto()


class OwnSeat(Struct, frozen=True):
    number: int
    purchase: str
    in_hand: bool
    sat_out: bool
    is_closing: bool
    may_top_up: bool
    # What would take the stack to the maximum. None in a hand, which has yet to decide that.
    short_of_max: int | None
    top_up_asked: int
    # When a seat closes that has no chips, or is sitting out.
    closes_at: datetime | None
    # The switches. None for one that this table does not have.
    straddles: bool | None
    tops_up: bool | None
    sits_out_next: bool
    leaves_next: bool


class TableSummary(Struct, frozen=True):
    """The little that the prompt and the menu need of the table."""

    figures: Figures
    # None where a seat is had for an entry, and chips cannot be bought.
    max_stack: int | None
    is_paid_from_wallets: bool
    is_locked: bool
    # No clock runs then, so no countdown would be true.
    is_paused: bool
    has_free_seat: bool
    # The names on the waiting list. None where nobody can wait.
    waiting: tuple[str, ...] | None
    # The seats and names of those that may be removed.
    bots: tuple[tuple[int, str], ...]
    hand_number: int
    last_hand: int | None
    last_tournament: int | None
    # Each pot with its winners' names, if there were side pots, which take turns on the felt.
    pots_won: tuple[tuple[Win, tuple[str, ...]], ...]


class HomeControls(Struct, frozen=True):
    """The viewer's part in a home game."""

    host: str
    is_host: bool
    is_ending: bool
    # The amount that they have asked for, and how many requests wait for them to answer.
    asked: int
    to_answer: int
    cards_to_show: tuple[Card, ...]
    revealed: tuple[Card | None, ...]
    may_hunt_rabbit: bool


class TournamentPart(Struct, frozen=True):
    """What a multi-table tournament means to the viewer."""

    id: str
    is_open: bool
    is_private: bool
    rank: int | None


class InLine(Struct, frozen=True):
    """The viewer's place on the waiting list, from 1, among those with no seat held for them."""

    place: int
    held_until: datetime | None


class Controls(Struct, frozen=True):
    table: TableSummary
    prompt: Prompt
    finish: Finish | None
    home: HomeControls | None
    tournament: TournamentPart | None
    seat: OwnSeat | None = None
    hole_cards: HoleCards | None = None
    hand_name: str = ""
    decision: Decision | None = None
    # These three only while the decision is due.
    turn: str | None = None
    pot_odds: PotOdds | None = None
    sizing: Sizing | None = None
    in_line: InLine | None = None


def controls_for(
    view: TableView, viewer: int | None, table: TableSummary | None = None
) -> Controls:
    """Give `table` if it is at hand: it is the same for every viewer."""
    you, hand, finish = view.you, view.hand, _finish(view, viewer)
    table, home = table or summary_of(view), _home(view, viewer)
    prompt = _prompt(view, finish)
    prompt = _at_home(view, home, prompt) if home else prompt
    part = _tournament(view, viewer)
    if you is None and (in_line := _in_line(view, viewer)):
        return Controls(table, Prompt.IN_LINE, finish, home, part, in_line=in_line)
    if you is None or hand is None or you.player is None:
        return Controls(table, prompt, finish, home, part, _own_seat(view, you) if you else None)
    may_act = view.status != "paused" and not you.sat_out
    coming = decision(hand, view.hand_number, you.player) if may_act else None
    waiting = Controls(
        table,
        prompt,
        finish,
        home,
        part,
        _own_seat(view, you),
        you.hole_cards,
        _hand_name(you, hand),
        coming,
    )
    if coming is None or you.legal is None:
        return waiting
    return replace(
        waiting,
        turn=view.turn,
        pot_odds=pot_odds(hand, you.player, you.legal.call),
        sizing=sizing(hand, you.player, you.legal),
    )


def _home(view: TableView, viewer: int | None) -> HomeControls | None:
    home, you = view.home, view.you
    if home is None:
        return None
    is_host, k = home.host.id == viewer, you.player if you and view.result else None
    return HomeControls(
        host=home.host.name,
        is_host=is_host,
        is_ending=home.is_ending,
        asked=sum(request.amount for request in home.requests if request.person.id == viewer),
        to_answer=len(home.requests) if is_host else 0,
        cards_to_show=you.cards_to_show if you and k is not None else (),
        revealed=view.revealed[k] if view.revealed and k is not None else (),
        may_hunt_rabbit=home.may_hunt_rabbit and view.result is not None,
    )


def _tournament(view: TableView, viewer: int | None) -> TournamentPart | None:
    told, tournament_id = view.instructions, view.spec.tournament_id
    if tournament_id is None:
        return None
    rank = told.ranks.get(viewer or 0) if told else None
    return TournamentPart(
        tournament_id, bool(told and told.is_open), bool(told and told.is_private), rank
    )


def _in_line(view: TableView, viewer: int | None) -> InLine | None:
    for k, waiter in enumerate(view.waiting):
        if waiter.person.id == viewer:
            return InLine(k + 1 - len(view.held_seats), waiter.held_until)
    return None


def _own_seat(view: TableView, you: You) -> OwnSeat:
    return OwnSeat(
        number=you.seat,
        purchase=you.purchase,
        in_hand=you.in_hand,
        sat_out=you.sat_out,
        is_closing=_is_closing(view, you),
        may_top_up=you.top_up_range is not None,
        short_of_max=you.top_up_range[1] if you.top_up_range and not you.in_hand else None,
        top_up_asked=you.top_up_asked,
        closes_at=you.closes_at if you.busted or you.sat_out else None,
        straddles=you.straddles,
        tops_up=you.tops_up,
        sits_out_next=you.sits_out_next,
        leaves_next=you.leaves_next,
    )


def _is_closing(view: TableView, you: You) -> bool:
    """A Sit & Go is played out though its table is closing."""
    seat = view.seats[you.seat]
    return bool(seat and seat.leaving and not view.tournament)


def summary_of(view: TableView) -> TableSummary:
    seats = [seat for seat in view.seats if seat]
    taken = {seat.number for seat in seats} | view.held_seats.keys()
    game = view.game
    has_list = game.has_waiting_list and not view.seats_are_locked
    return TableSummary(
        figures=figures_of(view),
        max_stack=view.buy_in_range[1] if view.buy_in_range else None,
        is_paid_from_wallets=game.chips.is_paid_from_wallets,
        is_locked=view.seats_are_locked,
        is_paused=view.status == "paused",
        has_free_seat=len(taken) < len(view.seats) and not view.seats_are_locked,
        waiting=tuple(waiter.person.name for waiter in view.waiting) if has_list else None,
        bots=tuple((s.number, s.name) for s in seats if s.is_bot and not s.leaving),
        hand_number=view.hand_number,
        last_hand=view.last_result.number if view.last_result else None,
        last_tournament=view.standings.number if view.standings else None,
        pots_won=_pots_won(view),
    )


def _pots_won(view: TableView) -> tuple[tuple[Win, tuple[str, ...]], ...]:
    won = wins(view.hand, view.shown_cards, view.result) if view.hand and view.result else ()
    return tuple(
        (win, tuple(view.dealt_in[award.player][1].name for award in win.awards))
        for win in won
        if win.pot
    )


def _prompt(view: TableView, finish: Finish | None) -> Prompt:
    you = view.you
    if finish:
        return Prompt.KNOCKED_OUT if view.tournament else Prompt.FINISHED
    if you is None:
        return Prompt.WATCHING
    if _is_closing(view, you):
        return Prompt.LEAVING
    if you.busted and you.top_up_range and not you.top_up_asked:
        return Prompt.BUSTED
    if you.sat_out:
        return Prompt.SAT_OUT
    if view.status == "registering" or (view.status == "waiting" and not view.hand):
        return Prompt.ALONE
    if you.player is None and view.hand:
        seat = view.seats[you.seat]
        return Prompt.WAITS_FOR_BLIND if seat and seat.waits_for_blind else Prompt.WAITS_FOR_HAND
    return Prompt.NOTHING


def _at_home(view: TableView, home: HomeControls, usual: Prompt) -> Prompt:
    if view.status == "closed":
        return Prompt.ENDED
    if home.asked and usual in (Prompt.WATCHING, Prompt.BUSTED):
        return Prompt.ASKED
    if usual not in (Prompt.NOTHING, Prompt.WAITS_FOR_HAND):
        return usual
    if home.cards_to_show or home.may_hunt_rabbit:
        return Prompt.MAY_SHOW
    return Prompt.PAUSED if view.home and view.home.is_paused and not view.hand else usual


def _hand_name(you: You, hand: Hand) -> str:
    if you.hole_cards is None or you.player not in hand.live:
        return ""
    names = dict.fromkeys(
        hand.stakes.variant.hand_name(you.hole_cards, board) for board in hand.boards
    )
    return " / ".join(names)


def _finish(view: TableView, viewer: int | None) -> Finish | None:
    """In the Sit & Go that is running, or else in the last one, unless they have entered again."""
    ended = view.tournament or (None if view.you else view.standings)
    return next((f for f in ended.finishes if f.person.id == viewer), None) if ended else None
