"""Every page that a link leads to is accessible, fits the screen, and logs no error."""

import re

import pytest

from tests.support.accessibility import serious_faults
from tests.support.browser import DESKTOP, PHONE
from tests.support.site import Player

SITE_SETTINGS = {"POKER_NEXT_HAND_SECONDS": 0.2}
LINKS = """[...document.querySelectorAll('a[href^="/"]')].map(a => a.pathname + a.search)"""
DOWNLOAD = re.compile(r"\.(phhs?|txt|js|json|ics)\b")
# What tells one table, hand or chart from another of the same kind.
PARTICULARS = re.compile(r"[0-9a-f-]{36}|\d+|(?<=charts/)\w+-[\w-]+")
FOR_ANYONE = {
    *("/", "/poker", "/poker/*", "/poker/rules", "/fairness", "/verify", "/coins", "/poker/guide"),
    *("/poker/*/tournaments/*", "/poker/*/hands/*", "/responsible-play", "/nowhere"),
    *("/tools/settle-up", "/tools/preflop", "/tools/preflop/charts/*"),
}
FOR_GUESTS = {"/accounts/login", "/accounts/signup"}
FOR_PLAYERS = {
    "/notices",
    "/wallet",
    "/hands",
    *("/review", "/review/progress", "/review/uploads", "/poker/*/review"),
    "/accounts/data",
    "/accounts/password",
    "/poker/*/take-seat",
}


@pytest.fixture(scope="module")
def ann(site):
    """She has played a Sit & Go to its end."""
    tables = Player(site).get("/poker?kind=tournament")[1]["tables"]
    table = next(f"/poker/{each['id']}" for each in tables if each["seatCount"] == 2)
    players = [Player(site, "ann"), Player(site, "bob")]
    for seat, player in enumerate(players):
        player.do(table, "sit", seat=seat)

    def is_due(state):
        return state["turn"] or (state["handNumber"] and state["status"] == "registering")

    while (state := players[0].wait_for(table, is_due))["turn"]:
        player = players[state["toAct"]]
        most = player.state(table)["you"]["legal"]["maxRaiseTo"]
        player.do(
            table, "act", action="raise" if most else "call", amount=most or "", turn=state["turn"]
        )
    return players[0]


@pytest.mark.parametrize(("is_signed_in", "size"), [(False, DESKTOP), (True, PHONE)])
def test_every_page(site, visitors, ann, is_signed_in, size):
    page = visitors.open(site, size=size, reduced_motion="reduce")
    if is_signed_in:
        cookies = [{"name": k, "value": v, "url": site.url} for k, v in ann.cookies.items()]
        page.context.add_cookies(cookies)
    waiting, seen, faults = ["/nowhere"], set(), []
    while waiting:
        path = waiting.pop(0)
        kind = PARTICULARS.sub("*", path.partition("?")[0])
        if kind in seen or DOWNLOAD.search(path):
            continue
        seen.add(kind)
        assert page.goto(path).status == (404 if path == "/nowhere" else 200), path
        # A review that is being worked out gives way to its result.
        page.wait_for_selector("body:not(:has(#working))")
        page.wait_for_load_state()
        faults += [(path, *fault) for fault in serious_faults(page)]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((path, "is too wide"))
        waiting += page.evaluate(LINKS)
    assert faults == []
    assert seen >= FOR_ANYONE | (FOR_PLAYERS if is_signed_in else FOR_GUESTS)
