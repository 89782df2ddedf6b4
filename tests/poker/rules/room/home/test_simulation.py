"""Random evenings. The rules count the chips after each command."""

from contextlib import suppress

import pytest

from ganbate.base.refusals import RefusalError
from poker import storage
from poker.felt.forms import COMMAND_FORMS
from poker.rules.engine import AnteBy
from poker.rules.history.record import fault_in
from poker.rules.room.commands import SkipBombPots
from poker.rules.room.home import commands, terms
from poker.rules.room.step import Payment
from tests.poker.rules.room.home.game import Game
from tests.poker.rules.room.test_simulation import anything
from tests.simulators.site.home_games import answers, any_terms
from tests.support.room import CAST, person
from wallet.amounts import Unit


def anything_at_home(game):
    dice = game.dice
    player = person(dice.choice(CAST[:9]))
    if game.requests and dice.random() < 0.5:
        request = dice.choice(game.requests).id
        approvals = [commands.Approve(request)] * 3 + [commands.Approve(request, 7_77)]
        return game.host(dice.choice([*approvals, commands.Decline(request)]))
    if (asked := answers(game.table, dice)) and dice.random() < 0.7:
        by, name, fields = dice.choice(asked)
        form = COMMAND_FORMS[name](fields, Unit.HOME)
        assert form.is_valid()
        return game.apply(form.command(person(CAST[by - 1])))
    if dice.random() < 0.85:
        return anything(game)
    return dice.choice(
        [
            lambda: game.host(commands.SetPaused(dice.random() < 0.2)),
            lambda: game.host(commands.SitPlayerOut(player)),
            lambda: game.host(commands.Correct(player, dice.choice([0, 1, 333_33]))),
            lambda: game.host(commands.HandOver(player)),
            lambda: dice.random() < 0.1 and game.host(commands.Remove(player)),
            lambda: game.apply(commands.TakeOver(player)),
            lambda: game.apply(commands.Show(player.id)),
            lambda: game.apply(commands.RabbitHunt()),
            lambda: game.set_terms(seat_count=dice.randint(2, 9), runs=dice.randint(1, 2)),
            lambda: game.set_terms(ante=dice.randint(1, 300), ante_by=dice.choice(list(AnteBy))),
            lambda: game.host(commands.SetTerms(any_terms(terms.as_wanted(game.table), dice))),
            lambda: game.host(commands.CallBombPot()),
            lambda: game.apply(SkipBombPots(player.id, dice.random() < 0.5)),
            lambda: game.set_terms(needs_approval=dice.random() < 0.5),
        ]
    )()


@pytest.mark.parametrize("seed", range(8))
def test_nets_always_sum_to_zero_and_at_the_end_are_what_the_hands_gave(seed):
    game = Game(seed=seed)
    game.first_button = None
    for step in range(1_200):
        with suppress(RefusalError):
            anything_at_home(game)
        table = game.table
        numbers = [seat.number for seat in table.seats]
        numbers += [each.seat for each in game.requests if not table.seat_of(each.person.id)]
        assert len(set(numbers)) == len(numbers)
        assert all(number < table.spec.seat_count for number in numbers)
        if step % 25 == 0:
            assert sum(game.nets.values()) == 0
            assert storage.load_state(storage.dump_state(table), table.spec) == table
    game.host(commands.End())
    game.wait_until(lambda: not game.table.seats)
    won = dict.fromkeys(game.nets, 0)
    for record in game.records:
        assert fault_in(record) is None
        for k, player in enumerate(record.players):
            won[player.person.name] += record.net(k)
    assert game.nets == won
    assert [line.number for line in game.lines] == list(range(1, game.table.home.lines + 1))
    assert len(game.records) > 5
    assert not [event for event in game.events if isinstance(event, Payment)]
