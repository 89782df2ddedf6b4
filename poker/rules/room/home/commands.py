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
    stack: int


class HandOver(AboutAPlayer, frozen=True):
    pass


class NewLink(HostsOrder, frozen=True):
    invitation: str


class MadeSeatLink(AboutAPlayer, frozen=True):
    """The link itself is no part of the table."""


class End(HostsOrder, frozen=True):
    pass


class AsHost(HomeCommand, frozen=True):
    by: int
    order: HostsOrder


class TakeOver(HomeCommand, frozen=True):
    person: Person
    host_is_away: bool = False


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
