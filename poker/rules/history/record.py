"""A settled hand, as it is kept for good. Changing a field here changes a storage format."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from datetime import datetime

from fairness.schemes import SCHEMES, Json, Secret, Terms
from ganbate.base.phrases import Phrase, Text, phrase
from poker.rules import engine
from poker.rules.engine import Action, Card, Hand, HoleCards, IllegalError, Rake, Result, Stakes
from poker.rules.engine.cards import FULL_BOARD
from poker.rules.engine.hand import POSTS
from wallet.amounts import Unit


@dataclass(frozen=True)
class Person:
    """An account, as a table knows it."""

    id: int
    name: str
    is_bot: bool = False
    # In a home game: whether they have no account, and whose ledger line is theirs.
    is_guest: bool = False
    member: int | None = None

    @property
    def mention(self) -> Text:
        """Their name in a phrase that is kept, so that it can follow a renaming."""
        if self.member is None:
            return self.name
        return phrase("member.named", name=self.name, member=self.member)


@dataclass(frozen=True)
class Finish:
    """Players who tie share a place. In a cancelled tournament, `prize` is what came back."""

    person: Person
    place: int | None
    prize: int = 0
    rake: int = 0
    may_re_enter: bool = False
    # What they won by knockouts, with their own bounty if they kept it.
    bounties: int = 0

    @property
    def paid(self) -> int:
        return self.prize - self.rake


@dataclass(frozen=True)
class Dealt:
    """A player who was dealt in. `sitting` tells their stays at this table apart."""

    seat: int
    person: Person
    sitting: int
    starting_stack: int
    hole_cards: HoleCards = field(repr=False)


@dataclass(frozen=True)
class Ruling:
    """Why the board was run as often as it was. `players` said no, or did not answer."""

    code: str
    players: tuple[int, ...] = ()

    @property
    def came_with_the_deal(self) -> bool:
        return self.code.startswith("too_few_cards")

    def worded(self, names: Sequence[str]) -> Phrase:
        return phrase(f"remark.{self.code}", names=tuple(names[k] for k in self.players))


@dataclass(frozen=True)
class HandRecord:
    """`players` run from the button's left, and everything else refers to them by index."""

    scheme: str
    secret: Secret
    terms: Terms
    started_at: datetime
    settled_at: datetime
    players: tuple[Dealt, ...]
    stakes: Stakes
    rake: Rake
    actions: tuple[Action, ...]
    boards: tuple[tuple[Card, ...], ...]
    shown: tuple[int, ...]
    result: Result
    # A Sit & Go's number at its table, and its blind level from 1. None in a cash game.
    tournament: int | None = None
    level: int | None = None
    # Which of `actions` were made for a player who had run out of time or was sitting out.
    unasked: tuple[int, ...] = ()
    # Those of them for which a clock ran out. The first release did not note this.
    timed_out: tuple[int, ...] = ()
    # Staff stopped it where it stood, and everyone got back what they had put in.
    void: bool = False
    unit: Unit = Unit.COINS
    # In a home game: how many seats it had then, and what was turned up after the hand.
    seat_count: int | None = None
    revealed: tuple[Card, ...] = ()
    rabbit: tuple[Card, ...] = ()
    # In a multi-table tournament, whose `tournament` is always 1.
    tournament_id: str | None = None
    # There, the bounty on each player's head as the hand began, in hundredths.
    heads: tuple[int, ...] = ()
    is_progressive: bool = False
    # What its Sit & Go takes from the prize pool. None also where a release had only one rake.
    pool_rake: Rake | None = None
    ruling: Ruling | None = None

    @property
    def number(self) -> int:
        return self.terms.nonce

    @property
    def a_person_acted(self) -> bool:
        return any(
            not (act.move in POSTS or at in self.unasked or self.players[act.player].person.is_bot)
            for at, act in enumerate(self.actions)
        )

    @property
    def face_up(self) -> tuple[int, ...]:
        """Who had to show: at the showdown, or to collect a seven-deuce bounty."""
        winner = self.result.bounty_winner
        return self.shown or (() if winner is None else (winner,))

    def net(self, k: int) -> int:
        return self.result.stacks[k] - self.players[k].starting_stack

    def cards_of(self, person_id: int) -> list[Card]:
        return [card for p in self.players if p.person.id == person_id for card in p.hole_cards]

    def cards_seen_by(self, viewer: int | None) -> list[HoleCards | None]:
        """Each player's hole cards, where all were shown or they were the viewer's own."""
        return [
            player.hole_cards
            if k in self.face_up or player.person.id == viewer or all(self.revealed_by(k))
            else None
            for k, player in enumerate(self.players)
        ]

    def revealed_by(self, k: int) -> tuple[Card | None, ...]:
        """Their hole cards, with None for each that they did not choose to show."""
        return tuple(card if card in self.revealed else None for card in self.players[k].hole_cards)

    def proof_for(self, viewer: int | None) -> Json:
        hole_cards = filter(None, self.cards_seen_by(viewer))
        seen = set(self.revealed).union(self.rabbit, *self.boards, *hole_cards)
        return SCHEMES[self.scheme].proof(self.secret, self.terms, seen)


def steps(record: HandRecord) -> Iterator[Hand]:
    """The hand after the blinds, and after each decision and street."""
    # A void hand stops short, and may have been voided because it could not go on.
    with suppress(IllegalError) if record.void else nullcontext():
        yield from _steps(record, _community(record))


def _steps(record: HandRecord, community: tuple[Card, ...]) -> Iterator[Hand]:
    hand = engine.start([player.starting_stack for player in record.players], record.stakes)
    yield hand
    for action in record.actions:
        if action.move not in POSTS:
            yield (hand := engine.act(hand, action.move, action.amount))
        while hand.cards_due:
            cards = [card for card in hand.next_cards(community) if card]
            yield (hand := engine.deal(hand, cards))


# English only: it is for the audit.
def fault_in(record: HandRecord) -> str | None:
    """How a replay from the seed and the actions differs from the record, if it does."""
    if record.terms.cards_each != record.stakes.variant.cards_each:
        return f"it was not dealt as {record.stakes.game.title}"
    cards = SCHEMES[record.scheme].deal(record.secret, record.terms)
    differences = {"hole cards": cards.hole_cards != tuple(p.hole_cards for p in record.players)}
    # A board that stopped short leaves a gap before the second one's cards.
    out = list(zip(_community(record), cards.community, strict=False))
    undealt = [dealt for card, dealt in out if not card] + list(cards.community[len(out) :])
    differences["rabbit cards"] = list(record.rabbit) != undealt[: len(record.rabbit)]
    if record.void:
        differences["boards"] = any(card and card != dealt for card, dealt in out)
        differences["results"] = record.result != void_result(record.players)
    else:
        try:
            *_, hand = _steps(record, cards.community)
            result = engine.settle(hand, cards.hole_cards, record.rake)
        except IllegalError as error:
            return f"its actions do not replay: {error}"
        differences["boards"] = hand.boards != record.boards
        differences["actions"] = hand.actions != record.actions
        differences["results"] = result != record.result or tuple(hand.shown) != record.shown
    names = [name for name, differs in differences.items() if differs]
    return f"a replay gives other {' and '.join(names)}" if names else None


def void_result(players: tuple[Dealt, ...]) -> Result:
    nothing = (0,) * len(players)
    return Result((), nothing, nothing, tuple(player.starting_stack for player in players))


def _community(record: HandRecord) -> tuple[Card, ...]:
    """As in its proof, with "" for what two boards lack. Cards that two runs share come once."""
    if record.stakes.boards > 1:
        return tuple(
            card for board in record.boards for card in (*board, *[""] * (FULL_BOARD - len(board)))
        )
    return tuple(dict.fromkeys(card for board in record.boards for card in board))
