"""A new route or feed is walked once it is in the URLconf or LIVE_FEEDS, with no entry here."""

import re
from copy import deepcopy
from functools import partial
from itertools import product
from urllib.parse import unquote, urlencode
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync
from django.db import connection, transaction
from django.http import HttpResponse
from django.urls import is_valid_path

from poker.models import group_of
from tests.moderation.play import moderator
from tests.poker.home_games.evening import Evening
from tests.security.routes import (
    MARKUP,
    TAG,
    UNUSABLE,
    HomeRoom,
    Room,
    every_address,
    every_field,
    every_route,
)
from tests.support.tables import Member

PAGE, JSON, DIALOG = {}, {"accept": "application/json"}, {"hx-request": "true"}
ASKS_FOR = {"guest": [PAGE, JSON], "opponent": [PAGE, JSON, DIALOG]}
ASKS_FOR |= {"moderator": [PAGE], "admin": [PAGE, JSON]}
WAYS_TO_ASK = [("get", PAGE), ("get", JSON), ("post", JSON)]
NEED_NO_TOKEN = {"/verify"}
WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "?(\w+)')
POLICY = {"default-src 'self'", "base-uri 'none'", "form-action 'self'", "frame-ancestors 'none'"}
FRAME_POLICY = POLICY - {"frame-ancestors 'none'"} | {"frame-ancestors 'self'"}
# Records of a visit, which a visitor does not choose.
MAY_NOTE = {"django_session", "moderation_look", "moderation_address"}


class Walker:
    """Each request is rolled back, so that all find the room as it was."""

    def __init__(self, member, room):
        self.member, self.room, self.faults = member, room, []
        self.fields, self.tried = every_field(), set()
        member.raise_request_exception = False

    def ask(self, method, path, headers=PAGE, fields=None, with_token=False):
        written, cookies = set(), deepcopy(self.member.cookies)

        def watch(execute, sql, *rest):
            written.update(WRITE.findall(sql.split("(")[0]))
            return execute(sql, *rest)

        self.member.handler.enforce_csrf_checks = not with_token
        form = {"content_type": "application/x-www-form-urlencoded"} if method == "post" else {}
        with transaction.atomic(), connection.execute_wrapper(watch):
            sent = urlencode(fields or {}) if form else fields
            response = getattr(self.member, method)(path, sent, headers=headers, **form)
            if "moderation_look" in written:
                # A look is also noted in the list of staff actions.
                written.discard("django_admin_log")
            response.whole, response.wrote = text_of(response), written - MAY_NOTE
            transaction.set_rollback(True)
        self.member.cookies = cookies
        # Django parses a query only when asked for it. A view that refuses a POST reads no field.
        asked_for_query = "GET" in vars(response.wsgi_request)
        response.read_fields = response.status_code != 405 if form else asked_for_query
        self.last = f"{method} {path} {headers} {next(iter((fields or {}).values()), '')!r}"
        self.fault_if(response.status_code >= 500, f"fails: {response.exc_info}")
        self.fault_if(not with_token and response.wrote, f"writes {written} with no token")
        self.fault_if(any(seed in response.whole for seed in self.room.seeds), "shows a live seed")
        self.fault_if(holds_markup(response), "lets a player's text be markup")
        if "html" in response.get("Content-Type", ""):
            policy = set(response.get("Content-Security-Policy", "").split("; "))
            is_frame = path.endswith("/framed") and response.get("X-Frame-Options") == "SAMEORIGIN"
            self.fault_if(
                policy != (FRAME_POLICY if is_frame else POLICY), f"has the policy {policy}"
            )
        return response

    def fault_if(self, is_wrong, what):
        if is_wrong:
            self.faults.append(f"{self.last} {what}")

    def sees_hidden_cards(self, path, headers):
        def fetch():
            return self.ask("get", path, headers).whole

        return self.room.shows_hidden_cards(fetch(), fetch)

    def send_unusable_values(self, route, path):
        """In every field, and in every part of the path."""
        for method in ("get", "post"):
            ask = partial(self.ask, method, with_token=method == "post")
            for value in UNUSABLE:
                if not ask(path, fields=dict.fromkeys(self.fields, value)).read_fields:
                    break
            for value in UNUSABLE if set(route.parameters) - {"table_id"} else ():
                odd = route.path({"table_id": self.room.table.pk}, value)
                # One view answers every path that fits no route, so once in each area will do.
                trial = method, value, odd if is_valid_path(unquote(odd)) else odd.split("/")[1]
                if trial not in self.tried:
                    self.tried.add(trial)
                    ask(odd)


def text_of(response):
    async def gather():
        return b"".join([piece async for piece in response])

    is_async = response.streaming and response.is_async
    return (async_to_sync(gather)() if is_async else response.getvalue()).decode(errors="replace")


def holds_markup(response):
    kind = response.get("Content-Type", "")
    # Some JSON carries HTML for a page to insert.
    pieces = re.findall(r'"(?:[^"\\]|\\.)*"', response.whole) if "json" in kind else []
    pages = [response.whole] if "html" in kind else [each for each in pieces if "</" in each]
    return any(TAG in page for page in pages)


@pytest.fixture
def room(tables, clock, ann, bob, settings, monkeypatch):
    # A download gives its connection back as it goes, which the test's transaction must outlive.
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    settings.EMAIL_HOST = "127.0.0.1"
    settings.CASINO_ALLOW_POKER_BOTS = True
    return Room(tables["Your Seed"], clock, ann, bob, moderator("warden"))


def polls_of(room):
    """A poll is given what a socket would be."""
    addresses = every_address(room.table.pk, room.tournament.pk, *room.group_ids)
    return [f"/updates?{urlencode({'follow': each})}" for each in addresses]


def visitor(role, bob):
    if role == "admin":
        admin = Member("admin")
        admin.user.is_staff = admin.user.is_superuser = True
        admin.user.save()
        return admin
    return {"guest": Member, "opponent": lambda: bob, "moderator": lambda: moderator("mod")}[role]()


@pytest.mark.parametrize("role", ["guest", "opponent", "moderator", "admin"])
@pytest.mark.one_database
def test_every_route(room, bob, role):
    walker = Walker(visitor(role, bob), room)
    for route in every_route():
        path = route.path(room.ids_for(route))
        in_admin = path.startswith("/admin/") and path != "/admin/login/"
        forged = walker.ask("post", path, JSON)
        walker.fault_if(
            path not in NEED_NO_TOKEN and '"csrf"' not in forged.whole, "needs no token"
        )
        if in_admin and role in ("guest", "opponent"):
            for method in ("get", "post"):
                sent_to = walker.ask(method, path, with_token=True).get("Location", "")
                walker.fault_if(not re.fullmatch(r"/admin/(login/\?.*)?", sent_to), "is open")
            continue
        for headers in [PAGE] if in_admin else ASKS_FOR[role]:
            walker.fault_if(walker.sees_hidden_cards(path, headers), "shows a hidden card")
        if role == "guest":
            walker.fault_if(walker.ask("post", path, JSON, with_token=True).wrote, "obeys a guest")
        # Bad input is read alike whoever sends it, so one role that is let in sends it.
        if role == ("admin" if in_admin else "opponent"):
            walker.send_unusable_values(route, path)
    for path in polls_of(room):
        walker.fault_if(walker.sees_hidden_cards(path, JSON), "shows a hidden card")
    assert walker.faults == [], "\n".join(walker.faults)


def test_the_walk_can_find_each_kind_of_fault(room, ann, monkeypatch):
    walker, table = Walker(ann, room), room.table.get_absolute_url()
    for path in (table, f"{table}/state", f"{table}/felt"):
        assert walker.sees_hidden_cards(path, PAGE)
    assert sum(walker.sees_hidden_cards(path, JSON) for path in polls_of(room)) == 1
    assert "&lt;x-h&gt;" in walker.ask("get", table).whole
    sitting_out = walker.ask("post", f"{table}/sit-out-next", JSON, {"on": 1}, with_token=True)
    assert sitting_out.wrote == {"poker_table", "notices_notice"}
    assert walker.faults == []
    reading = [walker.ask("get", path).read_fields for path in ("/hands", "/coins")]
    assert reading == [True, False]

    def careless(request, *_, **__):
        request.user.save(update_fields=["email"])
        return HttpResponse(MARKUP + room.seeds[0], status=500)

    monkeypatch.setattr("poker.felt.views.render", careless)
    walker.ask("get", table)
    assert len(walker.faults) == 4


@pytest.fixture
def home(tables, clock, monkeypatch):
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    return HomeRoom(clock)


def players_routes():
    return [route for route in every_route() if not route.template.startswith("admin/")]


def without_token(response):
    return response.status_code, re.sub(r"\b\w{64}\b", "", response.whole)


@pytest.mark.parametrize("role", ["stranger", "account", "another game's guest", "removed"])
@pytest.mark.one_database
def test_to_an_outsider_a_home_game_is_like_one_that_does_not_exist(home, clock, ann, role):
    outsiders = {"stranger": Member(), "account": ann, "removed": home.removed}
    walker = Walker(outsiders.get(role) or Evening(clock).host, home)
    unreal = str(uuid4())
    kept = {"/ledger", "/ledger.csv", "/review"} if role == "removed" else set()
    # Pages are slow to draw, and a guest's are an account's but for the header.
    ways = [way for way in WAYS_TO_ASK if way[1] is JSON or "guest" not in role]
    for route, (method, headers) in product(players_routes(), ways):
        path = route.path(home.ids_for(route))
        named = {"tournament_id": home.tournament, "group_id": home.group}
        real = str(next((named[n] for n in route.parameters if n in named), home.table).pk)
        # Where the path does not name the table, a filter may.
        naming = {} if real in path else {"table": real, "like": real}
        answer = walker.ask(method, path, headers, naming, with_token=method == "post")
        walker.fault_if(home.link in answer.whole, "shows the link")
        walker.fault_if(
            group_of(home.tournament).invitation in answer.whole, "shows the tournament's link"
        )
        if role == "removed" and (naming or path.partition(real)[2] in kept):
            continue
        walker.fault_if("Zq-" in answer.whole, "shows the game")
        if real in path or path.startswith(("/hands", "/poker")):
            instead = dict.fromkeys(naming, unreal)
            other = walker.ask(
                method, path.replace(real, unreal), headers, instead, method == "post"
            )
            other.whole = other.whole.replace(unreal, real)
            walker.fault_if(without_token(answer) != without_token(other), "tells that it exists")
    for path in polls_of(home):
        if not (role == "removed" and "ledger" in path):
            real, answer = path[-len(unreal) :], walker.ask("get", path, JSON)
            # Someone who was removed has been told so, by the game's name.
            is_told = role == "removed" and "notices" in path
            walker.fault_if("Zq-" in answer.whole and not is_told, "shows the game")
            other = walker.ask("get", path.replace(real, unreal), JSON)
            refusals = [each.json()["frames"][0].get("error") for each in (answer, other)]
            walker.fault_if(refusals[0] != refusals[1], "tells that it exists")
    assert walker.faults == [], "\n".join(walker.faults)


@pytest.mark.parametrize("role", ["watcher", "host"])
@pytest.mark.one_database
def test_every_route_for_a_guest_in_a_home_game(home, micro, role):
    walker, opened = Walker(getattr(home, role), home), 0
    order = {"name": "Zq-cy", "request": home.table.load().home.requests[0].id, "stack": "5"}
    for route in players_routes():
        path = route.path(home.ids_for(route) | {"secret": home.link.rpartition("/")[2]})
        for headers in (PAGE, JSON):
            answer = walker.ask("get", path, headers)
            walker.fault_if(any(n in answer.whole for n in home.usernames), "shows a username")
            walker.fault_if(home.seat_link in answer.whole, "shows a seat link")
            if answer.status_code == 200 and "Zq-" in answer.whole:
                opened += 1
                walker.fault_if(walker.sees_hidden_cards(path, headers), "shows a hidden card")
        sent = walker.ask("post", path, JSON, order, with_token=True)
        walker.fault_if("wallet_transfer" in sent.wrote, "moves Coins")
        if "/host/" in path:
            walker.fault_if((sent.status_code == 403) != (role == "watcher"), "misjudges the host")
        if "table_id" in route.parameters:
            public = route.path({"table_id": micro.pk})
            sent = walker.ask("post", public, JSON, {"text": "hello"}, with_token=True)
            walker.fault_if(sent.wrote - {"poker_mute"}, "lets a guest act at a public table")
            if role == "host" and "/host" in path:
                walker.send_unusable_values(route, path)
    for path in polls_of(home):
        answer = walker.ask("get", path, JSON)
        walker.fault_if(any(n in answer.whole for n in home.usernames), "shows a username")
        walker.fault_if(home.seat_link in answer.whole, "shows a seat link")
        walker.fault_if(walker.sees_hidden_cards(path, JSON), "shows a hidden card")
    assert walker.faults == [], "\n".join(walker.faults)
    assert opened > 15
