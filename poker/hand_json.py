"""A settled hand as programs read it. Add keys, and never remove one."""

from typing import Any

from poker.history.seen import SeenHand


def hand_json(seen: SeenHand) -> dict[str, Any]:
    record = seen.record
    return summary_json(seen) | {
        "button": record.players[-1].seat,
        "players": [
            {
                "seat": player.seat,
                "name": player.person.name,
                "isBot": player.person.is_bot,
                "startingStack": player.starting_stack,
                "holeCards": seen.hole_cards[k],
                "net": record.net(k),
                "rake": record.result.rake[k],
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
        "tableName": seen.venue.name,
        "number": record.number,
        "tournament": record.tournament,
        "settledAt": record.settled_at,
        "smallBlind": record.stakes.small_blind,
        "bigBlind": record.stakes.big_blind,
        "pot": sum(record.result.won),
        "boards": record.boards,
    }
