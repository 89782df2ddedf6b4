"""Making a private game, and letting people into it. Its members change under its lock."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from ganbate.accounts import guests
from ganbate.accounts.models import User
from ganbate.accounts.names import LONGEST_NICKNAME, fold
from ganbate.base.db.locks import locked
from ganbate.base.http import Request
from ganbate.base.phrases import Phrase, Text, phrase
from ganbate.base.refusals import NotFoundError, RefusalError
from poker.felt import views as felt
from poker.felt.table_json import spec_json
from poker.models import Member, Table, Tournament, members_of
from poker.rules.history.record import Person
from poker.rules.room.home import terms
from poker.rules.room.home.commands import Become, Rejoin
from poker.rules.room.state import HomeGame, Spec
from poker.rules.tournament import hosting
from poker.rules.tournament.state import Hosting
from poker.tables import catalogue
from poker.tables.change import changing
from poker.tournaments import page, schedule
from poker.tournaments import views as tournaments
from poker.tournaments.change import changing_tournament
from wallet.amounts import Unit

# That one person has made and that have not ended, private tournaments among them.
MOST_OPEN_GAMES = 10

Game: TypeAlias = Table | Tournament


class Locked(NamedTuple):
    game: Game
    # Tells its rules that the member with this id is now this person, and how to say so.
    become: Callable[[int, Person, Phrase], None]
    # Tells its rules that the user with this id is a new member.
    welcome: Callable[[int], None] = lambda user_id: None


class Invitation(NamedTuple):
    """What a link shows of its game. `terms` begins with the name."""

    host: Person
    headline: str
    terms: Mapping[Any, Text]
    json: dict[str, Any]


class HostedTable:
    most_members = 100

    def __init__(self, table: Table) -> None:
        self.table = table

    @contextmanager
    def locking(self) -> Iterator[Locked]:
        with changing(self.table.pk) as change:
            yield Locked(
                change.table,
                lambda *news: change.apply(Become(*news)),
                lambda user_id: change.apply(Rejoin(user_id)),
            )

    def invitation(self) -> Invitation:
        spec, host = (state := self.table.load()).spec, state.home_game.host
        headline = str(terms.headline(spec))
        return Invitation(host, headline, terms.described(spec), spec_json(spec))

    def answer(self, request: Request) -> HttpResponse:
        return felt.answer_with(request, self.table, self.table.load())


class HostedTournament:
    most_members = Hosting.most_entrants

    def __init__(self, row: Tournament) -> None:
        self.row = row

    @contextmanager
    def locking(self) -> Iterator[Locked]:
        with changing_tournament(self.row.pk) as change:
            yield Locked(change.row, lambda *news: hosting.become(change.director, *news))

    def invitation(self) -> Invitation:
        told, host = page.described(self.row), hosting.hosting_of(self.row.load()).host
        # Translators: it completes "Ann invites you to play".
        headline = _("a tournament, entry\u00a0{entry}").format(
            entry=Unit.HOME.brief(self.row.entry)
        )
        return Invitation(host, headline, told, page.summary_json(self.row))

    def answer(self, request: Request) -> HttpResponse:
        return tournaments.answer(request, self.row)


def hosted(game: Game) -> HostedTable | HostedTournament:
    """The little that joining a game must know of its kind."""
    return HostedTable(game) if isinstance(game, Table) else HostedTournament(game)


def new_secret() -> str:
    """Letters and digits only, since chat apps leave a last `-` or `_` out of a link."""
    return get_random_string(24)


def no_such_link() -> NotFoundError:
    return NotFoundError("no_such_link", _("This link does not work. Ask the host for a new one."))


def games_of(user_id: int | None) -> QuerySet[Any]:
    """Tables, each with the member's `is_shut_out`."""
    theirs = Table.objects.filter(members__user=user_id or 0).defer("state")
    return theirs.annotate(is_shut_out=F("members__is_shut_out")).order_by("-members__id")


@transaction.atomic
def open_game(maker: User, name: str, spec: Spec) -> Table:
    table = Table(is_private=True)
    table.spec = spec
    host = _add_maker(table, maker, name)
    return catalogue.set_up(table, HomeGame(host, host, new_secret(), timezone.now()))


@transaction.atomic
def open_tournament(maker: User, name: str, row: Tournament) -> Tournament:
    host = _add_maker(row, maker, name)
    return schedule.set_up(row, Hosting(host, host, new_secret(), timezone.now()))


def _add_maker(game: Game, maker: User, name: str) -> Person:
    """The game's state names its maker, and the database checks for the game only at the commit."""
    locked(User.objects.filter(pk=maker.pk))
    still_open = Q(table__closed_at=None, tournament__ended_at=None)
    if maker.memberships.filter(still_open, is_maker=True).count() >= MOST_OPEN_GAMES:
        raise RefusalError("too_many_games", count=MOST_OPEN_GAMES)
    return _add(game, maker, name, is_maker=True).person


def invited_to(secret: str) -> Game:
    for model in (Table, Tournament):
        if game := model.objects.filter(invitation=secret).first():
            return game
    raise no_such_link()


def join(secret: str, user: User | None, nickname: str) -> tuple[Game, User]:
    """With no user, as a new guest. Joining again changes nothing."""
    with hosted(invited_to(secret)).locking() as held:
        game = held.game
        member = user and members_of(game).filter(user=user).first()
        if game.invitation != secret or (member and member.is_shut_out):
            raise no_such_link()
        if user and member:
            return game, user
        if game.closed_at:
            raise RefusalError("closed.game")
        if members_of(game).count() >= (most := hosted(game).most_members):
            raise RefusalError("game_full", count=most)
        user = user or guests.new_guest(nickname)
        name = nickname if user.is_guest else user.username
        _free_name(held, name, for_user=user)
        _add(game, user, name)
        held.welcome(user.pk)
    return game, user


def take_account_name(user: User) -> None:
    """For a guest who has signed up. It takes each game's lock in turn, so hold no other."""
    for game in [member.game for member in user.memberships.filter(is_guest=True)]:
        with hosted(game).locking() as held:
            for member in members_of(held.game).filter(user=user):
                told = phrase("member.signed_up", guest=member.name, name=user.username)
                _free_name(held, user.username, for_user=user)
                member.is_guest = False
                rename(held, member, user.username, told)


def rename(
    held: Locked, member: Member, name: str, told: Phrase, old_id: int | None = None
) -> None:
    member.name, member.folded_name = name, fold(name)
    member.save()
    held.become(old_id or member.user_id, member.person, told)


def _add(game: Game, user: User, name: str, is_maker: bool = False) -> Member:
    return game.members.create(
        user=user, name=name, folded_name=fold(name), is_guest=user.is_guest, is_maker=is_maker
    )


def _free_name(held: Locked, name: str, for_user: User) -> None:
    """A guest's nickname gives way to an account of that name, and to nothing else."""
    others = members_of(held.game).exclude(user=for_user)
    if (holder := others.filter(folded_name=fold(name)).first()) is None:
        return
    if for_user.is_guest:
        raise RefusalError("nickname_taken", _("Someone in this game has that name. Pick another."))
    taken = set(members_of(held.game).values_list("folded_name", flat=True))
    numbered = (f"{holder.name[: LONGEST_NICKNAME - 4]} {number}" for number in count(2))
    free = next(each for each in numbered if fold(each) not in taken)
    rename(held, holder, free, phrase("member.renamed", guest=holder.name, name=free))
