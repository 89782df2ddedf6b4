"""A group in the test database, which the guest Olga owns, run through its routes."""

from datetime import timedelta

from poker.groups import nights
from poker.models import Group, Table
from tests.poker.home_games.evening import guest_named, post


class Friends:
    """`org` is an organiser, and `bea` and `cy` are plain members."""

    def __init__(self, clock):
        self.clock, self.olga = clock, guest_named("Olga")
        made = post(self.olga, "/groups", name="Fridays", nickname="Olga", adult="on").json()
        self.id, self.link, self.url = made["id"], made["link"], f"/groups/{made['id']}"
        self.org, self.bea, self.cy = map(self.join, ("Org", "Bea", "Cy"))
        self.do(self.olga, "role", name="Org", role="organiser")

    def join(self, name, status=200):
        guest = guest_named(name)
        response = post(guest, self.link, nickname=name, adult="on")
        assert response.status_code == status, response.content
        guest.knock = response.json().get("knock")
        return guest

    def send(self, member, order, **fields):
        return post(member, f"{self.url}/{order}", **fields)

    def do(self, member, order, **fields):
        response = self.send(member, order, **fields)
        assert response.status_code == 200, response.content
        return response.json()

    def night(self, by=None, **terms):
        response = post(by or self.olga, "/home-games", group=self.id, **terms)
        assert response.status_code == 200, response.content
        return Table.objects.get(pk=response.json()["id"])

    def go_away(self, *names, **how_long):
        then = self.clock.now - timedelta(**how_long or {"minutes": 3})
        self.row.members.filter(name__in=names).update(seen_at=then, visited_at=then)

    def skip_to(self, time):
        """With everyone coming by meanwhile."""
        self.clock.now = time
        self.row.members.update(visited_at=time)
        nights.keep_to_the_calendar()

    @property
    def row(self):
        return Group.objects.get(pk=self.id)

    @property
    def state(self):
        return self.olga.read(self.url).json()

    @property
    def roles(self):
        return {
            each.name: each.get_role_display() for each in self.row.members.filter(removed_at=None)
        }


def told(member):
    """What their notices say that is still true, oldest first."""
    notices = member.read("/notices").json()["notices"]
    return [each["message"] for each in reversed(notices) if not each["ended"]]
