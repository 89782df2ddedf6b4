"""What can be asked of a home game, besides what can be asked of any table."""

from msgspec import Struct

from ganbate.base.phrases import Text
from poker.rules.engine import Card
from poker.rules.history.record import Person
from poker.rules.room.commands import Command
from poker.rules.room.state import Spec


class HomeCommand(Command, frozen=True):
    pass


class HostsOrder(Struct, frozen=True):
    """It is given with `AsHost`."""


class AboutAPlayer(HostsOrder, frozen=True):
    player: Person


class Approve(HostsOrder, frozen=True):
    """With no amount, for what was asked."""

    request: int
    amount: int | None = None


class ApproveAll(HostsOrder, frozen=True):
    """Each for what was asked, up to the last request that the host has seen."""

    up_to: int | None = None


class Decline(HostsOrder, frozen=True):
    request: int


class SetTerms(HostsOrder, frozen=True):
    spec: Spec


class SetPaused(HostsOrder, frozen=True):
    on: bool


class CallBombPot(HostsOrder, frozen=True):
    pass


class SitPlayerOut(AboutAPlayer, frozen=True):
    pass


class Remove(AboutAPlayer, frozen=True):
    pass


class Correct(AboutAPlayer, frozen=True):
    """The difference comes from `other`, or goes to them. With none, it is a buy-in or cash-out."""

    stack: int
    other: Person | None = None


class HandOver(AboutAPlayer, frozen=True):
    is_organiser: bool = False


class End(HostsOrder, frozen=True):
    pass


class AsHost(HomeCommand, frozen=True):
    by: int
    order: HostsOrder


class TakeOver(HomeCommand, frozen=True):
    """The group has said that they may."""

    person: Person
    is_organiser: bool = False


class Open(HomeCommand, frozen=True):
    """A night that was set for a date has come."""


class CallOff(HomeCommand, frozen=True):
    """An organiser ends it, whoever is its host."""

    by: Person


class PutOut(HomeCommand, frozen=True):
    """An organiser has removed a member from the group."""

    by: Person
    player: Person


class SetRegular(HomeCommand, frozen=True):
    person_id: int
    on: bool


class Note(HomeCommand, frozen=True):
    """Something that happened in the group, for the table's log and the ledger."""

    told: Text


class Show(HomeCommand, frozen=True):
    """With no cards, all of them."""

    by: int
    cards: tuple[Card, ...] = ()


class RabbitHunt(HomeCommand, frozen=True):
    pass


class Become(HomeCommand, frozen=True):
    """A member has a new name or a new id. `told` says so to everyone."""

    old_id: int
    person: Person
    told: Text


class OverQuota(HomeCommand, frozen=True):
    """The game may store no more for now."""


class Rejoin(HomeCommand, frozen=True):
    """A guest whose place went to a new id, by the host's link, has come in as a new member."""

    old_id: int
