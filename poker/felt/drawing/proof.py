"""What the browser's own verifier is told, as JSON. It reads the cards off the felt itself."""

import msgspec

from poker.rules.room.view import TableView


def evidence(view: TableView) -> str:
    last = view.last_result
    told = {
        "hand": view.hand_number,
        "dealtIn": [seat for seat, _ in view.dealt_in],
        "cardsEach": view.hand and view.hand.stakes.variant.cards_each,
        "commitment": view.commitment,
        "nextCommitment": view.next_commitment,
        "playerSeeds": view.player_seeds,
        "last": last and {"hand": last.number, "proof": last.proof},
    }
    return msgspec.json.encode(told).decode()


def own_evidence(view: TableView, viewer: int | None) -> str:
    you = view.you
    told = you and {"seat": you.seat, "id": viewer, "seed": you.seed, "openings": you.openings}
    return msgspec.json.encode(told).decode()
