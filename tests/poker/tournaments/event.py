"""A tournament in the test database, played through its routes."""

from poker.models import Table, Tournament
from poker.tournaments import schedule
from tests.poker.home_games.evening import guest_named, post
from tests.support.tables import Member, to_act


class Event:
    def __init__(self, clock, row, players):
        self.clock, self.row, self.players = clock, row, players
        self.url = row.get_absolute_url()

    @classmethod
    def public(cls, clock, count, **terms):
        row = schedule.set_up(Tournament(**{"seats": 6, "late_levels": 0} | terms))
        event = cls(clock, row, [Member(f"player{chr(97 + k)}") for k in range(count)])
        for player in event.players:
            event.do(player, "register")
        return event

    @classmethod
    def private(cls, clock, *names, **terms):
        """Hana hosts it. She and the others are guests, and all register."""
        host, terms = guest_named("Hana"), {"seats": 6, "late_levels": 0} | terms
        made = post(host, "/tournaments", nickname="Hana", adult="on", **terms).json()
        event = cls(clock, Tournament.objects.get(pk=made["id"]), [host])
        event.host, event.link = host, made["link"]
        event.players += map(event.join, names)
        for player in event.players:
            event.do(player, "register")
        return event

    def join(self, name):
        response = post(guest := guest_named(name), self.link, nickname=name, adult="on")
        assert response.status_code == 200, response.content
        return guest

    def send(self, player, command, **fields):
        return post(player, f"{self.url}/{command}", **fields)

    def do(self, player, command, **fields):
        response = self.send(player, command, **fields)
        assert response.status_code == 200, response.content
        return response.json()

    @property
    def state(self):
        return self.players[0].read(self.url).json()

    @property
    def tables(self):
        return list(Table.objects.filter(tournament=self.row, closed_at=None).order_by("position"))

    @property
    def ledger(self):
        return self.players[0].read(f"{self.url}/ledger").json()

    def shove(self):
        """Everyone who is dealt in goes all in, and the hands are played out."""
        for table in self.tables:
            while player := to_act(table, *self.players):
                most = player.state(table)["you"]["legal"]["maxRaiseTo"]
                player.act(table, *(("raise", most) if most else ("call",)))
        self.clock.wait(20)

    def play_out(self):
        while self.state["status"] == "running":
            self.shove()
        self.clock.wait(5)


def notices(player):
    return [each["kind"] for each in reversed(player.read("/notices").json()["notices"])]
