"""The places that a Sit & Go's hand decided."""

from poker.rules.engine.pots import split_evenly
from poker.rules.history.pokerstars import Placing
from poker.rules.history.seen import SeenHand
from poker.rules.room.prizes import knock_out, prizes_after_rake


def placings_in(seen: SeenHand) -> list[Placing]:
    """Everyone with chips is dealt in, so the record tells, even while the Sit & Go runs on."""
    record = seen.record
    if record.tournament is None:
        return []
    stacks = dict(zip(record.players, record.result.stacks, strict=True))
    left = [player.person.name for player, stack in stacks.items() if stack]
    tied = {1: left} if len(left) == 1 else {}
    for finish in knock_out([player for player, stack in stacks.items() if not stack], len(left)):
        assert finish.place is not None
        tied.setdefault(finish.place, []).append(finish.person.name)
    prizes, placings = prizes_after_rake(seen.venue.entry, seen.venue.seat_count), []
    for place, names in tied.items():
        shares = split_evenly(sum(prizes[place - 1 :][: len(names)]), len(names))
        placings += [Placing(name, place, paid) for name, paid in zip(names, shares, strict=True)]
    return placings
