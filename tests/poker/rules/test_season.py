import random

import pytest

from poker.rules.season import MOST_STEPS, RankBy, Scoring, places, running_nets, standings

ANN, BOB, CYD, DEE = 1, 2, 3, 4


def night(**nets):
    nets = {{"ann": ANN, "bob": BOB, "cyd": CYD, "dee": DEE}[n]: net for n, net in nets.items()}
    return [(player, nets[player], place) for player, place in places(nets).items()]


NIGHTS = [
    night(ann=90, bob=-40, cyd=-50),
    night(ann=-70, bob=30, cyd=30, dee=10),
    night(ann=-10, bob=10),
]


def test_equal_nets_share_the_better_place():
    assert places({ANN: -70, BOB: 30, CYD: 30, DEE: 10}) == {BOB: 1, CYD: 1, DEE: 3, ANN: 4}


def test_by_net():
    # Rank, player, score, net, nights, best night and points.
    assert standings(NIGHTS, Scoring()) == [
        (1, ANN, 10, 10, 3, 90, 7),
        (1, DEE, 10, 10, 1, 10, 2),
        (3, BOB, 0, 0, 3, 30, 2 + 10 + 4),
        (4, CYD, -20, -20, 2, 30, 10),
    ]


@pytest.mark.parametrize(
    ("scoring", "scores"),
    [
        (Scoring(RankBy.POINTS), [(BOB, 16), (CYD, 10), (ANN, 7), (DEE, 2)]),
        (Scoring(RankBy.POINTS, (5, 3)), [(BOB, 13), (ANN, 8), (CYD, 5), (DEE, 0)]),
        (Scoring(RankBy.POINTS, (5, 3), 2), [(BOB, 19), (ANN, 14), (CYD, 9), (DEE, 2)]),
        (Scoring(RankBy.POINTS, (5, 3), 2, best=2), [(BOB, 14), (ANN, 12), (CYD, 9), (DEE, 2)]),
        (Scoring(best=1), [(ANN, 90), (BOB, 30), (CYD, 30), (DEE, 10)]),
    ],
)
def test_ways_to_score(scoring, scores):
    rows = standings(NIGHTS, scoring)
    assert [(row.player, row.score) for row in rows] == scores
    assert sum(row.net for row in rows) == 0


def test_running_nets_stay_level_through_a_missed_night():
    assert running_nets(NIGHTS, [ANN, BOB, CYD, DEE])[DEE] == {0: 0, 1: 0, 2: 10, 3: 10}


@pytest.mark.parametrize("count", [0, 1, MOST_STEPS, MOST_STEPS + 1, 997])
def test_a_long_line_has_few_steps_and_ends_at_the_net(count):
    nights = [night(ann=(won := random.randint(-99, 99)), bob=-won) for _ in range(count)]
    line = running_nets(nights, [ANN, BOB])[ANN]
    assert len(line) <= MOST_STEPS + 1
    assert max(line) == count
    assert all(net == sum(each[0][1] for each in nights[:played]) for played, net in line.items())
