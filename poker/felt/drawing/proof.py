"""What the browser's own verifier is told, as JSON. It reads the cards off the felt itself."""

import msgspec

from poker.rules.room.view import TableView


def evidence(view: TableView) -> str:
    last = view.last_result
    return _compact(
        {
            "hand": view.hand_number,
            "dealtIn": [seat for seat, _ in view.dealt_in],
            "commitment": view.commitment,
            "nextCommitment": view.next_commitment,
            "playerSeeds": view.player_seeds,
            "last": last and {"hand": last.number, "proof": last.proof},
        }
    )


def own_evidence(view: TableView) -> str:
    you = view.you
    seat = view.seats[you.seat] if you else None
    if you is None or seat is None:
        return _compact(None)
    return _compact(
        {"seat": you.seat, "name": seat.name, "seed": you.seed, "openings": you.openings}
    )


def _compact(value: object) -> str:
    return msgspec.json.encode(value).decode()
