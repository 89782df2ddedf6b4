"""Who finishes where, and paying each prize as soon as its place is certain."""

from collections.abc import Iterable
from copy import deepcopy
from datetime import datetime
from itertools import groupby

from ganbate.base.phrases import Phrase
from poker.rules.history.record import Finish
from poker.rules.room import prizes
from poker.rules.tournament import bounties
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
        if tournament.may_re_enter(each):
            director.tell([each], "knocked_out.may_re_enter", place=each.place or 0)
        else:
            director.tell([each], "knocked_out", place=each.place or 0)


def give_places(director: Director) -> None:
    tournament = director.tournament
    out = {each.person: each.knockout for each in tournament.entrants.values() if each.knockout}
    ranked = prizes.rank(out, len(tournament.entrants) - len(out) + 1)
    for finish in prizes.award(ranked, tournament.prizes, tournament.rake):
        entrant = tournament.entrants[finish.person.id]
        entrant.place = finish.place
        if not (tournament.is_open or entrant.is_settled):
            _award(director, finish)


def close_entries(director: Director) -> None:
    """The pool is final, and nothing is on offer."""
    tournament = director.tournament
    return_add_ons(director, tournament.entrants.values())
    tournament.is_open, tournament.hold, tournament.deal = False, None, None
    give_places(director)


def return_add_ons(director: Director, entrants: Iterable[Entrant]) -> None:
    """To any of these who paid for one, and will never get its chips."""
    price = director.tournament.structure.add_on_price
    for each in entrants:
        if each.awaits_add_on:
            each.has_added_on = each.awaits_add_on = False
            director.pay(TransferKind.REFUND, each, price)
            director.tell([each], "add_on_returned", amount=price)


def crown(director: Director) -> None:
    tournament = director.tournament
    [champion] = tournament.still_in
    last_out = max(tournament.entrants.values(), key=lambda each: each.knockout or 0)
    champion.last_hand = last_out.last_hand
    pay_the_last(director, [Finish(champion.person, 1, tournament.prizes[0], tournament.rake)])


def pay_the_last(director: Director, last: Iterable[Finish]) -> None:
    """All who are still in. That finishes it."""
    tournament = director.tournament
    for each in last:
        _award(director, each)
    tournament.hold = tournament.deal = tournament.paused_at = None
    tournament.status, tournament.ended_at = Status.FINISHED, director.now


def pay_off(director: Director) -> None:
    """It is cancelled, and no table holds chips any more. Prizes already won stand."""
    tournament = director.tournament
    stacks = {each.person: each.stack for each in tournament.still_in}
    shares = [*map(tournament.cost_to, tournament.still_in)]
    if tournament.started_at:
        best_first = sorted(stacks.values(), reverse=True)
        shares = prizes.shares_on_cancelling(tournament.prizes, best_first)
    for each, share in zip(prizes.rank(stacks), shares, strict=True):
        finish = Finish(each.person, each.place if tournament.started_at else None, share)
        message = prizes.share_in_words(tournament.why_cancelled, share, tournament.organiser.unit)
        _settle(director, finish, TransferKind.REFUND, message)
    tournament.status, tournament.ended_at = Status.CANCELLED, director.now


def worth_now(tournament: TournamentState, now: datetime) -> dict[int, int]:
    """By id: what each player would yet be paid, if it were cancelled now."""
    director = Director(ended := deepcopy(tournament), now, lambda: 0.0)
    if not ended.ended_at:
        knock_out(director)
        close_entries(director)
        pay_off(director)
    before = {k: tournament.net_of(each) for k, each in tournament.entrants.items()}
    return {k: ended.net_of(each) - before[k] for k, each in ended.entrants.items()}


def _award(director: Director, finish: Finish) -> None:
    players, unit = len(director.tournament.entrants), director.tournament.organiser.unit
    _settle(director, finish, TransferKind.PRIZE, prizes.place_in_words(finish, players, unit))


def _settle(director: Director, finish: Finish, kind: TransferKind, message: Phrase) -> None:
    entrant = director.tournament.entrants[finish.person.id]
    entrant.place, entrant.prize, entrant.rake = finish.place, finish.prize, finish.rake
    entrant.is_settled = True
    director.booked.add(finish.person.id)
    for what, amount in prizes.payments(finish, kind):
        director.pay(what, entrant, amount)
    director.tell_person(entrant.person, "tournament_finished", message, entrant.table)
    if director.tournament.started_at:
        bounties.hand_back(director, entrant)
    # Before the start, it has gone back as part of the entry.
    entrant.bounty = 0
