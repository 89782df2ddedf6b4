"""The commands that only a home game takes. What a host does goes into the ledger."""

from dataclasses import replace

from ganbate.base.phrases import Value, phrase
from ganbate.base.refusals import BadInputError, ForbiddenError, RefusalError
from poker.rules.history.record import Person
from poker.rules.room import house_rules, ledger, seating
from poker.rules.room.games.home_chips import HOME_CHIPS
from poker.rules.room.games.host import withdraw
from poker.rules.room.home import bomb_pots, commands, terms, view
from poker.rules.room.state import ChipRequest, Seat, TableState
from poker.rules.room.step import Step


def apply(step: Step, command: commands.HomeCommand) -> None:
    match command:
        case commands.AsHost():
            _obey(step, command.by, command.order)
        case commands.TakeOver():
            _take_over(step, command)
        case commands.Show():
            view.show(step, command.by, command.cards)
        case commands.RabbitHunt():
            view.hunt_rabbit(step)
        case commands.Become():
            _become(step, command)
        case commands.Rejoin():
            game = step.table.home_game
            game.removed = tuple(each for each in game.removed if each != command.old_id)
        case commands.OverQuota():
            _pause_for_quota(step)


def require_host(table: TableState, person_id: int | None) -> None:
    if table.home_game.host.id != person_id:
        raise ForbiddenError("not_host", host=table.home_game.host.name)


def _obey(step: Step, by: int, order: commands.HostsOrder) -> None:
    require_host(step.table, by)
    if isinstance(order, commands.End):
        seating.end_game(step, phrase("ledger.ended", host=step.table.home_game.host.name))
        return
    if step.table.closed_at and not isinstance(order, commands.NewLink | commands.MadeSeatLink):
        raise RefusalError("closed.game")
    match order:
        case commands.Approve():
            _approve(step, order.request, order.amount)
        case commands.Decline():
            _decline(step, order.request)
        case commands.SetTerms():
            terms.change(step, order.spec)
        case commands.CallBombPot():
            bomb_pots.call(step)
        case commands.SetPaused():
            _set_paused(step, order.on)
        case commands.NewLink():
            step.table.home_game.invitation = order.invitation
            _did(step, "new_link")
        case commands.AboutAPlayer():
            _about_a_player(step, order)


def _about_a_player(step: Step, order: commands.AboutAPlayer) -> None:
    home, player = step.table.home_game, order.player
    if player.id in home.removed and not isinstance(order, commands.Remove):
        raise RefusalError("removed.player", name=player.name)
    match order:
        case commands.SitPlayerOut():
            _sit_out(step, _seat_of(step.table, player))
        case commands.Remove() if player.id not in home.removed:
            _remove(step, player)
        case commands.Correct():
            _correct(step, _seat_of(step.table, player), order.stack)
        case commands.HandOver() if player.id != home.host.id:
            _did(step, "handed_over", name=player.name)
            step.tell(player, "host.handed_over", host=home.host.name)
            _make_host(step, player)
        case commands.MadeSeatLink():
            _did(step, "seat_link", name=player.name)


def _take_over(step: Step, command: commands.TakeOver) -> None:
    table, home, person = step.table, step.table.home_game, command.person
    if person.id == home.host.id:
        return
    if person.id != home.maker.id:
        seat = table.seat_of(person.id)
        if seat is None or seat.dismissed_at:
            raise ForbiddenError("not_seated.take_over")
        if not command.host_is_away:
            raise RefusalError(
                "host_is_here", host=home.host.name, wait=house_rules.HOST_AWAY_FOR.seconds
            )
        home.was_taken_over = True
    _did(step, "took_over", name=person.name)
    step.tell(home.host, "host.taken_over", name=person.name)
    _make_host(step, person)


def _pause_for_quota(step: Step) -> None:
    home = step.table.home_game
    if not (home.is_over_quota or step.table.closed_at):
        ledger.note(step, phrase("ledger.over_quota"), is_final=True)
        home.is_paused = True
    home.is_over_quota = True


def _become(step: Step, command: commands.Become) -> None:
    """Cards that are already dealt stay with the id that they were dealt to."""
    table, home = step.table, step.table.home_game

    def renewed(person: Person) -> Person:
        return command.person if person.member == command.person.member else person

    if command.old_id != command.person.id:
        # Someone who is removed in mid-hand stays so under a new id.
        home.removed += (command.person.id if command.old_id in home.removed else command.old_id,)
    home.maker, home.host = renewed(home.maker), renewed(home.host)
    home.requests = tuple(replace(each, person=renewed(each.person)) for each in home.requests)
    ledger.note(step, command.told)
    for seat in table.seats:
        seat.person = renewed(seat.person)
        step.tell(seat.person, "member", news=command.told)


def _approve(step: Step, request_id: int, amount: int | None) -> None:
    """The host may allow an amount outside the table's range."""
    table, host = step.table, step.table.home_game.host.name
    request = _take(step, request_id)
    if amount is not None and not 0 < amount <= house_rules.LARGEST_HOME_AMOUNT:
        raise BadInputError("out_of_range.approval", least=1, most=house_rules.LARGEST_HOME_AMOUNT)
    amount = amount or request.amount
    if (seat := table.seat_of(request.person.id)) is None:
        number = seating.seat_for(table, request.person.id, request.seat)
        seat = seating.add_seat(step, request.person, number)
    HOME_CHIPS.add_when_free(step, seat, amount, host)
    if table.is_at_stake(seat):
        step.tell(request.person, "approved.for_later", host=host, amount=amount)
    else:
        step.tell(request.person, "approved", host=host, amount=amount)


def _decline(step: Step, request_id: int) -> None:
    request, host = _take(step, request_id), step.table.home_game.host.name
    _did(step, "declined", name=request.person.name, amount=request.amount)
    step.tell(request.person, "declined", host=host)


def _take(step: Step, request_id: int) -> ChipRequest:
    for request in step.table.home_game.requests:
        if request.id == request_id:
            withdraw(step, request.person.id)
            return request
    raise RefusalError("no_such_request")


def _make_host(step: Step, person: Person) -> None:
    home = step.table.home_game
    home.host = person
    home.was_taken_over &= person.id != home.maker.id


def _set_paused(step: Step, on: bool) -> None:
    home = step.table.home_game
    if home.is_paused != on:
        home.is_paused, home.is_over_quota = on, False
        paused = "paused.after_hand" if step.table.live_deal else "paused"
        _did(step, paused if on else "resumed")


def _sit_out(step: Step, seat: Seat) -> None:
    if seat.sat_out_at or seat.sits_out_next:
        return
    if step.table.has_live_hand(seat):
        seat.sits_out_next = True
    else:
        seating.sit_out(step, seat)
    _did(step, "sat_out", name=seat.person.name)
    step.tell(seat.person, "sat_out", host=step.table.home_game.host.name)


def _remove(step: Step, player: Person) -> None:
    home = step.table.home_game
    if player.id in (home.maker.id, home.host.id):
        raise RefusalError("cannot_remove")
    home.removed += (player.id,)
    withdraw(step, player.id)
    _did(step, "removed", is_final=True, name=player.name)
    step.tell(player, "removed", host=home.host.name)
    if seat := step.table.seat_of(player.id):
        seating.dismiss(step, seat, phrase("seat_closed.removed"))
        seating.close_dismissed_seats(step)


def _correct(step: Step, seat: Seat, stack: int) -> None:
    home = step.table.home_game
    if home.was_taken_over:
        raise ForbiddenError("taken_over", maker=home.maker.name)
    if step.table.live_deal:
        raise RefusalError("in_hand.correct")
    if stack > house_rules.LARGEST_HOME_AMOUNT:
        raise BadInputError("out_of_range.stack", most=house_rules.LARGEST_HOME_AMOUNT)
    if stack != seat.stack:
        if stack:
            ledger.require_room(step.table, house_rules.SPARE_LEDGER_LINES * (stack < seat.stack))
        host, old = home.host.name, seat.stack
        text = phrase("ledger.corrected", host=host, name=seat.person.name, old=old, new=stack)
        ledger.move_chips(step, seat.person, stack - old, text, host)
        step.tell(seat.person, "corrected", host=host, old=old, new=stack)
        seat.stack = stack


def _seat_of(table: TableState, player: Person) -> Seat:
    if (seat := table.seat_of(player.id)) is None:
        raise RefusalError("not_seated.player", name=player.name)
    return seat


def _did(step: Step, deed: str, is_final: bool = False, **values: Value) -> None:
    text = phrase(f"ledger.{deed}", host=step.table.home_game.host.name, **values)
    ledger.note(step, text, is_final)
