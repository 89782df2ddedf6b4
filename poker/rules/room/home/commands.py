"""What can be asked of a home game, besides what can be asked of any table."""

from dataclasses import dataclass
from typing import TypeAlias

from poker.rules.engine import Card
from poker.rules.history.record import Person
from poker.rules.room.state import Spec


@dataclass(frozen=True)
class Approve:
    """With no amount, for what was asked."""

    request: int
    amount: int | None = None


@dataclass(frozen=True)
class Decline:
    request: int


@dataclass(frozen=True)
class SetTerms:
    spec: Spec


@dataclass(frozen=True)
class SetPaused:
    on: bool


@dataclass(frozen=True)
class SitPlayerOut:
    player: Person


@dataclass(frozen=True)
class Remove:
    player: Person


@dataclass(frozen=True)
class Correct:
    player: Person
    stack: int


@dataclass(frozen=True)
class HandOver:
    player: Person


@dataclass(frozen=True)
class NewLink:
    invitation: str


@dataclass(frozen=True)
class MadeSeatLink:
    """The link itself is no part of the table."""

    player: Person


@dataclass(frozen=True)
class End:
    pass


HostsOrder: TypeAlias = (
    Approve | Decline | SetTerms | SetPaused | SitPlayerOut | Remove | Correct | HandOver
    | NewLink | MadeSeatLink | End
)  # fmt: skip


@dataclass(frozen=True)
class AsHost:
    by: int
    order: HostsOrder


@dataclass(frozen=True)
class TakeOver:
    person: Person
    host_is_away: bool = False


@dataclass(frozen=True)
class Show:
    """With no cards, all of them."""

    by: int
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class RabbitHunt:
    pass


@dataclass(frozen=True)
class Become:
    """A member has a new name or a new id. `told` says so to everyone."""

    old_id: int
    person: Person
    told: str


@dataclass(frozen=True)
class OverQuota:
    """The game may store no more for now."""


@dataclass(frozen=True)
class Rejoin:
    """A guest whose place went to a new id, by the host's link, has come in as a new member."""

    old_id: int


HomeCommand: TypeAlias = AsHost | TakeOver | Show | RabbitHunt | Become | Rejoin | OverQuota
