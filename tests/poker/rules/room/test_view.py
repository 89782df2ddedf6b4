"""Nothing secret is in a view, whatever is done with it afterwards."""

import pytest

from fairness.schemes import SCHEMES
from tests.support.room import Room


def cards_in(view):
    text = repr((view.seats, view.hand, view.you, view.dealt_in, view.result))
    return {rank + suit for rank in "23456789TJQKA" for suit in "CDHS" if f"'{rank}{suit}'" in text}


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_live_hand_shows_its_commitment_and_only_the_viewers_own_cards(scheme):
    room = Room("ann", "bob", "cy", scheme=scheme)
    promised = room.view().next_commitment
    room.next_hand()
    deal = room.table.deal
    assert room.view().commitment == promised != room.view().next_commitment
    assert cards_in(room.view()) == cards_in(room.view("dee")) == set()
    for player in deal.players:
        view = room.view(player.person.name)
        assert cards_in(view) == set(player.hole_cards)
        assert deal.secret.seed not in repr(view)
        assert room.table.next_secret.seed not in repr(view)


def test_a_state_that_is_logged_gives_nothing_away():
    room = Room("ann", "bob")
    room.next_hand()
    deal, text = room.table.deal, repr(room.table)
    secrets = [deal.secret.seed, room.table.next_secret.seed]
    secrets += [repr(card) for card in (*deal.community, *deal.players[0].hole_cards)]
    assert not [secret for secret in secrets if secret in text]


def test_an_uncontested_pot_shows_no_cards_and_reveals_the_seed():
    room = Room("ann", "bob")
    room.next_hand()
    seed = room.table.deal.secret.seed
    room.play("fold")
    view = room.view()
    assert cards_in(view) == set()
    assert (view.last_result.proof["serverSeed"], view.commitment) == (seed, None)
    room.next_hand()
    assert room.view().last_result.proof["serverSeed"] == seed


def test_a_showdown_shows_those_who_reached_it():
    room = Room("ann", "bob", "cy")
    room.next_hand()
    room.play("fold call")
    room.fold_around()
    assert [bool(seat.hole_cards) for seat in room.view().seats[:3]] == [False, True, True]
