"""The tests' luck can be repeated, and a real site's cannot."""

import random

import pytest
from django.db import transaction

from fairness.schemes import SCHEMES
from poker.tables.catalogue import cash, open_table
from poker.tables.change import dice
from tests.support import luck


@transaction.atomic
def drawn_for_a_new_table(scheme):
    table = open_table(name="Once", **cash(1, 2, scheme=scheme))
    drawn = table.pk, table.load().next_commitment, dice.random()
    transaction.set_rollback(True)
    return drawn


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_seed_decides_ids_decks_and_dice(db, scheme):
    def under(seed):
        with luck.seeded(seed):
            return drawn_for_a_new_table(scheme)

    first = under("one")
    assert under("one") == first
    assert set(under("other")).isdisjoint(first)


@pytest.mark.real_randomness
@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_products_own_luck_does_not_follow_from_pythons_seed(db, scheme):
    def after_seeding():
        random.seed(1)
        return drawn_for_a_new_table(scheme)

    assert set(after_seeding()).isdisjoint(after_seeding())
