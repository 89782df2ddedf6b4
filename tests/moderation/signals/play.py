"""Hands written in a line, and played through the engine."""

from dataclasses import replace
from datetime import UTC, datetime

from moderation.signals.matchups import matchups_in
from moderation.signals.phh_hands import PhhHands
from moderation.signals.watch import Watch

NOW = datetime(2030, 1, 9, tzinfo=UTC)
ANN, BOB, CAT, DAN, EVE = range(5)
NAMES = ("ann", "bob", "cat", "dan", "eve")
BOARD = "Kd 9c 4h Js 2d"


def fields(moves, cards="AhQh 7c3s", board=BOARD, stacks=None, players=None, **more):
    """Amounts are in big blinds of 1.00. Heads-up, p1 is the big blind. A slash deals a street."""
    held, community = cards.split(), board.split()
    streets = iter(["".join(community[:3]), *community[3:]])
    actions = [f"d dh p{k + 1} {each}" for k, each in enumerate(held)]
    for move in moves.replace("/", ",/,").split(","):
        if move.strip():
            actions.append(f"d db {next(streets)}" if move == "/" else move.strip())
    return {
        "variant": "NT",
        "blinds_or_straddles": [1, 1, *[0] * len(held)][: len(held)],
        "starting_stacks": stacks or [100] * len(held),
        "actions": actions,
        "players": players or list(NAMES[: len(held)]),
    } | more


def hand(moves, cards="AhQh 7c3s", *, accounts=None, at=NOW, key="1", rake=0, **particulars):
    found = PhhHands()
    found.add(fields(moves, cards, **particulars) | {"_rake_bp": rake}, key)
    [played] = found.hands
    seats = zip(played.seats, accounts or range(len(played.seats)), strict=True)
    return replace(played, at=at, seats=tuple(replace(s, account=k) for s, k in seats))


# In each of these the second player loses to the first.
COMMIT_AND_FOLD = "p2 cbr 90, p1 cbr 100, p2 f"
RAISE_AND_FOLD = "p2 cbr 20, p1 cbr 60, p2 f"
CALL_OFF = "p2 cbr 15, p1 cc / p1 cbr 85, p2 cc //"
SMALL_POT = "p2 cbr 3, p1 cc / p1 cbr 4, p2 f"
SHOWDOWN = "p2 cbr 3, p1 cc / p1 cbr 7, p2 cc / p1 cc, p2 cc / p1 cc, p2 cc"
COOLER = "p2 cbr 3, p1 cbr 10, p2 cbr 30, p1 cbr 100, p2 cc ///", "AhAs QcQs"
# To be given the stack, and what is left of it after the blind.
CHECKED_DOWN = "p2 cc, p1 cc / p1 cc, p2 cc / p1 cc, p2 cc / p1 cbr {1}, p2 cc"
# Eight accounts pair off, and so do the winners: each giver, taker and stack.
KNOCKOUT = [*((k + 1, k, 100) for k in (0, 2, 4, 6)), (2, 0, 200), (6, 4, 200), (4, 0, 400)]


def loses(giver, taker, moves, cards="AhQh 7c3s", times=1, **particulars):
    return [hand(moves, cards, accounts=(taker, giver), **particulars)] * times


def level(first, second, times):
    return [*loses(first, second, SHOWDOWN), *loses(second, first, SHOWDOWN)] * times


def watching(*runs, joined_at=None, housemates=()):
    """Accounts are a year old, but for those in `joined_at`."""
    watch = Watch()
    for account, name in enumerate(NAMES):
        joined = (joined_at or {}).get(account, NOW.replace(year=NOW.year - 1))
        watch.introduce(account, name, joined, 1 if account in housemates else None)
    for run in runs:
        for played in run:
            watch.see(matchups_in(played))
    return watch
