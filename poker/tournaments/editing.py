"""Editing a tournament, or the series of which it is the coming one."""

from datetime import datetime

from ganbate.accounts.breaks import require_may_buy_in
from ganbate.base.phrases import Phrase, Text, phrase
from ganbate.base.refusals import RefusalError
from poker.models import Tournament
from poker.rules.tournament import editing, entries
from poker.tournaments import orders, schedule
from poker.tournaments.change import TournamentChange

# These belong to a series, and never to one of it.
OF_A_SERIES = ("repeats", "time_zone")


def edit(change: TournamentChange, new: Tournament, host_id: int | None, of_series: bool) -> None:
    """`new` is a copy of the locked row, with the new terms. With no id, it is by staff."""
    row, director = change.row, change.director
    who = orders.name_of(change, host_id)
    editing.require_editable(change.state)
    changed = [name for name, value in new.terms.items() if value != row.terms[name]]
    _keep_the_series(row, new, changed, of_series)
    for name in changed:
        setattr(row, name, getattr(new, name))
    row.save(update_fields=[*changed, "usual_terms", "first_at", "series"])
    if told := tuple(dict.fromkeys(_in_words(row, n) for n in changed if n not in OF_A_SERIES)):
        _note(change, who, told)
        row.due_at = None
        editing.edit(director, row.structure, told, host_id)
        for each in change.state.still_in:
            # Whoever set the price has agreed to it.
            if each.owes and each.person.id == host_id:
                require_may_buy_in(host_id)
                entries.register(director, each.person)
            elif each.owes and each.person.is_bot:
                orders.enter_bot(change, each.person)
        if "entry" in changed:
            editing.ask_to_agree(director)


def _note(change: TournamentChange, who: Text, told: tuple[Phrase, ...]) -> None:
    change.require_quota()
    if not change.director.has_room:
        raise RefusalError("ledger_full.tournament")
    change.director.note(phrase("tournament_ledger.edited", who=who, changes=told))


def _keep_the_series(row: Tournament, new: Tournament, changed: list[str], of_series: bool) -> None:
    """What is changed for this one alone is noted, so that the next has it as it was."""
    if of_series or not (row.repeats and new.repeats):
        # Terms are checked together, so all of them pass on. Only a postponement does not.
        moved = "starts_at" in changed or not new.repeats
        row.usual_terms = {
            k: v for k, v in row.usual_terms.items() if k == "starts_at" and not moved
        }
        row.first_at = new.starts_at if moved else row.first_at
    else:
        usual = {name: getattr(row, name) for name in changed if name not in OF_A_SERIES}
        row.usual_terms = usual | row.usual_terms
    if "repeats" in changed:
        row.first_at = schedule.usual(row).get("starts_at", new.starts_at)
        row.series = row.series or (row.pk if new.repeats else None)


def _in_words(row: Tournament, name: str) -> Phrase:
    value = getattr(row, name)
    if isinstance(value, datetime):
        return phrase("term.starts_at.moved", at=int(value.timestamp()))
    if name == "entry":
        return phrase("term.entry", amount=value)
    return phrase(f"term.{_SAID_AS.get(name, name)}")


_SAID_AS = {
    "limit": "variant",
    "level_minutes": "levels",
    "progressive": "bounty",
    "add_on_price": "add_on",
    "add_on_chips": "add_on",
}
