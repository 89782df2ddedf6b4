"""The command, and the page with no script."""

import csv
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from poker.tools.settle_up.formats import link
from poker.tools.settle_up.formats.sheet import Entry, Sheet
from tests.security.fuzzing import damaged_text, tries

PAGE = "/tools/settle-up"
HEADER = "player,buy_in,cash_out\n"
UNEVEN = HEADER + "Ann,100,150\nBob,100,50\nCy,100,112\n"
ROWS = {"name": ["Ann", "Bob", "Cy"], "buy_in": ["100"] * 3, "cash_out": ["150", "50", "112"]}


@pytest.fixture
def settle(tmp_path):
    def run(text, *options):
        (file := tmp_path / "game.csv").write_text(text)
        call_command(
            "settle_up", *options, str(file), stdout=(out := StringIO()), stderr=StringIO()
        )
        return out.getvalue().splitlines()

    return run


def test_the_command(settle):
    with pytest.raises(CommandError, match=r"12\.00 more than the buy-ins.*--fix"):
        settle(UNEVEN)
    assert settle(UNEVEN, "--fix") == ["from,to,amount", "Bob,Ann,54.00", "Ann,Cy,8.00"]
    assert settle(UNEVEN, "--fix", "--direct")[1:] == ["Bob,Ann,46.00", "Bob,Cy,8.00"]
    with pytest.raises(CommandError, match="No such file"):
        call_command("settle_up", "nowhere.csv")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-A1", "@SUM(A1)", "007", "1/2", "TRUE"])
def test_a_name_stays_text_in_a_spreadsheet(guest, name):
    rows = {"name": [name, 'B "b", b'], "buy_in": ["5", "0"], "cash_out": ["0", "5"]}
    text = guest.post(PAGE, rows | {"do": "download"}).content.decode("utf-8-sig")
    assert list(csv.reader(StringIO(text)))[1] == [f"'{name}", 'B "b", b', "5.00"]


def test_the_page_does_not_calculate_until_the_totals_agree(guest):
    refused = guest.post(PAGE, ROWS | {"do": "download"})
    assert ("12.00 more than the buy-ins" in refused.text, "plan" in refused.context) == (
        True,
        False,
    )
    fixed = guest.post(PAGE, ROWS | {"do": "fix"}).context
    assert [entry.cash_out for entry in fixed["sheet"].entries] == ["146", "46", "108"]
    assert fixed["text"].startswith("Bob pays Ann 54.00\nAnn pays Cy 8.00")
    assert "sessionid" not in guest.cookies


def test_an_upload_is_read_and_a_large_one_refused(guest):
    def upload(content):
        return guest.post(PAGE, {"do": "import", "file": SimpleUploadedFile("a.csv", content)})

    assert upload(UNEVEN.encode("utf-16")).context["tally"].difference == 12_00
    assert "over 1 MB" in str(upload(b"x" * 1_000_001).context["table_error"])


def test_a_link_holds_the_game_and_damage_never_gives_another():
    sheet = Sheet((Entry("Zoë <b>", "20+20", "46", "50"), Entry("李", "6", "0")), direct=True)
    fragment, refused = link.pack(sheet), 0
    assert link.unpack(fragment + ").") == sheet
    cut_short = [fragment[:end] for end in range(len(fragment))]
    for damaged in [*cut_short, *(damaged_text(fragment, dice) for dice in tries(300))]:
        try:
            assert link.unpack(damaged) == sheet
        except link.LinkError:
            refused += 1
    assert refused > len(cut_short)
