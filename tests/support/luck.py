"""Seeded stand-ins for the site's randomness. The product has no way to ask for them.

They cover what decides a game: decks, ids (which most shuffles mix in), buttons, seat draws, bots
and the drill's hands. Links, sessions and guests' names stay truly random.
"""

import secrets
import threading
import uuid
from contextlib import ExitStack
from functools import partial
from random import Random
from unittest.mock import patch

from fairness.schemes import SCHEMES
from poker.models import Table, Tournament
from poker.tables import catalogue, change
from poker.tools.preflop.views import drill
from poker.tournaments import change as tournaments


class Streams:
    def __init__(self, seed):
        self.cards, self.dice, self.draws = (Random(f"{seed}/{n}") for n in range(3))


class ThreadsStreams(Streams, threading.local):
    pass


def seeded(seed, streams=None):
    """Takes effect at once, and lasts until the stack that it returns is closed."""
    streams, ids, stack = streams or Streams(seed), Random(f"{seed}/ids"), ExitStack()

    def replace(owner, **stand_ins):
        stack.enter_context(patch.multiple(owner, **stand_ins))

    def new_secret(make, source):
        # A test that brings its own source keeps it.
        return make(streams.cards.randbytes if source is secrets.token_bytes else source)

    for scheme in SCHEMES.values():
        replace(scheme, new_secret=partial(new_secret, scheme.new_secret))
    for model in (Table, Tournament):
        replace(model._meta.pk, get_default=lambda: uuid.UUID(bytes=ids.randbytes(16), version=4))
    replace(change.dice, random=lambda: streams.dice.random())
    replace(change.dice, choice=lambda choices: streams.dice.choice(choices))
    replace(tournaments, dice=(draws := Random()))
    replace(draws, random=lambda: streams.draws.random())
    replace(drill, randbelow=Random(f"{seed}/drill").randrange)
    return stack


def seed_a_running_site(seed):
    """Its threads and sweeps come in no set order, so each change's luck follows from its table."""
    streams = ThreadsStreams(seed)
    stack = seeded(seed, streams)
    begin_change, begin_tournament = change.Change.__init__, tournaments.TournamentChange.__init__
    empty_table = catalogue.empty_table

    def at_table(self, table, *state):
        begin_change(self, table, *state)
        state = self.state
        streams.cards.seed(f"{seed}/{state.next_commitment}")
        streams.dice.seed(
            f"{seed}/{state.next_commitment}/{state.deal and state.deal.turn}/{len(state.seats)}"
        )

    def in_tournament(self, row):
        streams.draws.seed(f"{seed}/{row.pk}/{row.entries}/{row.players_left}")
        begin_tournament(self, row)

    def with_first_deck(spec, _):
        first = SCHEMES[spec.scheme].new_secret(Random(f"{seed}/{spec.id}").randbytes)
        return empty_table(spec, first)

    stack.enter_context(patch.object(change.Change, "__init__", at_table))
    stack.enter_context(patch.object(tournaments.TournamentChange, "__init__", in_tournament))
    stack.enter_context(patch.object(catalogue, "empty_table", with_first_deck))
