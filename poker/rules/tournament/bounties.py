"""Paying the bounties, which stand apart from the pool and are never raked."""

from poker.rules.history.knockouts import knockouts_in
from poker.rules.history.record import HandRecord
from poker.rules.tournament.director import Director
from poker.rules.tournament.state import Entrant
from wallet.amounts import TransferKind


def pay_for(director: Director, hand: HandRecord, by_seat: dict[int | None, Entrant]) -> None:
    for each in knockouts_in(hand):
        winner, loser = (by_seat[hand.players[k].seat] for k in (each.winner, each.loser))
        loser.bounty -= each.paid + each.to_head
        winner.bounty += each.to_head
        winner.bounties_won += each.paid
        name = loser.person.name
        director.pay(TransferKind.BOUNTY, winner, each.paid, loser=loser.person.mention)
        code = "bounty_won.progressive" if each.to_head else "bounty_won"
        director.tell([winner], code, name=name, amount=each.paid, added=each.to_head)


def hand_back(director: Director, entrant: Entrant) -> None:
    """Whoever was never knocked out collects their own."""
    if own := entrant.bounty:
        entrant.bounty, entrant.bounties_won = 0, entrant.bounties_won + own
        director.pay(TransferKind.BOUNTY, entrant, own, "bounty.own")
        director.tell([entrant], "bounty_won.own", amount=own)
