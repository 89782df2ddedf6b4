"""Changing a tournament's terms before it starts. Its entrants stay, and are told."""

from ganbate.base.phrases import Phrase
from ganbate.base.refusals import RefusalError
from poker.rules.tournament.director import Director
from poker.rules.tournament.state import Status, Structure, TournamentState
from wallet.amounts import TransferKind


def require_editable(tournament: TournamentState) -> None:
    if tournament.status is not Status.REGISTERING:
        raise RefusalError("not_registering")


def edit(
    director: Director, structure: Structure, changes: tuple[Phrase, ...], by: int | None
) -> None:
    """A lower entry is made good at once. A higher one is owed, until each agrees to pay it."""
    tournament, before = director.tournament, director.tournament.structure
    require_editable(tournament)
    tournament.structure = structure
    if structure.starts_at != before.starts_at:
        tournament.was_reminded = False
        if tournament.hosting:
            # Its days of waiting to be started count from here.
            tournament.hosting.made_at = director.now
    may_leave = (structure.starts_at, structure.entry) != (before.starts_at, before.entry)
    for each in tournament.entrants.values():
        short = structure.entry - (before.entry - each.owes)
        each.stack, each.bounty = structure.starting_stack, structure.bounty
        each.owes = max(short, 0)
        if structure.entry != before.entry:
            director.pay(TransferKind.REFUND, each, max(-short, 0))
    others = [each for each in tournament.still_in if each.person.id != by]
    variant = ".may_leave" if may_leave else ""
    director.tell(others, f"tournament_edited{variant}", changes=changes)


def ask_to_agree(director: Director) -> None:
    for each in director.tournament.still_in:
        if each.owes:
            director.tell([each], "entry_raised", amount=each.owes)
