"""The rows that are written with a table's new state, in the same transaction."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from django.urls import reverse
from django.utils import timezone

from ganbate.base import topics
from ganbate.notices import inbox
from ganbate.notices.models import Notice
from poker import storage
from poker.models import LOBBY, Finish, Hand, LedgerRow, SeatResult, Table, Tournament
from poker.rules.history import statistics
from poker.rules.history.record import HandRecord, Person
from poker.rules.room.notices import Cause, Told, told_at
from poker.rules.room.seating import free_seats
from poker.rules.room.state import Seat, Standings, TableState
from poker.rules.room.step import Amended, Event, LedgerLine, Payment
from poker.waiting import alerts
from poker.waiting.models import PlaceInLine
from wallet import ledger
from wallet.amounts import TransferKind, Unit
from wallet.ledger import Order

POTS_AVERAGED = 20


def write_events(table: Table, events: Sequence[Event], first: Sequence[Order]) -> None:
    for event in events:
        match event:
            case HandRecord():
                _write_hand(table, event)
            case Amended(record):
                table.hands.filter(number=record.number).update(record=storage.dump_record(record))
            case Standings():
                _write_tournament(table, event)
    write_payments(table, events, first)


def write_payments(
    game: Table | Tournament, events: Sequence[object], first: Sequence[Order]
) -> None:
    """Coins go to the site's ledger, and a private game's chips to its own."""
    for line in events:
        if isinstance(line, LedgerLine):
            _write_line(game, line)
    # In one call, so that all the accounts are locked together and in order.
    if orders := [*first, *(_order(game, each) for each in events if isinstance(each, Payment))]:
        ledger.post(orders)


def write_notices(
    game: Table | Tournament, events: Iterable[object], changed: Iterable[Cause] = ()
) -> None:
    notices = [_notice(game, event) for event in events if isinstance(event, Told)]
    inbox.post(notices, [inbox.cause(game.pk, each) for each in changed])


def copy_seats(table: Table, before: TableState, after: TableState, now: datetime) -> None:
    """To the `TakenSeat` rows, and to the columns of `table`, which the caller saves."""
    summarise(table, after, now)
    if not table.game.absence.is_timed:
        # These rows are for presence, outages and turn alerts, none of which it needs.
        return
    # In a home game, a seat can be renumbered or go to a new id.
    old, new = (
        {(seat.sitting, seat.number, seat.person.id): seat for seat in state.seats}
        for state in (before, after)
    )
    if closed := [seat.number for sitting, seat in old.items() if sitting not in new]:
        table.seats.filter(number__in=closed).delete()
    for sitting, seat in new.items():
        if sitting not in old:
            seen_at = None if seat.person.is_bot else now
            whose = {"user_id": seat.person.id, "number": seat.number}
            table.seats.create(seen_at=seen_at, **whose, **_absence(seat))
            if table.game.organiser.takes_all_comers and not seat.person.is_bot:
                _answer_alerts(table, after, seat.person, now)
        elif _absence(seat) != _absence(old[sitting]):
            table.seats.filter(number=seat.number).update(**_absence(seat))
    if after.waiting != before.waiting:
        _copy_line(table, after)
    if old.keys() != new.keys() or after.waiting != before.waiting:
        people = {person for *_, person in old.keys() ^ new.keys()}
        people |= {waiter.person.id for waiter in (*before.waiting, *after.waiting)}
        topics.publish(LOBBY, *map(topics.of_user, people))


def _absence(seat: Seat) -> dict[str, bool]:
    return {"away": bool(seat.away_since), "sat_out": bool(seat.sat_out_at)}


def summarise(table: Table, state: TableState, now: datetime) -> None:
    """Set what lists of tables show, so that they never have to read a state."""
    if table.game.organiser.host(state):
        table.spec = state.spec
    people = [seat for seat in state.seats if not seat.person.is_bot]
    table.people, table.bots = len(people), len(state.seats) - len(people)
    table.active = sum(not (seat.away_since or seat.sat_out_at) for seat in people)
    to_act = state.seat_to_act
    table.to_act = to_act.person.id if to_act else None
    table.turn_ends_at = state.deal.clock.deadline if state.deal and state.deal.clock else None
    is_full = not free_seats(state, None)
    has_room = not (is_full or state.closed_at or table.game.chips.seats_are_locked(state))
    table.room_since = (table.room_since or now) if has_room else None
    table.empty_since = (table.empty_since or now) if has_room and not state.seats else None
    table.closed_at = state.closed_at


def seat_results(hand: Hand, record: HandRecord) -> list[SeatResult]:
    if record.void:
        return []
    played, raised = statistics.played(record), statistics.raised(record)
    return [
        SeatResult(
            hand=hand,
            user_id=player.person.id,
            seat=player.seat,
            net=record.net(k),
            rake=record.result.rake[k],
            table_id=hand.table_id,
            in_coins=record.unit is Unit.COINS,
            is_private=hand.table.is_private,
            variant=record.stakes.variant_name,
            limit=record.stakes.limit,
            bomb_pot=record.stakes.bomb_pot,
            big_blind=record.stakes.big_blind,
            played=k in played,
            raised=k in raised,
            showed=k in record.shown,
        )
        for k, player in enumerate(record.players)
    ]


def _order(game: Table | Tournament, payment: Payment) -> Order:
    wallet = ledger.wallet_of(payment.person.id).pk
    if payment.kind is TransferKind.RAKE:
        source, destination = wallet, ledger.house().pk
    elif payment.kind.buys_chips:
        source, destination = wallet, game.escrow_id
    else:
        source, destination = game.escrow_id, wallet
    key = f"{game._meta.model_name}:{game.pk}:{payment.key}"
    return Order(key, payment.kind, source, destination, payment.amount, game.name)


def _notice(game: Table | Tournament, told: Told) -> Notice:
    link = game.get_absolute_url() + ("?seat=" if told.kind == "seat_offered" else "")
    if told.kind == "request":
        link = reverse("host", args=[game.pk])
    elif told.table:
        assert isinstance(game, Tournament)
        link = reverse("table", args=[game.table_id(told.table)])
    cause = inbox.cause(game.pk, told.cause)
    return Notice(
        user_id=told.user_id, kind=told.kind, message=told.message, link=link, cause=cause
    )


def _answer_alerts(table: Table, state: TableState, newcomer: Person, now: datetime) -> None:
    asked = alerts.use_up(newcomer.id, now, is_alone=table.people == 1)
    who, name = newcomer.id, newcomer.name
    told = [told_at(state, each, "player_sat_down", who, name=name) for each in asked]
    write_notices(table, told)


def _copy_line(table: Table, state: TableState) -> None:
    table.line.all().delete()
    PlaceInLine.objects.bulk_create(
        PlaceInLine(table=table, user_id=waiter.person.id, held_until=waiter.held_until)
        for waiter in state.waiting
    )


def _write_hand(table: Table, record: HandRecord) -> None:
    hand = Hand.objects.create(
        table=table,
        number=record.number,
        settled_at=record.settled_at,
        record=storage.dump_record(record),
    )
    SeatResult.objects.bulk_create(seat_results(hand, record))
    if not record.void:
        table.recent_pots = [*table.recent_pots, sum(record.result.won)][-POTS_AVERAGED:]


def _write_line(game: Table | Tournament, line: LedgerLine) -> None:
    LedgerRow.objects.create(
        night_id=game.pk,
        number=line.number,
        at=timezone.now(),
        kind=line.kind,
        text=line.text,
        member_id=line.person.member if line.person else None,
        amount=line.amount,
        approver=str(line.approver),
    )


def _write_tournament(table: Table, standings: Standings) -> None:
    table.recent_pots = []
    columns = {name: value for name, value in vars(standings).items() if name != "finishes"}
    ended = table.sit_and_gos.create(entry=table.entry, **columns)
    Finish.objects.bulk_create(
        Finish(tournament=ended, user_id=f.person.id, place=f.place, prize=f.prize, rake=f.rake)
        for f in standings.finishes
    )
