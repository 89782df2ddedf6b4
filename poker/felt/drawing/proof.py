"""What the browser's own verifier is told, as JSON. It reads the cards off the felt itself."""

import msgspec

from poker.rules.room.view import TableView


def evidence(view: TableView) -> str:
    last = view.last_result
    return _compact(
        {
            "hand": view.hand_number,
            "dealtIn": [seat for seat, _ in view.dealt_in],
            "cardsEach": view.hand and view.hand.stakes.variant.cards_each,
            "commitment": view.commitment,
            "nextCommitment": view.next_commitment,
            "playerSeeds": view.player_seeds,
            "last": last and {"hand": last.number, "proof": last.proof},
        }
    )


def own_evidence(view: TableView, viewer: int | None) -> str:
    you = view.you
    if you is None:
        return _compact(None)
    return _compact({"seat": you.seat, "id": viewer, "seed": you.seed, "openings": you.openings})


def _compact(value: object) -> str:
    return msgspec.json.encode(value).decode()
