import random
from collections import Counter

from tests.support.tables import assert_books_balance


def test_nights_are_netted_across_seasons(friends):
    friends.record(ann=30, bob=-30)
    friends.do("new-season")
    friends.record("2025-01-15", bob=30, cyd=-30)
    assert friends.owed() == {("cyd", "ann"): 30}
    friends.do("settled")
    assert friends.read("owed") == {"transfers": [], "nights": 0}


def test_a_page_settles_only_the_nights_that_it_showed(friends, clock):
    friends.record(ann=30, bob=-30)
    page = friends.page("", "/settled")
    clock.outage(1)
    friends.record(ann=-5, cyd=5)
    page.press(), page.press()
    assert friends.owed() == {("ann", "cyd"): 5}


def test_a_page_does_not_settle_a_night_that_has_been_corrected_since(friends):
    night = friends.record(ann=30, bob=-30)
    page = friends.page("owed", "/settled")
    friends.correct(night, ann=40, bob=-40)
    page.press()
    assert "changed since you saw them" in friends.page("owed").text
    assert friends.owed() == {("bob", "ann"): 40}


def test_correcting_a_settled_night_makes_the_difference_owed(friends):
    night = friends.record(ann=30, cyd=-30)
    friends.do("settled")
    friends.correct(night, ann=30, bob=-30)
    assert friends.owed() == {("bob", "cyd"): 30}
    friends.page("owed", "/settled").press()
    assert friends.owed() == {}
    friends.do(f"{night}/delete")
    assert friends.owed() == {("ann", "bob"): 30}


def test_undo_pressed_twice_goes_back_once(friends):
    friends.record(ann=30, bob=-30)
    friends.do("settled")
    friends.record(ann=5, bob=-5)
    friends.do("settled")
    page = friends.page("owed", "/unsettle")
    page.press(), page.press()
    assert friends.owed() == {("bob", "ann"): 5}


def test_what_was_paid_and_what_is_owed_always_make_up_the_nets(friends):
    def some_nets():
        one, two, three = random.sample(["ann", "bob", "cyd", "dee", "eve"], 3)
        return {one: (a := random.randint(1, 40)), two: (b := random.randint(1, 40)), three: -a - b}

    def due():
        nets = Counter()
        for (payer, payee), amount in friends.owed().items():
            nets.update({payer: -amount, payee: amount})
        return nets

    nights, paid = {}, []
    deeds = ["record", "correct", "delete", "settled", "unsettle"]
    for deed in random.choices(deeds, [3, 3, 1, 2, 1], k=40):
        night = random.choice(list(nights) or [None])
        if deed == "record" or not night:
            nets = some_nets()
            nights[friends.record(**nets)] = nets
        elif deed == "correct":
            nights[night] = some_nets()
            friends.correct(night, **nights[night])
        elif deed == "delete":
            del nights[night]
            friends.do(f"{night}/delete")
        elif deed == "settled" and friends.owed():
            paid.append(due())
            friends.do(deed)
        elif deed == "unsettle":
            del paid[-1:]
            friends.do(deed)
        left = due()
        for each in paid:
            left.update(each)
        for each in nights.values():
            left.subtract(each)
        assert not any(left.values())
    assert_books_balance()
