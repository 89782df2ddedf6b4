"""Tables in the test database, played through the real routes, on a clock that the test moves."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from ganbate.accounts.models import User
from poker import audit, storage, tasks
from poker.clocks import outages, presence, stepping
from poker.models import Table, TakenSeat, Uptime
from poker.tournaments import orders
from tests.support.site import PASSWORD
from wallet import ledger


class Clock:
    """Stands in for the time, and for the heartbeat and the sweep of a healthy site."""

    def __init__(self):
        self.now = timezone.now()
        self.silent = set()

    def start(self):
        outages.note_web_alive(self.now, just_started=True)

    def sweep(self):
        outages.note_web_alive(self.now)
        presence.write(self.now)
        orders.step_tournaments()
        for table_id in stepping.due_tables():
            tasks.step_table(table_id)

    def wait(self, seconds):
        """Every seated player's page stays open, but for those named in `silent`."""
        until = self.now + timedelta(seconds=seconds)
        while self.now < until:
            due = Table.objects.filter(due_at__gt=self.now).values_list("due_at", flat=True)
            self.now = min(until, self.now + timedelta(seconds=5), *due)
            for seat in TakenSeat.objects.exclude(user__username__in=self.silent):
                presence.signal(seat.table_id, seat.user_id)
            Uptime.objects.update(alive_at=self.now)
            self.sweep()

    def outage(self, seconds):
        self.now += timedelta(seconds=seconds)


class Member(Client):
    """A signed-in account, or without a name a guest. Its own methods speak JSON."""

    def __init__(self, name=None, **options):
        super().__init__(**options)
        self.name = name
        if name:
            self.user = User.objects.create_user(name, password=PASSWORD)
            ledger.wallet_of(self.user.pk)
            self.force_login(self.user)

    def read(self, path):
        return self.get(path, headers={"accept": "application/json"})

    def follow(self, address):
        """A feed's fragments by name, as a page without a socket gets them, or its refusal."""
        [frame] = self.get("/updates", {"follow": address}).json()["frames"]
        return frame.get("values", frame)

    def send(self, table, command, **fields):
        url = f"{table.get_absolute_url()}/{command}"
        return self.post(url, fields, headers={"accept": "application/json"})

    def do(self, table, command, **fields):
        response = self.send(table, command, **fields)
        assert response.status_code == 200, response.content
        return response.json()

    def state(self, table):
        return self.get(f"{table.get_absolute_url()}/state").json()

    def act(self, table, action, amount=""):
        return self.do(table, "act", action=action, amount=amount, turn=self.state(table)["turn"])

    @property
    def balance(self):
        return self.read("/wallet").json()["balance"]

    @property
    def entries(self):
        """Oldest first."""
        entries = self.read("/wallet").json()["entries"]
        return [(entry["kind"], entry["amount"]) for entry in reversed(entries)]


def to_act(table, *members):
    """The member whose turn it is."""
    state = members[0].state(table)
    name = None if state["toAct"] is None else state["seats"][state["toAct"]]["name"]
    return next((member for member in members if member.name == name), None)


def check_down(table, *members):
    while member := to_act(table, *members):
        member.act(table, "check" if member.state(table)["you"]["legal"]["check"] else "call")


def rewrite(table, **fields):
    """Set fields of the stored state behind the rules' back."""
    table.refresh_from_db()
    state = table.load()
    for name, value in fields.items():
        setattr(state, name, value)
    table.state, table.version = storage.dump_state(state), table.version + 1
    table.save()


def assert_books_balance():
    assert list(audit.faults()) == []
