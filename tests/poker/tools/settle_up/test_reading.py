import json
from collections import Counter

import pytest

from poker.tools.settle_up.formats.cells import MAX_BYTES, decode
from poker.tools.settle_up.formats.problems import QuestionError, TableError
from poker.tools.settle_up.formats.tables import Answers, read_table
from tests.security.fuzzing import damaged_text, tries

CLEAN = "player,buy_in,cash_out\nZoë,1200.50,0\nBob,20+20+10,1250.50\n"
GAME = {"Zoë": (1200_50, 0), "Bob": (50_00, 1250_50)}
LEDGER = """net,stack,player_id,player_nickname,buy_out,buy_in
-900,3100,z1,"Zoë, again",,4000
5900,7400,k1,Kai,500,2000
-5000,,z1,Zoë,,5000
"""


def read(source, **answers):
    text = decode(source if isinstance(source, bytes) else source.encode())
    return {
        p.name: (sum(p.buy_ins), p.cash_out) for p in read_table(text, Answers(**answers)).players
    }


@pytest.mark.parametrize(
    "source",
    [
        CLEAN,
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n,,\n")),
        CLEAN.replace(",", "\t"),
        "Name;Buy-In (€);Cash-Out (€)\nZoë;1.200,50 €;0\nBob;50,00 €;1.250,50 €",
        'PLAYER,BUY IN,CASH OUT\nZoë,"$1,200.50",$ -\nBob,$50,"$1,250.50"',
        "Cash-out,Notes,Player,Buy-in\n0,left early,Zoë,1200.5\n1250.5,,Bob,50",
        f"Friday night, at Bob's\n\n{CLEAN}Total,1250.50,1250.50\n",
        "| Player | In | Out |\n|:--|--:|--:|\n| **Zoë** | 1 200.50 | 0 |\n| Bob | 50 | 1250.50 |",
        "Player,Buy-in,Rebuys,Cash-out\nZoë,1200.50,,0\nBob,25,1,1250.50",
        "Player,Buy-in,Rebuys,Cash-out\nZoë,1200.50,,0\nBob,20,30,1250.50",
    ],
)
def test_a_table_as_people_have_it_reads_as_the_clean_one(source):
    assert read(source) == GAME


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Cy,20,", "Row 4: Under “cash_out”, the amount is missing"),
        ("Cy,20", "Row 4: Under “cash_out”, the amount is missing"),
        (",20,5", "Row 4: The player's name is missing"),
        ("Cy,-5,0", "Row 4: Under “buy_in”, “-5” is negative"),
        ("Cy,NaN,0", "Row 4: Under “buy_in”, “NaN” is not an amount"),
        ("Cy,0.1234,0", "Row 4: .* more than two decimals"),
        (f"Cy,{'9' * 20},0", "Row 4: .* too large"),
        ("Cy,1,000,5", "Row 4: It has 4 cells, and the header has 3"),
        ("BOB,1,1", "Row 4: “BOB” is also in row 3"),
        ('"Cy,1,1', "Row 4: A quotation mark is opened and never closed"),
        ("Cy,$1,€1", "Row 4: .* is not in \\$"),
        ("Cy,1.000,0", "Row 4: “1.000” is ambiguous"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, message):
    with pytest.raises(TableError, match=message):
        read(CLEAN + row)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"", "empty"),
        (b"PK\x03\x04", "workbook"),
        (b"x" * (MAX_BYTES + 1), "over 1 MB"),
        ("player,buy_in\nAnn,5", "no “Cash-out” column"),
        ("player,buy_in,cash_out", "no players"),
        (CLEAN + "".join(f"p{n},1,1\n" for n in range(199)), "201 players"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_game(source, message):
    with pytest.raises(TableError, match=message):
        read(source)


def test_with_no_header_it_asks_which_column_is_which():
    with pytest.raises(QuestionError, match="What are its columns"):
        read("Ann,5,0\nBob,5,10")
    assert read("Ann,5,0\nBob,5,10", order="out-in")["Bob"] == (10_00, 5_00)


def test_a_poker_now_ledger_is_grouped_by_player_id_in_the_unit_chosen():
    with pytest.raises(QuestionError, match="cents"):
        read(LEDGER)
    assert read(LEDGER, unit="cents") == {"Zoë, again": (90_00, 31_00), "Kai": (20_00, 79_00)}
    assert read(LEDGER, unit="whole")["Kai"] == (2000_00, 7900_00)


def test_a_damaged_table_is_read_or_refused_in_words():
    outcomes = Counter()
    for dice in tries(1200):
        text = damaged_text(dice.choice([CLEAN, LEDGER, CLEAN.replace(",", " | ")]), dice)
        try:
            players = read(text.encode(errors="surrogatepass"), unit="whole")
        except TableError as error:
            outcomes["refused"] += 1
            players = {str(error): (0,)}
        else:
            outcomes["read"] += 1
        json.dumps(players, ensure_ascii=False).encode()
        assert all(0 <= each < 2**63 for amounts in players.values() for each in amounts)
    assert min(outcomes["read"], outcomes["refused"]) > 100
