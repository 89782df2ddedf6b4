import re

from poker.rules import engine


def test_the_picture_of_omaha_lights_two_hole_cards_and_three_of_the_board(guest):
    picture = guest.get("/poker/rules").text.partition("<figure")[2].partition("</figure>")[0]
    assert re.findall(r'lit" data-card="(..)', picture) == ["KS", "KC", "KH", "JH", "8H"]
    assert picture.count('dim" data-card') == 4
    assert "<strong>Three kings</strong>" in picture


def test_the_example_of_the_pot_limit_is_the_engines(guest):
    hand = engine.start([10_000] * 6, engine.Stakes(50, 100, variant_name=engine.OMAHA.name))
    text = " ".join(guest.get("/poker/rules").text.split())
    assert f"the first raise can go to {engine.legal(hand).max_raise_to}." in text
