"""Random commands, legal or not, at random tables. The rules count the chips after each."""

from collections import Counter
from contextlib import suppress
from datetime import timedelta

import pytest

from fairness.schemes import SCHEMES
from ganbate.base.refusals import RefusalError
from poker import storage
from poker.rules.engine import AnteBy
from poker.rules.history.record import fault_in
from poker.rules.room import commands
from poker.rules.room.step import Payment
from poker.rules.room.transitions import ChipsLostError
from tests.simulators import sit_and_gos
from tests.support.room import CAST, Room, random_move
from wallet.amounts import COIN


def anything(room):
    dice = room.dice
    name = dice.choice(CAST[:9])
    if room.to_act and dice.random() < 0.7:
        return room.act(*random_move(room.legal, dice))
    if room.table.waiting and dice.random() < 0.3:
        name = room.table.waiting[0].person.name
    return dice.choice(
        [
            lambda: room.sit(name, dice.randrange(9), dice.randint(3_900, 9_000) * COIN),
            lambda: room.sit(name),
            lambda: room.do(dice.choice([commands.Leave, commands.SitOut]), name),
            lambda: room.do(commands.ComeBack, name),
            lambda: room.join_list(name) if dice.random() < 0.8 else room.leave_list(name),
            lambda: room.do(commands.SetStraddle, name, True),
            lambda: room.do(commands.TopUp, name, None, 5_000 * COIN),
            lambda: room.reconnect(name) if name in room.absent else room.go_away(name),
            lambda: room.apply(commands.Resume(timedelta(seconds=dice.randint(0, 99)))),
            lambda: room.wait(dice.choice([2, 5, 5, 5, 70])),
            lambda: room.wait(5),
            lambda: room.apply(dice.choice([commands.VoidHand(), commands.Dismiss(1)])),
        ]
    )()


def assert_the_line_is_fair(table):
    """Seats are held for the head of the line, and none is open to all while anyone has none."""
    held = [waiter.seat for waiter in table.waiting if waiter.seat is not None]
    assert all(waiter.held_until for waiter in table.waiting[: len(held)])
    taken = held + [seat.number for seat in table.seats]
    assert len(set(taken)) == len(taken)
    assert len(held) == len(table.waiting) or len(taken) == table.spec.seat_count
    people = [each.person for each in (*table.waiting, *table.seats)]
    assert len(set(people)) == len(people)


@pytest.mark.parametrize("seed", range(16))
def test_a_cash_table_survives_anything_and_gives_every_coin_back(seed):
    scheme = list(SCHEMES)[seed % 3]
    room = Room(
        seats=2 + seed % 8,
        seed=seed,
        button=None,
        runs=1 + seed // 8,
        scheme=scheme,
        variant_name="omaha" if seed % 2 and 4 in SCHEMES[scheme].deals else "holdem",
        **[{}, {}, *({"ante": 60 * COIN, "ante_by": by} for by in AnteBy)][seed // 2 % 4],
    )
    for step in range(1_200):
        with suppress(RefusalError):
            anything(room)
        assert room.due_at or not room.table.deal
        assert_the_line_is_fair(room.table)
        if step % 25 == 0:
            assert storage.load_state(storage.dump_state(room.table), room.spec) == room.table
    room.absent = set(CAST)
    room.tick()
    room.wait_until(lambda: not (room.table.seats or room.table.waiting))

    payments = [event for event in room.events if isinstance(event, Payment)]
    assert len({payment.key for payment in payments}) == len(payments)
    wallets, results = Counter(), Counter()
    for payment in payments:
        wallets[payment.person] += payment.amount if payment.into_escrow < 0 else -payment.amount
    for record in room.records:
        assert fault_in(record) is None
        results.update({player.person: record.net(k) for k, player in enumerate(record.players)})
    assert wallets == results
    assert len(room.records) > 5


def test_a_step_that_would_lose_a_chip_is_stopped(monkeypatch):
    room = Room("ann")
    monkeypatch.setattr("poker.rules.room.games.buy_ins.WalletBuyIns.release", lambda *_: None)
    with pytest.raises(ChipsLostError):
        room.do(commands.Leave, "ann")


def test_simulated_tournaments_end_and_pay_out_exactly_their_pool():
    outcomes = [sit_and_gos.simulate(seed) for seed in range(60)]
    assert [outcome.paid_out for outcome in outcomes] == [outcome.pool for outcome in outcomes]
    assert {outcome.cancelled for outcome in outcomes} == {True, False}
