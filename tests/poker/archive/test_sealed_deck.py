"""Everything that the running site gives a guest and an opponent, searched for a folded card."""

import json
import re
from contextlib import ExitStack
from html import unescape
from urllib.parse import unquote_plus, urlencode

from poker.rules.engine.cards import DECK, card_name
from tests.support.patches import feeds_of_a_table_page
from tests.support.site import Player

FOLDER, OPPONENT = "fay", "olly"
NAMES = (FOLDER, OPPONENT, "cal")
# In one transaction, so that no hand can be dealt before all three sit.
SEAT_THEM = """
from django.db import transaction
from poker.felt.commands import perform
table = Table.objects.get(name="Sealed Deck")
with transaction.atomic():
    for name in {names}:
        perform(table.pk, User.objects.get(username=name), "sit", {{}})
"""


class Snoop:
    """Keeps all that one visitor can fetch, by where it came from."""

    def __init__(self, player, table, sockets):
        self.player, self.table, self.kept = player, table, {}
        self.feeds = feeds_of_a_table_page(table, "account" if player.name else "stranger")
        self.socket = sockets.enter_context(player.socket(None, *self.feeds, max_queue=None))

    def keep(self, source, text):
        self.kept[source] = self.kept.get(source, "") + unquote_plus(unescape(text))

    def fetch(self, path, source=None):
        with self.player.opener.open(self.player.site.url + path) as response:
            self.keep(source or path, page := response.read().decode())
        answer = self.player.get(path)[1]
        text = answer if isinstance(answer, str) else json.dumps(answer)
        self.keep(f"{source or path} as JSON", text)
        return page

    def look_at_the_table(self):
        poll = f"/updates?{urlencode({'follow': self.feeds}, doseq=True)}"
        for path in (self.table, f"{self.table}/state", f"{self.table}/felt", poll, "/poker"):
            self.fetch(path)
        version, frame = self.player.state(self.table)["version"], {}
        while frame.get("version", 0) < version:
            self.keep("socket", text := self.socket.recv(timeout=30))
            frame = json.loads(text)

    def look_at_the_history(self):
        hand = f"{self.table}/hands/1"
        link = re.search(r'href="(/verify\?[^"]*)"', self.fetch(hand))[1]
        self.fetch(unescape(link), "/verify")
        own = ("/hands", "/hands.phhs", "/hands.txt") if self.player.name else ()
        for path in (f"{hand}.phh", f"{hand}.txt", *own):
            self.fetch(path)

    def sources_of(self, openings):
        cards, salts = {o["card"] for o in openings}, [o["salt"] for o in openings]
        return {
            source
            for source, text in self.kept.items()
            if cards & cards_in(text) or any(salt in text for salt in salts)
        }

    @property
    def cards(self):
        return set().union(*map(cards_in, self.kept.values()))


def cards_in(text):
    """As JSON and pages quote them, as /verify's address has them, as exports do, and in words."""
    runs = re.findall(r"(?:\[|p\d |sm |db )((?:[2-9TJQKA][cdhs] ?)+)[]\"]", text)
    found = re.findall(r'(?:"|\d )([2-9TJQKA][CDHS])(?:\\?"| [0-9a-f]{64})', text)
    found += re.findall(r"\w\w", "".join(runs).upper())
    return {*found, *(card for card in DECK if str(card_name(card)) in text)}


def own_openings(player, table):
    hand = player.get(f"{table}/hands/1")[1]
    cards = next(each["holeCards"] for each in hand["players"] if each["name"] == player.name)
    return [opening for opening in hand["proof"]["openings"] if opening["card"] in cards]


def test_nobody_else_can_fetch_a_folded_card_or_its_salt(new_site):
    # The first hand stays on the felt, so no later one can deal the same card in the open.
    site = new_site(
        POKER_NEXT_HAND_SECONDS=3600, POKER_ACTION_SECONDS=3600, POKER_AWAY_SECONDS=3600
    )
    site.start()
    table = site.table("Sealed Deck")
    players = [Player(site, name) for name in NAMES]
    seating = site.manage("shell", "--command", SEAT_THEM.format(names=NAMES))
    assert seating.returncode == 0, seating.stderr
    with ExitStack() as sockets:
        snoops = [Snoop(player, table, sockets) for player in (*players[:2], Player(site))]
        state = players[0].wait_for(table, lambda state: state["turn"])
        while state["turn"]:
            for snoop in snoops:
                snoop.look_at_the_table()
            player = players[state["toAct"]]
            state = player.do(table, "act", turn=state["turn"], **move(player, table))
            for snoop in snoops:
                if snoop.player is player:
                    snoop.keep("answers to commands", json.dumps(state))
        for snoop in snoops:
            snoop.look_at_the_table()
            snoop.look_at_the_history()

    holder, opponent, guest = snoops
    folded = own_openings(holder.player, table)
    assert len(folded) == 2
    assert (opponent.sources_of(folded), guest.sources_of(folded)) == (set(), set())
    public = {o["card"] for o in guest.player.get(f"{table}/hands/1")[1]["proof"]["openings"]}
    assert (len(public), guest.cards, opponent.cards) == (9, public, public)
    # The search does find cards wherever they may be: her own, and those shown down.
    lobby = {"/poker", "/poker as JSON"}
    assert holder.sources_of(folded) == set(holder.kept) - lobby
    assert guest.sources_of(own_openings(opponent.player, table)) == set(guest.kept) - lobby
    site.assert_clean()


def move(player, table):
    """One player folds to a bet on the flop, and the others go to a showdown."""
    state = player.state(table)
    on_the_flop = len(state["boards"][0]) == 3
    if state["you"]["legal"]["call"]:
        return {"action": "fold" if on_the_flop and player.name == FOLDER else "call"}
    if on_the_flop and player.name == OPPONENT:
        return {"action": "raise", "amount": 100}
    return {"action": "check"}
