"""A home game's terms: what is wrong with them, how they read, and changing them."""

from collections.abc import Iterator
from dataclasses import replace

from fairness.schemes import SCHEMES
from ganbate.base.phrases import Phrase, Text, phrase
from ganbate.base.refusals import BadInputError
from poker.rules.engine import AnteBy
from poker.rules.room import ledger
from poker.rules.room.games.home_chips import HOME_CHIPS
from poker.rules.room.state import Spec, TableState
from poker.rules.room.step import Step


def faults(spec: Spec, seats_taken: int = 0) -> Iterator[tuple[str, Phrase]]:
    """Each with the name of the field that it belongs beside."""
    least, most = HOME_CHIPS.buy_in_range(spec)
    if spec.small_blind > spec.big_blind:
        yield "small_blind", phrase("refused.bad_small_blind")
    if least > most:
        field = "min_buy_in" if spec.hosts_terms.min_buy_in else "max_buy_in"
        yield field, phrase("refused.bad_buy_in_range", least=least, most=most)
    if spec.seat_count < seats_taken:
        yield "seats", phrase("refused.bad_seats", count=seats_taken)
    if spec.variant.cards_each not in (scheme := SCHEMES[spec.scheme]).deals:
        titles: dict[str, Text] = {"variant": spec.variant.title, "scheme": scheme.title}
        yield "variant", phrase("refused.bad_variant", **titles)


def seats_taken(table: TableState) -> int:
    return len({s.number for s in table.seats} | {r.seat for r in table.home_game.requests})


def as_wanted(table: TableState) -> Spec:
    """The terms as the host last set them."""
    return replace(table.spec, seat_count=table.home_game.seats_wanted or table.spec.seat_count)


def described(spec: Spec) -> dict[Phrase, Text]:
    """What each term is called, and what it is."""
    terms, (least, most) = spec.hosts_terms, HOME_CHIPS.buy_in_range(spec)
    ante = f"from_{spec.ante_by or AnteBy.EACH}" if spec.ante else "none"
    seconds = terms.action_seconds or 0
    switches = {
        "straddles": terms.straddles,
        "run_it_twice": spec.runs > 1,
        "rabbit_hunts": terms.rabbit_hunts,
        "approval": terms.needs_approval,
    }
    found: dict[str, Text] = {
        "name": spec.name,
        "game": spec.variant.title,
        "blinds": phrase("terms.blinds.are", small=spec.small_blind, big=spec.big_blind),
        "ante": phrase(f"terms.ante.{ante}", amount=spec.ante),
        "buy_in": phrase("terms.buy_in.range", least=least, most=most),
        "seats": str(spec.seat_count),
        "time": phrase("terms.time.own" if seconds else "terms.time.usual", wait=seconds),
    }
    found |= {name: phrase("terms.on" if on else "terms.off") for name, on in switches.items()}
    return {phrase(f"terms.{name}"): value for name, value in found.items()}


def change(step: Step, spec: Spec) -> None:
    """A hand in play keeps the stakes and the clock that it was dealt with."""
    table, home, before = step.table, step.table.home_game, described(as_wanted(step.table))
    for field, message in faults(spec, seats_taken(table)):
        raise BadInputError(f"bad_{field}", message)
    home.seats_wanted = spec.seat_count if spec.seat_count < table.spec.seat_count else None
    table.spec = replace(spec, seat_count=max(spec.seat_count, table.spec.seat_count))
    changed = {term: now for term, now in described(spec).items() if now != before[term]}
    if changes := tuple(phrase("terms.changed", term=t, now=now) for t, now in changed.items()):
        told = phrase("ledger.terms", host=home.host.name, changes=changes)
        ledger.note(step, told)
        for seat in table.seats:
            if seat.person.id != home.host.id:
                step.tell(seat.person, "terms", news=told)
