"""What a game tells a player, and what that rests on. It is out of date once that has changed."""

from dataclasses import dataclass
from typing import TypeAlias

from ganbate.base.phrases import Phrase, Text, Value, phrase
from poker.rules.room.state import TableState

# A topic, and the id of the person or request that it is about, or 0 for the whole game.
Cause: TypeAlias = tuple[str, int]
Facts: TypeAlias = dict[Cause, object]

# Every kind has a line. None is for a record of what happened, which stays true.
TOPICS = {
    "timed_out": "clock",
    "away": "away",
    "busted": "busted",
    "sat_out": "sat_out",
    "leaves_after_hand": "leaving",
    "tournament_started": "seat",
    "cashed_out": "seat",
    "player_sat_down": "seat",
    "table_closing": "closing",
    "seat_offered": "line",
    "wait_ended": "line",
    "request": "request",
    "host": "host",
    "approved": None,
    "corrected": None,
    "declined": None,
    "hand_void": None,
    "member": None,
    "removed": None,
    "reseeded": None,
    "terms": None,
    "top_up_dropped": None,
    "top_up_short": None,
    "tournament_finished": None,
}
OF_THE_WHOLE_GAME = {"host", "status", "break", "bubble", "deal"}


@dataclass(frozen=True)
class Told:
    """Something that a table or a tournament, called `game`, did to or for a player."""

    user_id: int
    game: str
    kind: str
    words: Text
    cause: Cause | None
    # The number of the tournament's table that it leads to, if not to the game's own page.
    table: int | None = None

    @property
    def message(self) -> Phrase:
        return phrase("notice", game=self.game, words=self.words)


def told_at(table: TableState, user_id: int, code: str, about: int = 0, **values: Value) -> Told:
    """`code` names a sentence under "notice". It is a kind, and perhaps a dot and a variant.

    `about` is the id of a request or of another player, if it is not about this one.
    """
    kind, words = code.partition(".")[0], Phrase(f"notice.{code}", values)
    return Told(user_id, table.spec.name, kind, words, cause_of(TOPICS.get(kind), about or user_id))


def cause_of(topic: str | None, about: int) -> Cause | None:
    return (topic, 0 if topic in OF_THE_WHOLE_GAME else about) if topic else None


def facts(table: TableState) -> Facts:
    """Coming and going count as changes. No ordinary action changes any, so it costs no query."""
    found: Facts = {}
    for seat in table.seats:
        if seat.person.is_bot:
            continue
        who = seat.person.id
        found["seat", who] = seat.sitting
        if seat.timeouts:
            found["clock", who] = (seat.timeouts, not seat.sat_out_at, not seat.dismissed_at)
        if seat.away_since:
            found["away", who] = True
        if seat.busted_at:
            found["busted", who] = True
        if seat.sat_out_at or seat.sits_out_next:
            found["sat_out", who] = True
        if seat.leaves_next:
            found["leaving", who] = True
        if table.closed_at:
            found["closing", who] = True
    for waiter in table.waiting:
        found["line", waiter.person.id] = waiter.seat
    return found


def changed(before: Facts, after: Facts) -> set[Cause]:
    return set() if before == after else {cause for cause, _ in before.items() ^ after.items()}
