"""Registering, unregistering and re-entering."""

from ganbate.base.refusals import RefusalError
from poker.rules.history.record import Person
from poker.rules.tournament import places
from poker.rules.tournament.director import Director
from poker.rules.tournament.state import Entrant, Status, TournamentState
from wallet.amounts import TransferKind


def why_not_enter(tournament: TournamentState, person_id: int | None) -> RefusalError | None:
    before = tournament.entrants.get(person_id or 0)
    if before and before.knockout is None and not tournament.ended_at:
        return None if before.owes else RefusalError("already_registered")
    if not tournament.takes_entries:
        return RefusalError("closed.registration")
    if before and before.entries > tournament.structure.re_entries:
        return RefusalError("no_re_entry")
    if not before and len(tournament.entrants) >= (most := tournament.organiser.most_entrants):
        return RefusalError("full.tournament", count=most)
    return None


def price_for(tournament: TournamentState, person_id: int | None) -> int:
    before = tournament.entrants.get(person_id or 0)
    return (before and before.owes) or tournament.structure.entry


def register(director: Director, person: Person) -> None:
    """Someone who registered before the entry was raised thereby agrees, and pays the rest."""
    tournament, structure = director.tournament, director.tournament.structure
    if refusal := why_not_enter(tournament, person.id):
        raise refusal
    if (before := tournament.entrants.get(person.id)) and before.owes:
        director.pay(TransferKind.ENTRY, before, before.owes, "entry.rest")
        before.owes = 0
        return
    entrant = Entrant(person, structure.starting_stack, bounty=structure.bounty)
    if before:
        entrant.entries += before.entries
        entrant.bounties_won = before.bounties_won
    tournament.entrants[person.id] = entrant
    tournament.entries += 1
    if not person.is_bot:
        # The hands that bots played before they came are not theirs to answer for.
        for table in tournament.tables.values():
            table.idle_hands = 0
    director.pay(TransferKind.ENTRY, entrant, structure.entry)
    places.give_places(director)


def unregister(director: Director, person_id: int) -> None:
    tournament = director.tournament
    if person_id not in tournament.entrants:
        raise RefusalError("not_registered")
    if tournament.status is not Status.REGISTERING:
        raise RefusalError("running.unregister")
    entrant = tournament.entrants.pop(person_id)
    tournament.entries -= entrant.entries
    director.pay(TransferKind.REFUND, entrant, tournament.cost_to(entrant))


def drop_those_who_owe(director: Director) -> None:
    """At the start, since nobody is charged more without agreeing."""
    for each in [each for each in director.tournament.entrants.values() if each.owes]:
        director.tell([each], "entry_returned", amount=director.tournament.cost_to(each))
        unregister(director, each.person.id)
