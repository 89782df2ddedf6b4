"""Buy-ins and top-ups that wait for the host. A player has at most one waiting."""

from ganbate.base.refusals import BadInputError, RefusalError
from poker.rules.history.record import Person
from poker.rules.room import house_rules, ledger, seating
from poker.rules.room.commands import Sit, TopUp
from poker.rules.room.games.home_chips import HOME_CHIPS, show
from poker.rules.room.state import ChipRequest, Seat, TableState
from poker.rules.room.step import Step


def buy_in(step: Step, command: Sit) -> None:
    table, person = step.table, command.person
    _require_welcome(table, person)
    if not needs_approval(table, person.id):
        withdraw(step, person.id)
        seating.sit(step, command)
        return
    number = seating.seat_for(table, person.id, command.seat)
    amount = HOME_CHIPS.amount(command.buy_in, HOME_CHIPS.buy_in_range(table.spec), 0, "The buy-in")
    _ask(step, person, number, amount, "to buy in for")


def top_up(step: Step, seat: Seat, command: TopUp) -> None:
    _require_welcome(step.table, seat.person)
    amount = HOME_CHIPS.top_up_amount(step.table, seat, command)
    if needs_approval(step.table, seat.person.id):
        _ask(step, seat.person, seat.number, amount, "to add")
    else:
        withdraw(step, seat.person.id)
        HOME_CHIPS.add_when_free(step, seat, amount)


def withdraw(step: Step, person_id: int) -> bool:
    """Whether they had one waiting."""
    home = step.table.home_game
    before, home.requests = (
        home.requests,
        tuple(r for r in home.requests if r.person.id != person_id),
    )
    return home.requests != before


def approve(step: Step, request_id: int, amount: int | None) -> None:
    """The host may allow an amount outside the table's range."""
    table, host = step.table, step.table.home_game.host.name
    request = _take(step, request_id)
    if amount is not None and not 0 < amount <= house_rules.LARGEST_HOME_AMOUNT:
        most = show(house_rules.LARGEST_HOME_AMOUNT)
        raise BadInputError("out_of_range", f"Approve an amount from 0.01 to {most}.")
    amount = amount or request.amount
    seat = table.seat_of(request.person.id) or seating.add_seat(step, request.person, request.seat)
    HOME_CHIPS.add_when_free(step, seat, amount, host)
    when = " They are added between hands." if table.has_live_hand(seat) else ""
    step.tell(request.person, "approved", f"{host} approved {show(amount)} in chips.{when}")


def decline(step: Step, request_id: int) -> None:
    request, host = _take(step, request_id), step.table.home_game.host.name
    ledger.note(
        step, f"{host} declined {request.person.name}'s request for {show(request.amount)}."
    )
    step.tell(request.person, "declined", f"{host} declined your request for chips.")


def needs_approval(table: TableState, person_id: int) -> bool:
    terms = table.spec.home
    return terms is not None and terms.needs_approval and person_id != table.home_game.host.id


def _require_welcome(table: TableState, person: Person) -> None:
    if person.id in table.home_game.removed:
        raise RefusalError("removed", "The host has removed you from this game.")
    if table.closed_at:
        raise RefusalError("closed", "This game has ended.")
    ledger.require_room(table)


def _ask(step: Step, person: Person, seat: int, amount: int, purpose: str) -> None:
    home = step.table.home_game
    if any((r.person, r.seat, r.amount) == (person, seat, amount) for r in home.requests):
        return
    if home.requests_made >= house_rules.MOST_CHIP_REQUESTS:
        raise RefusalError("too_many_requests", "This game can take no more requests for chips.")
    # Under a new id, so that the host cannot approve an amount that they have not seen.
    withdraw(step, person.id)
    home.requests_made += 1
    home.requests += (ChipRequest(home.requests_made, person, seat, amount),)
    asked = f"{person.name} asks {purpose} {show(amount)}."
    step.tell(home.host, "request", asked, about=home.requests_made)


def _take(step: Step, request_id: int) -> ChipRequest:
    for request in step.table.home_game.requests:
        if request.id == request_id:
            withdraw(step, request.person.id)
            return request
    raise RefusalError("no_such_request", "That request has been answered, changed or withdrawn.")
