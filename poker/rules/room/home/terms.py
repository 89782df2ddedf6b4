"""A home game's terms: what is wrong with them, how they read, and changing them."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from fairness.schemes import SCHEMES
from ganbate.base.refusals import BadInputError
from poker.rules.engine import AnteBy
from poker.rules.room import ledger
from poker.rules.room.games.home_chips import HOME_CHIPS, show
from poker.rules.room.house_rules import in_words
from poker.rules.room.state import Spec, TableState
from poker.rules.room.step import Step


def faults(spec: Spec, seats_taken: int = 0) -> Iterator[tuple[str, str]]:
    """Each with the name of the field that it belongs beside."""
    least, most = HOME_CHIPS.buy_in_range(spec)
    if spec.small_blind > spec.big_blind:
        yield "small_blind", "The small blind cannot be more than the big blind."
    if least > most:
        field = "min_buy_in" if spec.hosts_terms.min_buy_in else "max_buy_in"
        yield field, f"The least buy-in, {brief(least)}, is above the greatest, {brief(most)}."
    if spec.seat_count < seats_taken:
        yield "seats", f"{seats_taken} seats are taken, so there cannot be fewer than that."
    if spec.variant.cards_each not in (scheme := SCHEMES[spec.scheme]).deals:
        yield "variant", f"{spec.variant.title} cannot be dealt by “{scheme.title}”."


def seats_taken(table: TableState) -> int:
    return len({s.number for s in table.seats} | {r.seat for r in table.home_game.requests})


def as_wanted(table: TableState) -> Spec:
    """The terms as the host last set them."""
    return replace(table.spec, seat_count=table.home_game.seats_wanted or table.spec.seat_count)


def described(spec: Spec) -> dict[str, str]:
    terms, (least, most) = spec.hosts_terms, HOME_CHIPS.buy_in_range(spec)
    payer = "the big blind" if spec.ante_by is AnteBy.BIG_BLIND else "each player"
    seconds = terms.action_seconds
    switches = {
        "Straddles": terms.straddles,
        "Run It Twice": spec.runs > 1,
        "Rabbit hunting": terms.rabbit_hunts,
        "Approval of buy-ins": terms.needs_approval,
    }
    return {
        "Name": spec.name,
        "Game": spec.variant.title,
        "Blinds": f"{brief(spec.small_blind)}/{brief(spec.big_blind)}",
        "Ante": f"{brief(spec.ante)} from {payer}" if spec.ante else "none",
        "Buy-in": f"{brief(least)} to {brief(most)}",
        "Seats": str(spec.seat_count),
        "Time to act": in_words(timedelta(seconds=seconds)) if seconds else "the usual",
    } | {name: "on" if is_on else "off" for name, is_on in switches.items()}


def change(step: Step, spec: Spec) -> None:
    """A hand in play keeps the stakes and the clock that it was dealt with."""
    table, home, before = step.table, step.table.home_game, described(as_wanted(step.table))
    for field, message in faults(spec, seats_taken(table)):
        raise BadInputError(f"bad_{field}", message)
    home.seats_wanted = spec.seat_count if spec.seat_count < table.spec.seat_count else None
    table.spec = replace(spec, seat_count=max(spec.seat_count, table.spec.seat_count))
    if changes := [
        f"{name}: {now}" for name, now in described(spec).items() if now != before[name]
    ]:
        told = f"{home.host.name} changed the terms. {'. '.join(changes)}."
        ledger.note(step, told)
        for seat in table.seats:
            if seat.person.id != home.host.id:
                step.tell(seat.person, "terms", told)


def brief(amount: int) -> str:
    return show(amount).removesuffix(".00")
