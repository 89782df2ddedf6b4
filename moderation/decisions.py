"""What staff do about a case. Nothing else warns or suspends anyone."""

# English only: staff read these words. What a player is told is a phrase.

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from ganbate.accounts.models import User
from ganbate.base.admin import note_in_history
from ganbate.base.db.locks import locked
from ganbate.base.phrases import phrase
from ganbate.base.refusals import BadInputError, ForbiddenError, RefusalError
from ganbate.notices.inbox import tell
from moderation import reports
from moderation.models import Bookmark, Case, Decision, Pair, Status, Verdict, dump
from poker.felt.chat import speaking
from poker.tables import suspensions

LEADS_TO = {
    Verdict.DISMISS: Status.DISMISSED,
    Verdict.WATCH: Status.WATCHED,
    Verdict.WARN: Status.WARNED,
    Verdict.SUSPEND: Status.SUSPENDED,
    Verdict.REINSTATE: Status.WATCHED,
    Verdict.SILENCE: Status.SILENCED,
    Verdict.LIFT_SILENCE: Status.WATCHED,
}
ABOUT_ACCOUNTS = (Verdict.WARN, Verdict.SUSPEND, Verdict.REINSTATE)
SILENCE_LENGTHS = {1: "1 day", 7: "7 days", 30: "30 days", 0: "Until lifted"}


@transaction.atomic
def decide(
    case_id: int,
    moderator: User,
    revision: int,
    verdict: Verdict,
    note: str,
    accounts: Sequence[User] = (),
    warning: str = "",
    reason: str = "",
    days: int = 0,
) -> dict[User, str]:
    """Returns the accounts that were skipped, and why.

    `revision` is that of the case as the moderator saw it. A silence of 0 `days` has no end.
    """
    accounts = accounts if verdict in ABOUT_ACCOUNTS else ()
    _check(verdict, accounts, warning, reason)
    # The scan locks a ring and its parts in no fixed order, so the two take turns.
    locked(Bookmark.objects.all())
    [case] = locked(Case.objects.filter(pk=case_id))
    if case.ring_id:
        raise RefusalError("merged", "This case is now part of a ring's. Decide on that one.")
    if case.revision != revision:
        message = "Something has come in since you opened this case. It is shown now: look again."
        raise RefusalError("stale", message)
    note_in_history(moderator.pk, case, f"Decided: {verdict.label}.", note)
    grounds = {Verdict.WARN: warning, Verdict.SUSPEND: reason}.get(verdict, note)
    skipped = {account: why for account in accounts if (why := _why_not(verdict, account))}
    note += "".join(f"\n{account}: Skipped. {why}" for account, why in skipped.items())
    accounts = [account for account in accounts if account not in skipped]
    if verdict in (Verdict.SILENCE, Verdict.LIFT_SILENCE):
        accounts = case.accounts()
    until = timezone.now() + timedelta(days=days) if days else None
    if verdict is Verdict.SILENCE:
        note += f"\nSilenced {_lasting(until)}."
    decision = case.decisions.create(
        moderator=moderator, verdict=verdict, note=note, reasons=case.reasons
    )
    decision.accounts.set(accounts)
    case.status, case.revision = LEADS_TO[verdict], case.revision + 1
    for each in (case, *case.parts.all()):
        if pair := Pair.objects.filter(giver=each.giver_id, taker=each.taker_id).first():
            each.decided_totals = dump(pair.play.all_time)
        each.save()
    if case.status != Status.WATCHED:
        reports.close(case)
    for account in accounts:
        done = _carry_out(decision, account, grounds, until)
        note_in_history(moderator.pk, account, f"{done}, in case {case.pk}.", grounds)
    return skipped


def _carry_out(decision: Decision, account: User, grounds: str, until: datetime | None) -> str:
    """Says what it did."""
    if decision.verdict == Verdict.WARN:
        decision.warnings.create(user=account, text=grounds)
        tell(account.pk, "warned", phrase("notice.warned"), reverse("notices"), topic="warning")
        return "Warned"
    if decision.verdict == Verdict.SUSPEND:
        # This locks tables and wallets, which must not wait behind the case.
        transaction.on_commit(partial(suspensions.suspend, account, grounds))
        return "Suspended"
    if decision.verdict == Verdict.REINSTATE:
        transaction.on_commit(partial(suspensions.reinstate, account))
        return "Suspension lifted"
    if decision.verdict == Verdict.SILENCE:
        told = speaking.silence(account.pk, until).notice
        tell(account.pk, "silenced", told, topic="silence", until=until)
        return f"Silenced {_lasting(until)}"
    speaking.lift_silence(account.pk)
    tell(account.pk, "silence_lifted", phrase("notice.silence_lifted"), topic="silence")
    return "Silence lifted"


def _lasting(until: datetime | None) -> str:
    return f"until {until.day} {until:%B %Y, %H:%M} UTC" if until else "until further notice"


def _why_not(verdict: Verdict, account: User) -> str | None:
    if verdict is Verdict.SUSPEND:
        return suspensions.why_not_suspend(account)
    if verdict is Verdict.REINSTATE:
        return suspensions.why_not_reinstate(account)
    return "The account is closed." if account.closed_at else None


def _check(verdict: Verdict, accounts: Sequence[User], warning: str, reason: str) -> None:
    if verdict in ABOUT_ACCOUNTS and not accounts:
        raise BadInputError("no_account", f"Tick whom to {verdict}.")
    if verdict is Verdict.WARN and not warning:
        raise BadInputError("no_warning", "Write the warning that the player will read.")
    if verdict is Verdict.SUSPEND and not reason:
        raise BadInputError("no_reason", "Write the reason that the player will read.")
    for account in accounts:
        if verdict is not Verdict.WARN and (account.is_staff or account.is_superuser):
            message = f"{account} is staff, whom no case can suspend or reinstate."
            raise ForbiddenError("staff", message)
