"""A player's review of a whole hand, and what several add up to."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from poker.rules.engine import Hand, HoleCards, Result
from poker.rules.engine.cards import DECK, FULL_BOARD
from poker.rules.engine.chances import pot_chances
from poker.rules.history.phh_replay import Replay
from poker.rules.history.record import HandRecord, steps
from poker.rules.preflop.charts import Chart
from poker.rules.ranges.positions import position_of
from poker.rules.ranges.turn import turns_so_far
from poker.rules.review.decisions import judge
from poker.rules.review.verdicts import Decision, Verdict

# No Sit & Go pays more places.
_MOST_PAID = 3
# A larger tournament's hand does not say how many were left, so only these levels are safe.
_EARLY_LEVELS = 3


class HandReview(Struct, frozen=True):
    """Amounts are in the table's units."""

    decisions: tuple[Decision, ...]
    net: int
    expected_net: int
    big_blind: int
    position: str
    hole_cards: HoleCards | None


def review_record(record: HandRecord, player: int, charts: Iterable[Chart] = ()) -> HandReview:
    """`player` is an index in `record.players`. Of `charts`, only a player's own are used."""
    *_, hand = steps(record)
    cards = [each.hole_cards for each in record.players]
    found = _review(hand, cards, record.result, player, charts, near_prizes(record), record.unasked)
    return replace(found, net=0, expected_net=0) if record.void else found


def review_replay(
    replay: Replay, player: int, charts: Iterable[Chart] = (), near_prizes: bool = False
) -> HandReview:
    return _review(replay.hand, replay.hole_cards, replay.result, player, charts, near_prizes)


def near_prizes(record: HandRecord) -> bool:
    if record.tournament is None:
        return False
    return may_be_near_prizes(len(record.players), record.level or 1, not record.tournament_id)


def may_be_near_prizes(players: int, level: int, is_sit_and_go: bool = False) -> bool:
    """Whether chips may be worth less to win than to lose. Between the last two they are not."""
    is_short_handed = players <= _MOST_PAID + 1
    if is_sit_and_go:
        return is_short_handed and players > 2
    return is_short_handed or level > _EARLY_LEVELS


def moments(played: HandRecord | Replay) -> dict[int, Hand]:
    """The hand as it stood before each decision, by the decision's `index`."""
    hand = played.hand if isinstance(played, Replay) else list(steps(played))[-1]
    return {len(turn.hand.actions): turn.hand for turn, _ in turns_so_far(hand)}


def accuracy(decisions: Iterable[Decision]) -> float | None:
    """The share of graded decisions that are good, if any were graded."""
    graded = [each.verdict for each in decisions if each.verdict is not Verdict.UNGRADED]
    return graded.count(Verdict.GOOD) / len(graded) if graded else None


def _review(
    hand: Hand,
    cards: Sequence[HoleCards | None],
    result: Result,
    player: int,
    charts: Iterable[Chart],
    near_prizes: bool,
    unasked: Sequence[int] = (),
) -> HandReview:
    own, decisions = [chart for chart in charts if chart.is_own], []
    for turn, action in turns_so_far(hand):
        if action.player == player:
            excuses = {"near_prizes": near_prizes, "is_unasked": len(turn.hand.actions) in unasked}
            move, amount = action.move, action.amount
            decisions.append(judge(turn.hand, cards[player], move, amount, own, **excuses))
    net = result.stacks[player] - hand.players[player].stack - hand.players[player].put_in
    expected = _expected_net(hand, cards, result, player)
    return HandReview(
        tuple(decisions),
        net,
        net if expected is None else expected,
        hand.stakes.big_blind,
        position_of(hand, player),
        cards[player],
    )


def _expected_net(
    hand: Hand, cards: Sequence[HoleCards | None], result: Result, player: int
) -> int | None:
    """None unless the player was in an all-in with cards to come, and all its cards are known."""
    out = hand.runout_from
    if out is None or out == FULL_BOARD or player not in hand.live:
        return None
    boards = tuple(board[:out] for board in hand.boards[: hand.stakes.boards])
    is_known = all(card in DECK for board in boards for card in board)
    if not (is_known and all(cards[k] for k in hand.live)):
        return None
    pots = pot_chances(replace(hand, boards=boards), cards, boards=boards, exact=True)
    share = sum(pot.amount * pot.shares.get(player, 0) for pot in pots)
    # The rake comes off this line as off the other, or it would pass for bad luck.
    return round(share * (1 - sum(result.rake) / hand.pot)) - hand.players[player].put_in
