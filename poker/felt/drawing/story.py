"""A hand in words, line by line, for the dealer log, the transcript and screen readers."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from poker.felt.drawing.figures import Figures
from poker.felt.drawing.showdown import Win, uncalled, wins
from poker.rules.engine import Action, Card, Hand, HoleCards, Move, Result, Street
from poker.rules.engine.cards import RANK_NAMES
from poker.rules.engine.hand import POSTS
from poker.rules.history.record import HandRecord, steps
from poker.rules.room.home.view import revealed_in
from poker.rules.room.view import TableView

_BOARDS = ("first board", "second board")
# How many cards a board holds once each street is out.
_BOARD_SIZES = (0, 3, 4, 5)
_WORDS = {
    Move.ANTE: ("Ante", "posts an ante of"),
    Move.SMALL_BLIND: ("Small blind", "posts the small blind,"),
    Move.BIG_BLIND: ("Big blind", "posts the big blind,"),
    Move.STRADDLE: ("Straddle", "straddles"),
    Move.FOLD: ("Fold", "folds"),
    Move.CHECK: ("Check", "checks"),
    Move.CALL: ("Call", "calls"),
    Move.RAISE: ("Raise", "raises to"),
}


class Line(Struct, frozen=True):
    """`name` is whom it is about. A line about nobody is a heading."""

    text: str
    name: str = ""
    cards: tuple[Card, ...] = ()
    tone: str = ""
    # A decision or a street, and so a step of the replay.
    is_step: bool = False

    def __str__(self) -> str:
        return f"{self.name} {self.text}."


class Story(Struct, frozen=True):
    """What is public of a hand. Until it is settled, lines are only ever added."""

    number: int
    # Writes an amount, as plain text or as HTML.
    show: Callable[[int], str]
    hand: Hand
    names: tuple[str, ...]
    shown: tuple[HoleCards | None, ...]
    unasked: tuple[int, ...]
    timed_out: tuple[int, ...]
    result: Result | None
    void: bool = False
    revealed: tuple[tuple[Card | None, ...], ...] = ()
    rabbit: tuple[Card, ...] = ()

    def play(self, since: int = 0) -> Iterator[Line]:
        """From that action on, up to the result."""
        hand = self.hand
        street = hand.actions[since].street
        for index, action in enumerate(hand.actions[since:], start=since):
            if action.street != street:
                street = action.street
                yield self._street(street, run=0)
            yield self.action(index)
        yield from self.uncalled_bet()
        for k in hand.shown:
            yield Line("shows", self.names[k], self.shown[k] or ())
        for run, board in enumerate(hand.boards):
            for later in list(Street)[street + 1 :]:
                if len(board) >= _BOARD_SIZES[later]:
                    yield self._street(later, run)

    def action(self, index: int) -> Line:
        action = self.hand.actions[index]
        amount = f" {self.show(action.amount)}" if action.amount else ""
        said = words_for(action, self.hand.actions)[1] + amount
        said += ", all-in" if action.all_in else ""
        if index in self.timed_out:
            said = f"runs out of time and {said}"
        elif index in self.unasked:
            # Sitting out, or for a reason that the record does not give.
            said += " automatically"
        tone = "muted" if action.move is Move.FOLD else ""
        return Line(said, self.names[action.player], tone=tone, is_step=action.move not in POSTS)

    def uncalled_bet(self) -> Iterator[Line]:
        if back := uncalled(self.hand):
            said = f"takes back {self.show(back.amount)}, uncalled"
            yield Line(said, self.names[back.player])

    def outcome(self) -> Iterator[Line]:
        """The hands that lost, each pot on each board, and what the winners are left with."""
        hand, result, show = self.hand, self.result, self.show
        if self.void:
            yield Line("Void: everyone got their chips back")
        if self.void or result is None:
            return
        for k, cards in enumerate(self.shown):
            if cards and k not in result.winners:
                held = (hand.stakes.variant.hand_name(cards, board) for board in hand.boards)
                said = f"loses with {' / '.join(dict.fromkeys(held)).lower()}"
                yield Line(said, self.names[k], tone="muted")
        for win in wins(hand, self.shown, result):
            yield from self.winners(win)
        for k in result.winners:
            if rake := result.rake[k]:
                said = f"collects {show(result.credited(k))} after {show(rake)} rake"
                yield Line(said, self.names[k])
            elif sum(award.player == k for award in result.awards) > 1:
                yield Line(f"collects {show(result.won[k])} in all", self.names[k])
        yield from self.afterwards()

    def afterwards(self) -> Iterator[Line]:
        for k, cards in enumerate(self.revealed):
            if any(cards):
                yield Line("shows", self.names[k], tuple(filter(None, cards)))
        if self.rabbit:
            yield Line("Rabbit hunt", cards=self.rabbit)

    def winners(self, win: Win) -> Iterator[Line]:
        pot = win.pot if win.pot[-1:].isdigit() else f"the {win.pot or 'pot'}"
        source = f" as a share of {pot}" if len(win.awards) > 1 else win.pot and f" from {pot}"
        board = f" on the {_BOARDS[win.run]}" if self.hand.runs > 1 else ""
        held = f" with {win.hand_name.lower()}" if win.hand_name else win.pot and ", uncontested"
        kicker = f", {RANK_NAMES[win.kicker]} kicker" if win.kicker else ""
        for award in win.awards:
            said = f"wins {self.show(award.amount)}{source}{board}{held}{kicker}"
            if not self.hand.pot:
                said = "gets a walk, with no small blind to win"
            yield Line(said, self.names[award.player], tone="gain")

    def _street(self, street: Street, run: int) -> Line:
        hand = self.hand
        is_run_twice = hand.runs > 1 and street > hand.actions[-1].street
        text = street.name.capitalize() + (f", {_BOARDS[run]}" if is_run_twice else "")
        return Line(text, cards=hand.boards[run][: _BOARD_SIZES[street]], is_step=True)


def on_the_felt(view: TableView, hand: Hand) -> Story:
    """Its amounts are HTML, so that they follow the viewer's preference."""
    return Story(
        number=view.hand_number,
        show=Figures(view.unit, hand.stakes.big_blind).in_html,
        hand=hand,
        names=tuple(person.name for _, person in view.dealt_in),
        shown=view.shown_cards,
        unasked=view.unasked,
        timed_out=view.timed_out,
        result=view.result,
        revealed=view.revealed,
        rabbit=view.rabbit,
    )


def on_record(record: HandRecord, in_html: bool = False) -> Story:
    *_, hand = steps(record)
    return Story(
        number=record.number,
        show=Figures(record.unit, hand.stakes.big_blind).in_html if in_html else record.unit.show,
        hand=hand,
        names=tuple(player.person.name for player in record.players),
        shown=tuple(
            p.hole_cards if k in record.shown else None for k, p in enumerate(record.players)
        ),
        unasked=record.unasked,
        timed_out=record.timed_out,
        result=record.result,
        void=record.void,
        revealed=revealed_in(record),
        rabbit=record.rabbit,
    )


def words_for(action: Action, actions: Sequence[Action]) -> tuple[str, str]:
    """What stands under the player's name, and what they are said to do."""
    wagers = (a for a in actions if a.street == action.street and a.move is Move.RAISE)
    is_bet = action.street != Street.PREFLOP and next(wagers, None) == action
    return ("Bet", "bets") if is_bet else _WORDS[action.move]
