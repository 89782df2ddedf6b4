"""Who runs a private tournament. Whatever they do goes into its ledger."""

from ganbate.base.phrases import Text, phrase
from ganbate.base.refusals import ForbiddenError, NotFoundError, RefusalError
from poker.rules.history.record import Person
from poker.rules.tournament import clock, entries
from poker.rules.tournament.director import Director
from poker.rules.tournament.state import Hosting, Status, TournamentState


def hosting_of(tournament: TournamentState) -> Hosting:
    if tournament.hosting is None:
        raise NotFoundError("not_private")
    return tournament.hosting


def require_host(tournament: TournamentState, person_id: int) -> Person:
    if (host := hosting_of(tournament).host).id != person_id:
        raise ForbiddenError("not_host", host=host.name)
    return host


def take_over(director: Director, person: Person) -> None:
    """The group has said that they may."""
    hosting = hosting_of(director.tournament)
    if person.id == hosting.host.id:
        return
    told = phrase("tournament_ledger.took_over", name=person.mention, host=hosting.host.mention)
    _tell_all(director, "host", told)
    hosting.host = person


def pause_for_quota(director: Director) -> None:
    tournament = director.tournament
    if tournament.status is Status.RUNNING and not tournament.cancelled_because:
        director.note(phrase("ledger.over_quota"), is_final=True)
        clock.pause(director)
    director.is_over_quota = True


def remove(director: Director, person: Person, by: Person) -> None:
    """Only before the start, since afterwards their chips are in play."""
    tournament, hosting = director.tournament, hosting_of(director.tournament)
    if person.id == by.id:
        raise RefusalError("cannot_remove")
    if tournament.status is not Status.REGISTERING:
        raise RefusalError("running.remove")
    if person.id == hosting.host.id:
        hosting.host = by
    told = phrase("tournament_ledger.removed", who=by.mention, name=person.mention)
    director.note(told, is_final=True)
    director.tell_person(person, "removed", phrase("tournament.removed", host=by.name))
    if person.id in tournament.entrants:
        entries.unregister(director, person.id)


def become(director: Director, old_id: int, person: Person, told: Text) -> None:
    """A member has a new name or a new id. Their table is called, to hear of it."""
    tournament, hosting = director.tournament, hosting_of(director.tournament)
    hosting.maker = person if hosting.maker.id == old_id else hosting.maker
    hosting.host = person if hosting.host.id == old_id else hosting.host
    if entrant := tournament.entrants.pop(old_id, None):
        entrant.person, tournament.entrants[person.id] = person, entrant
        director.booked |= {old_id, person.id}
        if entrant.table is not None:
            tournament.tables[entrant.table].heard = None
    _tell_all(director, "member", told)


def _tell_all(director: Director, kind: str, told: Text) -> None:
    playing, host = director.tournament.still_in, hosting_of(director.tournament).host
    director.note(told)
    for each in playing:
        director.tell_person(each.person, kind, told, each.table)
    if all(each.person.id != host.id for each in playing):
        director.tell_person(host, kind, told)
