"""Whatever reads outside text is given long repeats, and its cost must grow no faster than they do.

New patterns, routes, fields and commands are found without an entry here. A route's field gets
one or two of the repeats, and FUZZ_ROUNDS multiplies that.
"""

import json
import re
from contextlib import suppress
from copy import deepcopy
from io import StringIO
from itertools import cycle, product
from random import Random
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from django.core.management import CommandError, call_command, get_commands, load_command_class
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.test import Client

from ganbate.base.refusals import RefusalError
from ganbate.live.socket import LONGEST_FRAME, _read_frame
from ganbate.serving.headers import without_unreadable_headers
from poker.felt import commands
from poker.felt.forms import COMMAND_FORMS
from poker.tools.settle_up.formats import exports
from poker.tools.settle_up.formats.sheet import Entry, Sheet
from tests.fairness.known_deals import SEALED, WORKED
from tests.security.fuzzing import ROUNDS, tries
from tests.security.growth import REPEATS, too_steep
from tests.security.patterns import PACKAGES, every_use, uses_in
from tests.security.routes import every_route
from tests.security.test_every_route import room, text_of, visitor  # noqa: F401

HEADERS = """accept accept-encoding accept-language authorization content-type cookie
    hx-current-url hx-target if-modified-since if-none-match range referer user-agent
    x-csrftoken x-forwarded-for""".split()
TABLES = [
    "Name,Buy-in (EUR),Cash-out\nAnn,50+50,150.00\nBob,100,50\nTotal,200,200\n",
    "| Name | In | Out |\n|---|---|---|\n| **Ann** | $100 | 150 |\n| Bob | 100 | 50 |\n",
    'player_nickname,player_id,buy_in,buy_out,stack\n"Ann",a,20,,0\nBob,b,20,5,35\n',
    "Ann 100 150\nBob 100 50\n",
    "/tools/settle-up#" + exports.as_link(Sheet((Entry("Ann", "100", "150"),))),
]
PROOFS = [json.dumps(WORKED), json.dumps(SEALED)]
RANGES = ["# Mine\nRaise: { 22+, A5s-A2s, AhKh:1 }\nCall: [50]AJo[/50], KQo@50"]
HANDS = [
    """[one]
variant = 'NT'
players = ['ann', 'bob']
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [200, 200.50]
actions = ['d dh p1 4d2h', 'd dh p2 6c3h', 'p2 cbr 6', 'p1 cc', 'd db 9hTc7c', 'p1 cc', 'p2 f']
"""
]
FILES = {"replay": HANDS, "scan_hands": HANDS, "settle_up": TABLES, "verify": PROOFS}
FILES["review"] = HANDS
OPTIONS = {"review": ["--player", "ann"]}


def assert_linear(faults):
    found = [f"{place}: {fault}" for place, fault in faults if fault]
    assert found == [], "\n".join(found)


def fault_of(use):
    """A cost steps up once where the matches need fresh memory, so it must go on outgrowing."""
    steep = (shape for shape in use.shapes() if too_steep(use.read, shape, 4_000, floor=0.001))
    faults = (too_steep(use.read, each, 12_000, 0.001, times=3, most_growth=5) for each in steep)
    return next(filter(None, faults), None)


def test_every_pattern():
    uses = list(every_use())
    assert len(uses) > 30
    assert_linear((use.place, fault_of(use)) for use in uses)


@pytest.mark.parametrize(
    ("source", "is_slow"),
    [
        (r"END = re.compile(r'\r*\n'); END.split('')", True),
        (r"END = re.compile(r'\r*\n'); END.match('')", False),
        (r"ENDS = {0: re.compile(r'\r?\n')}", False),
        (r"def read(text): return re.match(r'\W*([\w-]+):', text)", True),
        (r"def read(text): return re.fullmatch(r'game=\d*\d*x', text)", True),
        (r"def read(text, mark=r'\s*,'): return re.split(mark, text)", True),
    ],
)
def test_a_quadratic_pattern_is_found_and_caught(source, is_slow):
    exec(source, names := {"re": re})
    [use] = uses_in(source, names, "source")
    assert bool(fault_of(use)) == is_slow


def test_one_step_in_a_linear_cost_is_no_fault(monkeypatch):
    def stepped(_, text):
        return len(text) * (1e-6 if len(text) > 1_000 else 1e-7)

    monkeypatch.setattr("tests.security.growth.cost", stepped)
    use = SimpleNamespace(read=None, shapes=lambda: [("", "a", "")])
    assert too_steep(None, ("", "a", ""), 4_000, floor=0.001)
    assert fault_of(use) is None


def test_an_exponential_pattern_is_stopped(monkeypatch):
    monkeypatch.setattr("tests.security.growth.RUNAWAY_SECONDS", 0.05)
    assert "was stopped" in too_steep(re.compile("(a+)+$").match, ("", "a", "!"), 4_000, 0.002)


class Sender:
    """Each request is rolled back, and the names of the fields that it read are noted."""

    def __init__(self, member, monkeypatch):
        self.member, self.read = member, set()
        for method in ("__getitem__", "getlist"):
            monkeypatch.setattr(QueryDict, method, self.noting(getattr(QueryDict, method)))

    def noting(self, method):
        def noted(fields, key, *args, **options):
            self.read.add(key)
            return method(fields, key, *args, **options)

        return noted

    def send(self, method, path, fields=None, headers=None):
        cookies = deepcopy(self.member.cookies)
        with transaction.atomic():
            response = getattr(self.member, method)(path, fields, headers=headers)
            response.whole = text_of(response)
            transaction.set_rollback(True)
        self.member.cookies = cookies
        return response

    def fields_of(self, method, path):
        """Admin's filters take the query whole, so their names come from the page's links."""
        self.read = set()
        page = self.send(
            method, path, {"csrfmiddlewaretoken": ""} if method == "post" else {}
        ).whole
        linked = re.findall(r'href="\?(\w+)=', page) if method == "get" else []
        return sorted({*self.read, *linked} - {"csrfmiddlewaretoken"})

    def faults(self, method, path, repeats):
        """A form reads all of its fields at once. In a query, one refusal may hide the others."""
        names = self.fields_of(method, path)
        groups = [[name] for name in names] if method == "get" and "/admin/" not in path else []
        # Eight such fields fit in the largest form.
        groups += [names[n : n + 8] for n in range(0, len(names), 8)]
        for group in groups:

            def send(text, group=group):
                self.send(method, path, dict.fromkeys(group, text))

            yield f"{method} {path} {group}", too_steep(send, ("", next(repeats), "!"), 6_000, 0.1)


@pytest.mark.parametrize("role", ["guest", "opponent", "admin"])
@pytest.mark.one_database
def test_every_route_and_field(room, bob, role, monkeypatch):  # noqa: F811
    sender, faults = Sender(visitor(role, bob), monkeypatch), []
    repeats = cycle(Random(role).sample(REPEATS, len(REPEATS)))
    for route in list(every_route()) * ROUNDS:
        area = route.template.partition("/")[0]
        if not {"admin": area == "admin", "guest": area == "accounts"}.get(role, area != "admin"):
            continue
        ids = room.ids_for(route)
        for method in ("get", "post"):
            faults += sender.faults(method, route.path(ids), repeats)
        for name in set(route.parameters) - {"table_id"}:

            def send(text, route=route, ids=ids, name=name):
                sender.send("get", route.path(ids | {name: text}))

            faults += [(route, too_steep(send, ("", next(repeats), "!"), 6_000, 0.1))]
    assert len(faults) > 10
    assert_linear(faults)


def test_a_quadratic_field_is_found_and_caught(guest, monkeypatch):
    def careless(request, *_, **__):
        re.match(r"\W*([\w-]+):", request.GET.get("new_field", ""))
        return HttpResponse()

    monkeypatch.setattr("poker.tools.preflop.views.drill.render", careless)
    faults = Sender(guest, monkeypatch).faults("get", "/tools/preflop", cycle("-"))
    assert next(fault for place, fault in faults if place.endswith("['new_field']"))


@pytest.mark.one_database
def test_every_header(db, settings):
    """All at once, but for those whose refusal would keep the others from being read."""
    settings.GANBATE_METRICS_TOKEN = "token"
    client, faults = Client(enforce_csrf_checks=True), []
    paths = {"/tools/preflop": "POST", "/metrics": "GET", "/static/icon.svg": "GET"}
    shapes = [("", repeat, "!") for repeat in REPEATS if repeat.isascii()]
    shapes += [('a/b;c="', repeat, '"') for repeat in (";", "\\", "\\1", ",")]
    for shape, (path, method) in product(shapes, paths.items()):
        for names in [HEADERS, ["host"], ["origin"]] if method == "POST" else [HEADERS]:

            def send(text, names=names, method=method, path=path):
                scope = {"headers": [(name.encode(), text.encode()) for name in names]}
                kept = without_unreadable_headers(scope)["headers"]
                headers = {name.decode(): value.decode() for name, value in kept}
                client.generic(method, path, headers=headers, secure=True)

            # The web server refuses a request whose headers come to more than 16 KB.
            faults += [(f"{path} {names}", too_steep(send, shape, 16_000, 0.05))]
    assert_linear(faults)


@pytest.mark.one_database
def test_every_socket_frame(micro, clock, ann, settings):
    settings.CASINO_ALLOW_POKER_BOTS = True

    def perform(frame):
        with suppress(RefusalError):
            fields = _read_frame(frame)
            commands.perform(micro.pk, ann.user, str(fields.get("command")), fields)

    faults = []
    for repeat in REPEATS:
        faults += [("frame", too_steep(perform, ("", repeat, ""), 2**20, 0.01))]
        for command, form in COMMAND_FORMS.items():
            for name in form.base_fields:

                def send(text, command=command, name=name):
                    perform(json.dumps({"command": command, name: text}, ensure_ascii=False))

                shape = ("", repeat, "!")
                faults += [(f"{command} {name}", too_steep(send, shape, LONGEST_FRAME - 80, 0.01))]
    assert_linear(faults)


def shapes_in(samples, count):
    """Each repeat alone, and then at seeded places in a sample, as are runs of its own words."""
    yield from (("", repeat, "x") for repeat in REPEATS)
    for dice in tries(count):
        tokens = re.findall(r"\w+|.", dice.choice(samples), re.S)
        place = dice.randrange(len(tokens))
        start, end = "".join(tokens[:place]), "".join(tokens[place:])
        own = ["".join(tokens[place : place + dice.randint(1, 6)]), end.partition("\n")[0] + "\n"]
        yield start, dice.choice([*own, *dice.sample(REPEATS, 3)]), end


def test_every_command_that_reads_files_has_samples():
    ours = {name: app for name, app in get_commands().items() if app.split(".")[0] in PACKAGES}
    usages = {
        n: load_command_class(app, n).create_parser("", n).format_usage() for n, app in ours.items()
    }
    assert {name for name, usage in usages.items() if " FILE" in usage} == FILES.keys()


@pytest.mark.parametrize("command", FILES)
def test_every_file_reader(command, tmp_path):
    def run(text):
        (path := tmp_path / "file").write_bytes(text.encode())
        given = [*OPTIONS.get(command, []), str(path)]
        call_command(command, *given, stdout=StringIO(), stderr=StringIO())

    def read(text):
        with suppress(CommandError):
            run(text)

    # A sample that was refused as it stands would keep the repeats from the reader's later steps.
    run(FILES[command][0])
    shapes = shapes_in(FILES[command], 60)
    assert_linear((command, too_steep(read, shape, 30_000, 0.05)) for shape in shapes)


@pytest.mark.parametrize(
    ("path", "name", "samples", "more"),
    [
        ("/tools/settle-up", "table", TABLES, {"do": "import"}),
        ("/tools/preflop/charts/sketch", "raises", RANGES, {"spot": "open6-btn"}),
        ("/verify", "proof", PROOFS, {}),
    ],
    ids=["table", "range", "proof"],
)
@pytest.mark.one_database
def test_every_pasted_document(guest, path, name, samples, more):
    def paste(text):
        guest.post(path, urlencode({name: text} | more), "application/x-www-form-urlencoded")

    assert_linear((path, too_steep(paste, shape, 29_000, 0.05)) for shape in shapes_in(samples, 15))
