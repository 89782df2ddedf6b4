"""The commands that a home game takes otherwise than other tables do, or that only it takes."""

from ganbate.base.refusals import RefusalError
from poker.rules.room import commands
from poker.rules.room.home import commands as home
from poker.rules.room.home import hosting, requests, showing
from poker.rules.room.step import Step


def apply_first(step: Step, command: commands.Command) -> bool:
    """Whether that is all there is to do."""
    table = step.table
    match command:
        case commands.Sit():
            requests.buy_in(step, command)
        case commands.TopUp() if seat := table.seat_of(command.by):
            requests.top_up(step, seat, command)
        case commands.CancelTopUp():
            return _cancel_top_up(step, command.by)
        case commands.Leave():
            return requests.withdraw(step, command.by) and not table.seat_of(command.by)
        case commands.SetClosed(closed=True):
            hosting.end(step, "Staff ended the game.")
        case commands.SetClosed():
            raise RefusalError("closed", "A home game that has ended cannot be opened again.")
        case _:
            return False
    return True


def _cancel_top_up(step: Step, person_id: int) -> bool:
    """It undoes a waiting request, and only if there is none the chips that are yet to come."""
    if requests.withdraw(step, person_id):
        return True
    if seat := step.table.seat_of(person_id):
        seat.approvals = ()
    return False


def apply(step: Step, command: home.HomeCommand) -> None:
    if step.table.home is None:
        raise RefusalError("not_a_home_game", "That can be done only in a home game.")
    match command:
        case home.AsHost():
            hosting.obey(step, command.by, command.order)
        case home.TakeOver():
            hosting.take_over(step, command)
        case home.Show():
            showing.show(step, command.by, command.cards)
        case home.RabbitHunt():
            showing.hunt_rabbit(step)
        case home.Become():
            hosting.become(step, command)
        case home.Rejoin():
            game = step.table.home_game
            game.removed = tuple(each for each in game.removed if each != command.old_id)
        case home.OverQuota():
            hosting.pause_for_quota(step)
