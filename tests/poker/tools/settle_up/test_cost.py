"""Ten times the text costs about ten times as much, whatever it repeats."""

from contextlib import suppress

import pytest

from poker.tools.settle_up.formats import exports
from poker.tools.settle_up.formats.tables import Table
from poker.tools.settle_up.formats.typed import FormatError, read_amount
from poker.tools.settle_up.forms import table_text
from tests.security.growth import REPEATS, too_steep

LEDGER = "player_nickname,player_id,buy_in,buy_out,stack\n"
ROWS = ["Ann,1,1\n", "Total,1,1\n", "Ann,a,1,1,1\n", "|*a*|1|1|\n", ",,1\n"]


def faults(reader, start, end, repeats, length):
    found = (too_steep(reader, (start, each, end), length, floor=0.04) for each in repeats)
    return list(filter(None, found))


def upload(text):
    with suppress(FormatError):
        Table(table_text(text.encode()), (), {"unit": "whole", "sums": "player"}).players()


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("", "x"),
        ("Player,In,Out\nA", ",1,1"),
        ("Player,In,Out\nAnn,1,", "x"),
        ("|Player|In|Out|\n|A", "|1|1|"),
        ("Player In Out\nA", " 1 1"),
        (LEDGER, ""),
    ],
    ids=["no header", "name", "amount", "markdown", "aligned", "ledger"],
)
def test_a_table(start, end):
    assert faults(upload, start, end, REPEATS + ROWS, 40_000) == []


def test_a_link():
    def open_link(text):
        with suppress(FormatError):
            exports.read_link(text)

    for start in ("", exports.PREFIX):
        assert faults(open_link, start, "x", REPEATS, 100_000) == []


def test_a_typed_amount():
    def type_in(text):
        with suppress(FormatError):
            read_amount(text)

    assert faults(type_in, "1", "x", REPEATS, 100_000) == []
