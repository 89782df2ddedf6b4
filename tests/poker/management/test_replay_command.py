import json

import pytest
from django.core.management import CommandError, call_command

HAND = """variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [50, 100]
min_bet = 100
starting_stacks = [1000, 1000.50]
actions = ['d dh p1 ????', 'd dh p2 AsQc', 'p2 cbr 300 # a comment', 'p1 f']
"""
ANSWER = {
    "finishingStacks": [90_000, 110_050],
    "rake": [0, 0],
    "options": [[5_000, 20_000, 100_050], [20_000, 50_000, 100_000]],
}


def answers(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(
    "raw",
    [
        HAND.encode(),
        HAND.encode("utf-8-sig"),
        HAND.encode("utf-16"),
        HAND.replace("\n", "\r").encode(),
    ],
    ids=["plain", "bom", "utf-16", "cr"],
)
def test_a_lone_hand_is_named_after_its_file(tmp_path, capsys, raw):
    (path := tmp_path / "steal.phh").write_bytes(raw)
    call_command("replay", "--json", path)
    assert answers(capsys) == [{"hand": "steal"} | ANSWER]


def test_without_json_it_speaks_in_the_files_units(tmp_path, capsys):
    (path := tmp_path / "steal.phh").write_text(HAND)
    call_command("replay", path)
    assert capsys.readouterr().out == "steal: stacks 900.00 / 1,100.50, rake 0.00\n"


def test_an_unknown_stack_stays_unknown_and_gets_a_net(tmp_path, capsys):
    (path := tmp_path / "steal.phh").write_text(HAND.replace("1000.50", "inf"))
    call_command("replay", "--json", path)
    [answer] = answers(capsys)
    assert (answer["finishingStacks"], answer["nets"]) == ([90_000, None], [-10_000, 10_000])
    assert answer["options"] == [[5_000, 20_000, None], [20_000, 50_000, 100_000]]
    call_command("replay", path)
    assert capsys.readouterr().out == "steal: stacks 900.00 / unknown (+100.00), rake 0.00\n"


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("1000.50", "1." + "0" * 100_000, "too many digits"),
        ("1000.50", "0x" + "f" * 100_000, "too many digits"),
        ("1000.50", "[0x" + "f" * 100_000 + "]", "a list is not a number"),
        ("1000.50", repr("x" * 100_000), "not a number"),
        ("cbr 300", "cbr 300." + "0" * 100_000, "too many digits"),
        ("cbr 300", "cbr 1e" + "9" * 100_000, "not an amount"),
        ("cbr 300", "cbr 1e-999999999", "out of range"),
        ("AsQc", "??" * 100_000, "not a run of cards"),
        ("p1 f", "p" * 100_000 + " f", "no player"),
        ("'p1 f'", "''," * 5_000, "at most 5,000 actions"),
        ("min_bet", "a." * 100_000 + "a", "line 4 has too many words joined by dots"),
        ("min_bet", """'a' . "\\"".""" * 100_000 + "a", "too many words joined by dots"),
    ],
    ids=lambda text: text[:16],
)
def test_a_long_repeat_gets_a_short_refusal(tmp_path, old, new, error):
    (path := tmp_path / "long.phh").write_text(HAND.replace(old, new))
    with pytest.raises(CommandError, match=error) as refusal:
        call_command("replay", path)
    assert len(str(refusal.value)) < len(str(path)) + 250


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("'NT'", "'FR'", "'FR' (razz) is not played here: it must be one of NT, PT, FT, NO,"),
        ("'NT'", "['NT']", "variant must be one of NT"),
        ("'NT'", "'PO'", "four cards in Pot-Limit Omaha, and not everyone has been dealt them"),
        ("[0, 0]", "[5]", "antes needs an entry for each player"),
        ("[0, 0]", "[5, 5]\nante_trimming_status = 'no'", "must be true or false"),
        ("[0, 0]", "[0, 5]\nante_trimming_status = true", "antes must be equal"),
        ("1000.50", "1000.505", "not a multiple of 0.01"),
        ("1000.50", "nan", "out of range"),
        ("1000.50", "1e999999999", "out of range"),
        ("1000.50", "-inf", "out of range"),
        ("[50, 100]", "[50, inf]", "out of range"),
        ("1000.50", "-5", "out of range"),
        ("1000.50", "0", "needs chips"),
        ("1000.50", "'x'", "not a number"),
        ("[50, 100]", "[50]", "an entry for each"),
        ("min_bet = 100", "min_bet = 200", "min_bet"),
        ("min_bet = 100", "_runs = 3", "_runs"),
        ("min_bet = 100", "_chip = 0", "_chip"),
        ("starting_stacks", "stacks", "starting_stacks is missing"),
        ("AsQc", "AsQx", "action 2 ('d dh p2 AsQx')"),
        ("AsQc", "AsQcJd", "two cards"),
        ("cbr 300", "cbr NaN", "not an amount"),
        ("cbr 300", "sd", "not an action of"),
        ("p1 f", "p3 f", "no player p3"),
        ("'p1 f'", "7", "list of texts"),
        ("'p1 f'", "'p1 cc'", "stop before the hand is over"),
        ("'p1 f'", "'d db 2c3c4c'", "no community card is due"),
        ("'p1 f'", "'p1 f', 'p2 sm AsQd'", "not the cards"),
        ("'p1 f'", "'p1 cbr 1000', 'p2 cc', 'd db 2c3c4c', 'd db 5d', 'd db 9d'", "unknown cards"),
    ],
)
def test_it_names_the_place_of_an_error_and_goes_on(tmp_path, capsys, old, new, error):
    (path := tmp_path / "two.phhs").write_text(f"[bad]\n{HAND.replace(old, new)}[good]\n{HAND}")
    with pytest.raises(CommandError, match=r"two\.phhs \[bad\]"):
        call_command("replay", "--json", path)
    bad, good = answers(capsys)
    assert error in bad["error"]
    assert good == {"hand": "good"} | ANSWER


@pytest.mark.parametrize(
    ("raw", "error"),
    [(None, "No such file"), (b"", "no hand"), (b"a = [\n1 2]", "line 2"), (b"\0\1", "not text")],
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, raw, error):
    path = tmp_path / "bad.phh"
    if raw is not None:
        path.write_bytes(raw)
    with pytest.raises(CommandError, match=rf"bad\.phh: .*{error}"):
        call_command("replay", path)
