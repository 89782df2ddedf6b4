"""The accounts, and whom they sit with."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from random import Random

from tests.simulators.dumping.styles import GAMBLER, MANIAC, REGULAR, STATION, TIMID, WEAK, Style

OPENING = datetime(2030, 1, 1, tzinfo=UTC)
DAYS = 28
CASUAL_STYLES = (TIMID, WEAK, WEAK, STATION, MANIAC, GAMBLER)

_CROWD = (
    ("regular", REGULAR, 45),
    ("timid player", TIMID, 20),
    ("weak player", WEAK, 40),
    ("calling station", STATION, 20),
    ("maniac", MANIAC, 15),
    ("gambler", GAMBLER, 6),
)
# Each plays one regular heads-up, time and again. Most of them are outclassed.
_RIVALS = (REGULAR, REGULAR, REGULAR, TIMID, WEAK, WEAK, STATION, MANIAC)
_HOUSEHOLDS = ((REGULAR, WEAK, STATION, MANIAC), (REGULAR, TIMID))
_NEWCOMERS = 60
# Groups of friends: whether they sign up on one evening, and whether they share an address.
_CIRCLES = ((True, True), (True, True), (True, False), (True, False), (False, True), (False, False))
_FRIENDS_STYLES = (REGULAR, REGULAR, *CASUAL_STYLES)
# Other cheats take care to connect from two addresses.
_CARELESS = 1 / 3


@dataclass(frozen=True)
class Person:
    id: int
    kind: str
    style: Style
    joined_at: datetime
    # Those with the same number share a network address.
    home: int


class People:
    def __init__(self, dice: Random) -> None:
        self.dice = dice
        self.everyone: list[Person] = []
        self.crowd = [self.join(kind, style) for kind, style, n in _CROWD for _ in range(n)]
        self.rivals = [
            (self.join("heads-up regular", REGULAR), self.join("heads-up rival", style))
            for style in _RIVALS
        ]
        self.households = [list(self._household(styles)) for styles in _HOUSEHOLDS]
        self.newcomers = [
            self.join("new account", dice.choice(CASUAL_STYLES), self.some_time())
            for _ in range(_NEWCOMERS)
        ]
        self.circles = [self.circle(*sort) for sort in _CIRCLES]

    @property
    def honest(self) -> frozenset[int]:
        return frozenset(each.id for each in self.everyone if each.kind not in ("giver", "taker"))

    def join(
        self, kind: str, style: Style, at: datetime | None = None, lives_with: Person | None = None
    ) -> Person:
        number = len(self.everyone)
        at = at or OPENING - timedelta(days=self.dice.uniform(10, 400))
        home = lives_with.home if lives_with else number
        self.everyone.append(person := Person(number, kind, style.varied(self.dice), at, home))
        return person

    def circle(self, is_new: bool, shares_address: bool) -> list[Person]:
        kind = f"{'new' if is_new else 'old'} friend{' at one address' if shares_address else ''}"
        at = self.some_time() if is_new else None
        friends: list[Person] = []
        for _ in range(self.dice.randint(4, 6)):
            host = friends[0] if friends and shares_address else None
            friends.append(self.join(kind, self.dice.choice(_FRIENDS_STYLES), at, host))
        return friends

    def taker(self, at: datetime | None = None) -> Person:
        return self.join("taker", self.dice.choice((REGULAR, REGULAR, TIMID, WEAK)), at)

    def giver(self, partner: Person, at: datetime | None) -> Person:
        style = self.dice.choice((REGULAR, REGULAR, TIMID, WEAK, self.dice.choice(CASUAL_STYLES)))
        return self.join("giver", style, at, partner if self.dice.random() < _CARELESS else None)

    def strangers(self, count: int) -> list[Person]:
        return self.dice.sample(self.crowd, count)

    def some_time(self) -> datetime:
        return OPENING + timedelta(days=self.dice.uniform(0, DAYS))

    def _household(self, styles: tuple[Style, ...]) -> Iterator[Person]:
        yield (first := self.join("housemate", styles[0]))
        for style in styles[1:]:
            yield self.join("housemate", style, lives_with=first)
