"""A home game in the test database, hosted by the guest Hana and played through its routes."""

from poker.models import Table
from tests.support.tables import Member

JSON = {"accept": "application/json"}


def post(client, path, **fields):
    return client.post(path, fields, headers=JSON)


def refusal(response):
    return response.status_code, response.json()["error"]


def guest_named(name):
    guest = Member()
    guest.name = name
    return guest


class Evening:
    def __init__(self, clock, **terms):
        self.clock, self.host = clock, guest_named("Hana")
        state = post(self.host, "/home-games", nickname="Hana", adult="on", **terms).json()
        self.table, self.link = Table.objects.get(pk=state["id"]), state["home"]["link"]
        self.url = self.table.get_absolute_url()

    def join(self, name):
        guest = guest_named(name)
        response = post(guest, self.link, nickname=name, adult="on")
        assert response.status_code == 200, response.content
        return guest

    def seat(self, player, **fields):
        """By name, a new guest."""
        player = self.join(player) if isinstance(player, str) else player
        for request in player.do(self.table, "sit", **fields)["home"]["requests"]:
            self.order("approve", request=request["id"])
        return player

    def order(self, order, **fields):
        return self.host.do(self.table, f"host/{order}", **fields)

    def deal(self):
        number = self.state["handNumber"]
        while self.state["handNumber"] == number:
            self.clock.wait(2)

    @property
    def state(self):
        return self.host.state(self.table)

    @property
    def ledger(self):
        return self.host.read(f"{self.url}/ledger").json()

    @property
    def nets(self):
        return {row["name"]: row["net"] for row in self.ledger["players"]}

    @property
    def log(self):
        return [line["text"] for line in self.ledger["lines"]]
