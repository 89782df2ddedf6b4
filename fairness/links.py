"""The address at which a proof can be checked."""

from urllib.parse import urlencode

from fairness.schemes import Json

PLAIN_FIELDS = ("scheme", "serverSeed", "serverSeedHash", "clientSeed", "nonce", "players")


def verify_url(proof: Json) -> str:
    """/verify with its fields filled in."""
    return f"/verify?{urlencode(as_typed(proof))}"


def as_typed(proof: Json) -> dict[str, str]:
    """The proof as the form's fields hold it, which is also far shorter in an address than JSON."""
    openings = (f"{o['position']} {o['card']} {o['salt']}" for o in proof.get("openings", ()))
    fields = {name: str(proof[name]) for name in PLAIN_FIELDS} | {
        "playerSeeds": "\n".join(proof.get("playerSeeds", ())),
        "seals": "\n".join(proof.get("seals", ())),
        "openings": "\n".join(openings),
    }
    return {name: text for name, text in fields.items() if text}
