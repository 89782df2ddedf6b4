from dataclasses import replace

from moderation.signals.hands import SettledHand
from moderation.signals.matchups import Entrant, matchups_in, matchups_in_sit_and_go
from tests.moderation.signals.play import ANN, BOB, CAT, COMMIT_AND_FOLD, DAN, NOW, hand
from tests.support.room import Room, person

ALL_IN = "p3 cbr 100, p1 cc, p2 cc ///"


def given(matchups):
    return {(each.giver, each.taker): each.given for each in matchups if each.given}


def test_a_loss_is_shared_by_what_each_winner_won():
    # ann nets 40 from the main pot; bob takes the side pot, and nets 60.
    matchups = matchups_in(hand(ALL_IN, "AhAs QcQs 7c3s", stacks=[20, 100, 100]))
    assert given(matchups) == {(CAT, ANN): 4_000, (CAT, BOB): 6_000}
    assert {(m.taker, m.giver): m.returned for m in matchups if m.returned} == given(matchups)
    assert len(matchups) == 6


def test_a_split_pot_that_only_pays_rake_passes_nothing():
    played = hand("p2 cbr 100, p1 cc ///", "AhQh AsQs", rake=500)
    assert [seat.net for seat in played.seats] == [-500, -500]
    assert given(matchups_in(played)) == {}


def test_what_a_bot_wins_is_not_put_down_to_anyone_else():
    played = hand(
        ALL_IN, "AhAs QcQs 7c3s", stacks=[20, 100, 100], players=["owl-bot", "bob", "cat"]
    )
    matchups = matchups_in(played)
    assert given(matchups) == {(CAT, BOB): 6_000}
    assert {each.giver for each in matchups} == {BOB, CAT}


def test_a_void_hand_counts_for_nothing():
    assert matchups_in(replace(hand(COMMIT_AND_FOLD), void=True)) == []


def test_tournament_chips_are_not_coins_but_the_decisions_count():
    matchups = matchups_in(replace(hand(COMMIT_AND_FOLD), is_cash=False))
    assert given(matchups) == {}
    assert [(each.giver, each.taker) for each in matchups if each.matters] == [(BOB, ANN)]


def test_entries_go_to_the_paid_places():
    entrants = [Entrant(ANN, 2_500), Entrant(BOB, 1_500), Entrant(CAT, 0), Entrant(DAN, 0, True)]
    matchups = matchups_in_sit_and_go("9", NOW, 1_000, entrants)
    assert given(matchups) == {(CAT, ANN): 750, (CAT, BOB): 250}
    assert sum(each.given_blinds for each in matchups) == 100


def test_the_rooms_record_tells_a_fold_from_a_timeout():
    def sentences(finish):
        room = Room("ann", "bob")
        room.next_hand()
        giver = person(room.to_act).id
        room.play("19,000 all-in")
        finish(room)
        matchups = matchups_in(SettledHand.from_record(room.table.last_hand, "7"))
        [loss] = [each for each in matchups if each.given]
        assert (loss.giver, loss.given, loss.given_blinds, loss.key) == (giver, 1_900_000, 190, "7")
        return loss.givers_tell and loss.givers_tell.sentence

    assert sentences(lambda room: room.play("fold")).startswith("Put in 190.0 of 200.0 big blinds")
    assert "folded" not in (sentences(Room.run_out) or "")
