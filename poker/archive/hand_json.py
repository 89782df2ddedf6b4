"""Settled hands and histories as programs read them. Add keys, and never remove one."""

from typing import Any

from django.urls import reverse

from poker.models import Finish
from poker.rules.history.seen import SeenHand
from poker.rules.history.statistics import Statistics


def hand_json(seen: SeenHand) -> dict[str, Any]:
    record = seen.record
    return summary_json(seen) | {
        "void": record.void,
        "rabbit": record.rabbit,
        "runTwice": len(record.boards) > record.stakes.boards,
        "sevenDeuce": record.stakes.seven_deuce,
        "button": record.players[-1].seat,
        "players": [
            {
                "seat": player.seat,
                "name": player.person.name,
                "isBot": player.person.is_bot,
                "isGuest": player.person.is_guest,
                "startingStack": player.starting_stack,
                "holeCards": seen.hole_cards[k],
                "shownAfter": shown if any(shown := record.revealed_by(k)) else None,
                "net": record.net(k),
                "rake": record.result.rake[k],
                "bounty": record.result.bounties[k] if record.result.bounties else 0,
            }
            for k, player in enumerate(record.players)
        ],
        "actions": [
            {
                "seat": record.players[action.player].seat,
                "action": action.move,
                "amount": action.amount,
                "street": action.street.name.lower(),
                "allIn": action.all_in,
            }
            for action in record.actions
        ],
    }


def summary_json(seen: SeenHand) -> dict[str, Any]:
    record = seen.record
    return {
        "table": record.terms.client_seed,
        "tableName": seen.table.name,
        "number": record.number,
        "tournament": record.tournament,
        "tournamentId": record.tournament_id,
        "settledAt": record.settled_at,
        "variant": record.stakes.variant_name,
        "limit": record.stakes.limit,
        "bombPot": record.stakes.bomb_pot,
        "unit": record.unit,
        "smallBlind": record.stakes.small_blind,
        "bigBlind": record.stakes.big_blind,
        "ante": record.stakes.ante,
        "anteBy": record.stakes.ante_by,
        "pot": sum(record.result.won),
        "boards": record.boards,
    }


def winners_json(seen: SeenHand) -> dict[str, Any]:
    """The keys of a table state's `lastResult` that a hand's JSON lacks."""
    result = seen.record.result
    shares = zip(seen.names, result.won, result.rake, strict=True)
    winners = [{"name": name, "amount": won - rake} for name, won, rake in shares if won]
    return {"rake": sum(result.rake), "winners": winners}


def own_hand_json(seen: SeenHand) -> dict[str, Any]:
    """A row of the history of a viewer who was dealt in."""
    record, k = seen.record, seen.hero
    assert k is not None
    return summary_json(seen) | {
        "url": reverse("hand", args=[record.terms.client_seed, record.number]),
        "holeCards": seen.hole_cards[k],
        "net": record.net(k),
        "rake": record.result.rake[k],
    }


def statistics_json(statistics: Statistics) -> dict[str, Any]:
    return {
        "hands": statistics.hands,
        "net": statistics.total_net,
        "rake": statistics.total_rake,
        "vpip": statistics.vpip,
        "pfr": statistics.pfr,
        "bbPer100": statistics.bb_per_100,
    }


def finish_json(finish: Finish) -> dict[str, Any]:
    tournament = finish.tournament
    return {
        "url": tournament.get_absolute_url(),
        "tableName": tournament.table.name,
        "number": tournament.number,
        "endedAt": tournament.ended_at,
        "cancelled": tournament.cancelled,
        "entry": tournament.entry,
        "place": finish.place,
        "paid": finish.paid,
        "rake": finish.rake,
    }
