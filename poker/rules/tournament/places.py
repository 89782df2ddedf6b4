"""Who finishes where, and paying each prize as soon as its place is certain."""

from copy import deepcopy
from datetime import datetime
from itertools import groupby

from humanize import ordinal

from poker.rules.room.prizes import paid_out, place_in_words, prizes_for, rank, shares_on_cancelling
from poker.rules.tournament.director import Director
from poker.rules.tournament.state import Entrant, Status, TournamentState
from wallet.amounts import TransferKind


def knock_out(director: Director) -> None:
    """Of all who have no chips and no place yet, the bigger last stack finishes higher."""
    tournament = director.tournament
    busted = sorted((e for e in tournament.still_in if not e.stack), key=lambda e: e.last_stack)
    for _, tied in groupby(busted, key=lambda each: each.last_stack):
        tournament.knockouts += 1
        for each in tied:
            each.knockout = tournament.knockouts
    if busted:
        give_places(director)
    for each in busted if tournament.is_open else ():
        may_return = tournament.may_re_enter(each)
        message = f"You are out, in {ordinal(each.place or 0)} place for now."
        director.tell([each], "knocked_out", message + " You can re-enter." * may_return)


def give_places(director: Director) -> None:
    tournament = director.tournament
    out = [each for each in tournament.entrants.values() if each.knockout]
    ranked = rank(out, lambda each: each.knockout or 0, len(tournament.entrants) - len(out) + 1)
    prizes = prizes_for((place for _, place in ranked), tournament.prizes)
    for (each, place), prize in zip(ranked, prizes, strict=True):
        each.place = place
        if not (tournament.is_open or each.is_settled):
            _award(director, each, prize)


def close_entries(director: Director) -> None:
    director.tournament.is_open = False
    give_places(director)


def crown(director: Director) -> None:
    tournament = director.tournament
    [champion] = tournament.still_in
    last_out = max(tournament.entrants.values(), key=lambda each: each.knockout or 0)
    champion.place, champion.last_hand = 1, last_out.last_hand
    champion.rake = tournament.rake
    _award(director, champion, tournament.prizes[0])
    tournament.status, tournament.ended_at = Status.FINISHED, director.now


def pay_off(director: Director) -> None:
    """It is cancelled, and no table holds chips any more. Prizes already won stand."""
    tournament = director.tournament
    survivors = rank(tournament.still_in, lambda each: each.stack)
    shares = [tournament.structure.entry] * len(survivors)
    if tournament.started_at:
        shares = shares_on_cancelling(tournament.prizes, [each.stack for each, _ in survivors])
    for (each, place), share in zip(survivors, shares, strict=True):
        each.place = place if tournament.started_at else None
        each.prize, each.is_settled = share, True
        director.pay(TransferKind.REFUND, each, share)
        message = f"It was cancelled, because {tournament.cancelled_because}."
        message += paid_out("Your share", share, bool(tournament.hosting))
        director.tell([each], "tournament_finished", message)
    tournament.status, tournament.ended_at = Status.CANCELLED, director.now


def worth_now(tournament: TournamentState, now: datetime) -> dict[int, int]:
    """By id: what each player would yet be paid, if it were cancelled now."""
    director = Director(ended := deepcopy(tournament), now, lambda: 0.0)
    if not ended.ended_at:
        knock_out(director)
        close_entries(director)
        pay_off(director)
    return {k: each.prize - tournament.entrants[k].prize for k, each in ended.entrants.items()}


def _award(director: Director, entrant: Entrant, prize: int) -> None:
    entrant.prize, entrant.is_settled = prize, True
    director.pay(TransferKind.PRIZE, entrant, prize)
    director.pay(TransferKind.RAKE, entrant, entrant.rake)
    players, is_private = len(director.tournament.entrants), bool(director.tournament.hosting)
    message = place_in_words(entrant.place or 0, players, entrant.paid, is_private)
    director.tell([entrant], "tournament_finished", message)
