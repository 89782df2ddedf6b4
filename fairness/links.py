"""The address at which a proof can be checked."""

from urllib.parse import urlencode

from fairness.schemes import Json
from fairness.schemes.reading import read_proof
from fairness.schemes.scheme import Proof


def verify_url(proof: Json) -> str:
    """/verify with its fields filled in."""
    return f"/verify?{urlencode(as_typed(read_proof(proof)))}"


def as_typed(proof: Proof) -> dict[str, str]:
    """The proof as the form's fields hold it, which is also far shorter in an address than JSON."""
    fields = {
        "scheme": proof.scheme.name,
        "serverSeed": proof.secret.seed,
        "serverSeedHash": proof.commitment,
        "clientSeed": proof.terms.client_seed,
        "players": str(proof.terms.players),
        "cardsEach": "" if proof.terms.cards_each == 2 else str(proof.terms.cards_each),
        "playerSeeds": "\n".join(proof.terms.player_seeds),
        "seals": "\n".join(proof.seals),
        "openings": "\n".join(f"{o.position} {o.card} {o.salt}" for o in proof.openings),
        # Last, since a link that ended with a player's seed could lose its full stop in a chat.
        "nonce": str(proof.terms.nonce),
    }
    return {name: text for name, text in fields.items() if text}
