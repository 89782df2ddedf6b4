"""The two decisions about chat: silencing a reported player, and lifting that."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from ganbate.accounts.models import User
from ganbate.base.admin import note_in_history
from ganbate.base.db.locks import locked
from ganbate.base.refusals import RefusalError
from ganbate.notices.inbox import tell
from moderation.models import Case, Status, Verdict
from poker.felt.chat import speaking
from poker.felt.chat.models import lasting

LEADS_TO = {Verdict.SILENCE: Status.SILENCED, Verdict.LIFT_SILENCE: Status.WATCHED}
LENGTHS = {1: "1 day", 7: "7 days", 30: "30 days", 0: "Until lifted"}


@transaction.atomic
def decide(
    case_id: int, moderator: User, revision: int, verdict: Verdict, note: str, days: int
) -> None:
    """For a case about one player. A silence of 0 days lasts until it is lifted."""
    [case] = locked(Case.objects.filter(pk=case_id))
    assert case.player is not None
    if case.revision != revision:
        message = "Something has come in since you opened this case. It is shown now: look again."
        raise RefusalError("stale", message)
    grounds = note
    if verdict is Verdict.SILENCE:
        until = timezone.now() + timedelta(days=days) if days else None
        done = f"Silenced {lasting(until)}"
        note = f"{note}\n{done}."
        speaking.silence(case.player.pk, until)
        told = f"Staff have silenced you in chat {lasting(until)}."
        tell(case.player.pk, "silenced", told, topic="silence", until=until)
    else:
        done = "Silence lifted"
        speaking.lift_silence(case.player.pk)
        tell(case.player.pk, "silence_lifted", "You may chat again.", topic="silence")
    note_in_history(moderator.pk, case.player, f"{done}, in case {case.pk}.", grounds)
    decision = case.decisions.create(
        moderator=moderator, verdict=verdict, note=note, reasons=case.reasons
    )
    decision.accounts.add(case.player)
    case.status, case.revision = LEADS_TO[verdict], case.revision + 1
    case.save()
