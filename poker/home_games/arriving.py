"""What making a private game and joining one have in common: who may, how often, and as whom."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpResponse

from ganbate.accounts import guests
from ganbate.accounts.models import User
from ganbate.base.client_address import household_of
from ganbate.base.http import Request, wants_json
from ganbate.base.rate_limits import Limit
from ganbate.base.refusals import AccountNeededError, ForbiddenError, RefusalError
from ganbate.site import membership
from poker.felt import views as felt
from poker.home_games import members, seat_links
from poker.home_games.members import Game
from poker.models import Table, members_of
from poker.tables import quota
from poker.tournaments import views as tournaments

NEW_GAMES = Limit("home_games", 30, minutes=60)
NEW_GUESTS = Limit("guests", 300, minutes=60)

G = TypeVar("G", bound=Game)


def user_of(request: Request) -> User | None:
    return request.user if request.user.is_authenticated else None


def why_not_host(user: User | None) -> RefusalError | None:
    if settings.GANBATE_HOME_GAMES == "off":
        return ForbiddenError("home_games_off", "Home games are switched off on this site.")
    return None if membership.may_host(user) else AccountNeededError()


def require_may_host(user: User | None) -> None:
    if refusal := why_not_host(user):
        raise refusal


@contextmanager
def refusal_on(form: BaseForm, request: Request) -> Iterator[None]:
    """A browser gets its form back with the reason, so that nothing typed is lost."""
    try:
        yield
    except RefusalError as refusal:
        if wants_json(request):
            raise
        form.add_error(None, refusal.message)


def host(request: Request, nickname: str, make: Callable[[User], G]) -> G:
    """A stranger is signed in as a new guest."""
    quota.require_disk()
    quota.require_room(quota.mark_of(request))
    NEW_GAMES.hit(household_of(request))
    user = user_of(request)
    with transaction.atomic():
        game = make(maker := user or guests.new_guest(nickname))
    _note_arrival(request, game, maker)
    if user is None:
        auth.login(request, maker)
    return game


def join(request: Request, secret: str, nickname: str) -> Game:
    quota.require_room(quota.mark_of(request))
    if (user := user_of(request)) is None:
        NEW_GUESTS.hit(household_of(request))
    game, joined = members.join(secret, user, nickname)
    _note_arrival(request, game, joined)
    if user is None:
        auth.login(request, joined)
    return game


def come_back(request: Request, secret: str) -> Game:
    """Each use of a seat link makes a session, and the host's link a guest."""
    quota.require_room(quota.mark_of(request))
    NEW_GUESTS.hit(household_of(request))
    game, guest = seat_links.use(secret)
    _note_arrival(request, game, guest)
    auth.login(request, guest)
    return game


def _note_arrival(request: Request, game: Game, user: User) -> None:
    quota.charge(mark := quota.mark_of(request), quota.MEMBER)
    members_of(game).filter(user=user).update(came_from=mark)


def answer(request: Request, game: Game) -> HttpResponse:
    """A program gets its state, and a browser its page."""
    if isinstance(game, Table):
        return felt.answer_with(request, game, game.load())
    return tournaments.answer(request, game)
