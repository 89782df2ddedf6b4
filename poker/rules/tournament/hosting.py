"""Who runs a private tournament. Whatever they do goes into its ledger."""

from ganbate.base.phrases import phrase
from ganbate.base.refusals import ForbiddenError, NotFoundError, RefusalError
from poker.rules.history.record import Person
from poker.rules.room import house_rules
from poker.rules.tournament import clock, entries
from poker.rules.tournament.director import Director
from poker.rules.tournament.state import Hosting, Status, TournamentState


def hosting_of(tournament: TournamentState) -> Hosting:
    if tournament.hosting is None:
        raise NotFoundError("not_private", "Only a private tournament has that.")
    return tournament.hosting


def require_host(tournament: TournamentState, person_id: int) -> Person:
    if (host := hosting_of(tournament).host).id != person_id:
        raise ForbiddenError("not_host", f"Only the host, {host.name}, can do that.")
    return host


def take_over(director: Director, person: Person, host_is_away: bool) -> None:
    """Any entrant may, from a host who is away, and its maker always."""
    hosting = hosting_of(director.tournament)
    if person.id == hosting.host.id:
        return
    if person.id != hosting.maker.id:
        if person.id not in director.tournament.entrants:
            raise ForbiddenError("not_registered", "Only an entrant can take the tournament over.")
        if not host_is_away:
            wait = house_rules.in_words(house_rules.HOST_AWAY_FOR)
            raise RefusalError("host_is_here", f"{hosting.host.name} has not been away for {wait}.")
    _tell_all(director, "host", f"{person.name} took over from {hosting.host.name} as the host.")
    hosting.host = person


def pause_for_quota(director: Director) -> None:
    tournament = director.tournament
    if tournament.status is Status.RUNNING and not tournament.cancelled_because:
        director.note(phrase("ledger.over_quota"), is_final=True)
        clock.pause(director)
    director.is_over_quota = True


def remove(director: Director, person: Person) -> None:
    """Only before the start, since afterwards their chips are in play."""
    tournament, hosting = director.tournament, hosting_of(director.tournament)
    if person.id in (hosting.maker.id, hosting.host.id):
        raise RefusalError("cannot_remove", "Neither the host nor its maker can be removed.")
    if tournament.status is not Status.REGISTERING:
        raise RefusalError("running", "Nobody can be removed once it has started.")
    director.tell_person(person, "removed", f"{hosting.host.name} has removed you.")
    if person.id in tournament.entrants:
        entries.unregister(director, person.id)


def become(director: Director, old_id: int, person: Person, told: str) -> None:
    """A member has a new name or a new id. Their table is called, to hear of it."""
    tournament, hosting = director.tournament, hosting_of(director.tournament)
    hosting.maker = person if hosting.maker.id == old_id else hosting.maker
    hosting.host = person if hosting.host.id == old_id else hosting.host
    if entrant := tournament.entrants.pop(old_id, None):
        entrant.person, tournament.entrants[person.id] = person, entrant
        director.booked |= {old_id, person.id}
        if entrant.table is not None:
            tournament.tables[entrant.table].told = None
    _tell_all(director, "member", told)


def _tell_all(director: Director, kind: str, told: str) -> None:
    playing, host = director.tournament.still_in, hosting_of(director.tournament).host
    director.note(told)
    director.tell(playing, kind, told)
    if all(each.person.id != host.id for each in playing):
        director.tell_person(host, kind, told)
