from dataclasses import replace

from poker.rules.history.record import fault_in
from poker.rules.room.home.commands import RabbitHunt, Show
from tests.poker.rules.room.home.game import dealt
from tests.support.room import Room, person, refused


def opened(game):
    return {opening["card"] for opening in game.view().last_result.proof["openings"]}


def test_a_player_shows_one_card_or_all_until_the_next_deal_and_each_is_proved():
    game = dealt("ann", "bob")
    first, second = game.view("ann").you.hole_cards
    with refused("not_now"):
        game.do(Show, "ann")
    game.play("fold")
    with refused("bad_cards"):
        game.do(Show, "bob", (first,))
    game.do(Show, "ann", (second,))
    assert (game.view().home.revealed, opened(game)) == (
        ((person("ann"), (None, second)),),
        {second},
    )
    assert game.table.last_hand.cards_seen_by(None) == [None, None]
    for _ in range(2):
        game.do(Show, "ann")
    assert game.table.last_hand.cards_seen_by(None) == [None, (first, second)]
    game.wait(5)
    assert game.view().home.revealed == ()
    with refused("not_now"):
        game.do(Show, "bob")


def test_a_rabbit_hunt_turns_up_the_board_that_would_have_come():
    game = dealt("ann", "bob")
    board = game.table.deal.community[:5]
    game.play("call check 2 fold")
    for _ in range(2):
        game.apply(RabbitHunt())
    assert (game.view().home.rabbit, opened(game)) == (board[3:], set(board))
    assert fault_in(game.table.last_hand) is None
    assert "rabbit" in fault_in(replace(game.table.last_hand, rabbit=board[:2]))


def test_there_is_no_rabbit_where_it_is_off_and_neither_at_a_public_table():
    game, room = dealt("ann", "bob", rabbit_hunts=False), Room("ann", "bob")
    room.next_hand()
    for each in (game, room):
        each.play("fold")
    with refused("no_rabbit"):
        game.apply(RabbitHunt())
    for command in (RabbitHunt(), Show(1)):
        with refused("not_a_home_game"):
            room.apply(command)
