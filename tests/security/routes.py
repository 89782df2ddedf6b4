"""Every route in the URLconf and every feed, and a room with something to find behind each."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta
from urllib.parse import quote
from uuid import uuid4

from django.conf import settings
from django.db import transaction
from django.forms import BaseForm
from django.urls import get_resolver
from django.utils.regex_helper import normalize

from ganbate.accounts.models import User
from moderation.models import Report
from poker.felt.chat.models import Message
from poker.models import Hand, Tournament, group_of, members_of
from poker.rules.engine.cards import DECK
from poker.standings.models import League
from poker.tournaments import orders, schedule
from tests.moderation.play import Duel, decide
from tests.poker.home_games.evening import Evening, post
from tests.support.tables import Member, rewrite, to_act

# No form would take this as a name, so the pages are tested without the forms' help.
TAG = "<x-h>"
MARKUP = f"\"'>{TAG}"
UNUSABLE = [MARKUP, "9" * 30, "\0"]
DAY = timedelta(days=1)
CHART = "own-0123456789ab"


@dataclass(frozen=True)
class Route:
    template: str
    view: object

    def __str__(self):
        return self.template

    @property
    def parameters(self):
        return re.findall(r"%\((\w+)\)s", self.template)

    def path(self, known, otherwise="1"):
        values = {name: known.get(name, otherwise) for name in self.parameters}
        return "/" + self.template % {k: quote(str(v), safe="") for k, v in values.items()}


def every_route(patterns=None, before=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        regex = before + each.pattern.regex.pattern.removeprefix("^")
        if hasattr(each, "url_patterns"):
            yield from every_route(each.url_patterns, regex)
        else:
            yield Route(normalize(regex)[-1][0], each.callback)


def every_address(*game_ids):
    """Each feed, with each of these ids. One that takes no id passes it over."""
    return [f"{name}?id={pk}" for name in settings.LIVE_FEEDS for pk in game_ids]


def every_field(form=BaseForm):
    """The names that any form reads, and those that views read without one."""
    names = {"next", "version", "seat", "q", "page", "before", *getattr(form, "base_fields", ())}
    return names.union(*map(every_field, form.__subclasses__()))


class Room:
    """One player, whose name is markup, has dumped a stack to another. They are in a new hand."""

    group_ids = ()

    def __init__(self, table, clock, hostile, other, moderator):
        self.table, self.hostile = table, hostile
        hostile.name = hostile.user.username = MARKUP
        hostile.user.save()
        table.name = f"T{MARKUP}"
        table.save(update_fields=["name"])
        duel = Duel(table, clock, hostile, other)
        self.case = duel.dump_until_flagged()
        hostile.do(table, "top-up")
        hostile.do(table, "seed", seed=MARKUP, commitment=other.state(table)["nextServerSeedHash"])
        duel.fold()
        self.hand = Hand.objects.latest("pk")
        other.send(table, f"hands/{self.hand.number}/report", player=MARKUP, text=MARKUP)
        assert Report.objects.get().text == MARKUP
        other.do(table, "chat/say", text=MARKUP)
        chart = {"name": MARKUP, "spot": "open6-btn", "raises": "AA"}
        assert other.post(f"/tools/preflop/charts/{CHART}/edit", chart).status_code == 302
        decide(moderator, self.case, "warn", other, note=MARKUP, warning=MARKUP)
        self.tournament = schedule.set_up(Tournament(name=f"T{MARKUP}", starts_at=clock.now + DAY))
        orders.register(self.tournament.pk, hostile.user)
        self.league = League.objects.create(name=f"T{MARKUP}")
        self.league.tournaments.add(self.tournament)
        duel.deal()
        table.refresh_from_db()
        state = table.load()
        self.deal = state.deal
        self.seeds = [state.deal.secret.seed, state.next_secret.seed]

    def ids_for(self, route):
        known = {"table_id": self.table.pk, "number": self.hand.number, "app_label": "poker"}
        known |= {"case_id": self.case.pk, "hand_id": self.hand.pk, "id": self.hostile.user.pk}
        known |= {"group_id": uuid4(), "night_id": uuid4()}
        known |= {"key": CHART, "tournament_id": self.tournament.pk, "name": MARKUP}
        known["league_id"] = self.league.pk
        if admin := getattr(route.view, "model_admin", None):
            favourites = [self.table, self.case, User.objects.get(pk=self.hostile.user.pk)]
            row = next((each for each in favourites if isinstance(each, admin.model)), None)
            known["object_id"] = getattr(row or admin.model.objects.last(), "pk", 1)
        return known

    def shows_hidden_cards(self, text, fetch):
        """Whether a page follows the hostile player's cards, or the next one due on the board.

        A page may hold those cards by chance, so they are changed until it fails to keep up.
        """
        mine = next(p for p in self.deal.players if p.person.id == self.hostile.user.pk)
        taken = {*self.deal.community, *(c for p in self.deal.players for c in p.hole_cards)}
        spare = [card for card in DECK if card not in taken]
        hidden, seen = [*mine.hole_cards, self.deal.community[0]], []
        with transaction.atomic():
            while set(hidden) & set(cards := cards_in(text)) and cards not in seen and spare[2:]:
                seen.append(cards)
                hidden, spare = spare[:3], spare[3:]
                changed = replace(mine, hole_cards=tuple(hidden[:2]))
                players = tuple(changed if p is mine else p for p in self.deal.players)
                community = (hidden[2], *self.deal.community[1:])
                rewrite(self.table, deal=replace(self.deal, players=players, community=community))
                text = fetch()
            transaction.set_rollback(True)
        return not spare[2:]


class HomeRoom(Room):
    """A home game in its third hand. One of its players was removed after the first.

    The same people have been let into a private tournament, and the same one removed.
    """

    NAME = "Zq-evening"

    def __init__(self, clock):
        evening = Evening(clock, name=f"{self.NAME}{MARKUP}")
        self.table, self.link, self.host = evening.table, evening.link, evening.seat(evening.host)
        self.hostile, self.removed = evening.seat(MARKUP), evening.seat("Rex")
        self.watcher, self.cy, self.case = evening.join("Zq-wim"), evening.join("Zq-cy"), None
        self.hostile.user = members_of(self.table).get(name=MARKUP).user
        self.hostile.do(self.table, "chat/say", text=f"Zq-said{MARKUP}")
        for folds in (2, 1):
            evening.deal()
            for _ in range(folds):
                to_act(self.table, self.host, self.hostile, self.removed).act(self.table, "fold")
            evening.order("remove", name="Rex")
        evening.deal()
        self.cy.do(self.table, "sit")
        self.group = group_of(self.table)
        self.group_ids = [self.group.pk]
        assert post(Member(), self.link, nickname="Zq-knock", adult="on").status_code == 202
        made = post(self.host, "/tournaments", name=f"{self.NAME}{MARKUP}").json()
        self.tournament = Tournament.objects.get(pk=made["id"])
        for member in (self.hostile, self.removed, self.watcher):
            post(member, made["link"])
            post(member, f"{self.tournament.get_absolute_url()}/register")
        post(self.host, f"{self.tournament.get_absolute_url()}/host/remove", name="Rex")
        self.seat_link = self.watcher.do(self.table, "seat-link")["link"]
        self.hand = Hand.objects.latest("pk")
        self.table.refresh_from_db()
        state = self.table.load()
        self.deal, self.seeds = state.deal, [state.deal.secret.seed, state.next_secret.seed]
        self.usernames = list(members_of(self.table).values_list("user__username", flat=True))

    def ids_for(self, route):
        known = {"table_id": self.table.pk, "number": self.hand.number, "hand_id": self.hand.pk}
        known |= {"tournament_id": self.tournament.pk, "group_id": self.group.pk}
        known["night_id"] = self.table.pk
        return known | {"message_id": Message.objects.get().pk, "object_id": self.table.pk}


def cards_in(text):
    """As JSON, a page or a hand history writes them: AS, As and AsKd."""
    runs = re.findall(r"\b(?:[2-9TJQKA][CDHS]|(?:[2-9TJQKA][cdhs])+)\b", text)
    return re.findall("..", "".join(runs).upper())
