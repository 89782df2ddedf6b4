"""What staff do about a case. Nothing else warns or suspends anyone."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from ganbate.accounts.models import User
from ganbate.base.admin import note_in_history
from ganbate.base.db.locks import locked
from ganbate.base.refusals import BadInputError, ForbiddenError, RefusalError
from ganbate.notices.inbox import tell
from moderation import storage
from moderation.models import Bookmark, Case, Decision, Pair, PlayerWarning, Status, Verdict
from poker.felt.chat import speaking
from poker.felt.chat.models import lasting
from poker.tables import suspensions

WARNED = "Staff have sent you a warning. It is shown whenever you are not in a hand."
LEADS_TO = {
    Verdict.DISMISS: Status.DISMISSED,
    Verdict.WATCH: Status.WATCHED,
    Verdict.WARN: Status.WARNED,
    Verdict.SUSPEND: Status.SUSPENDED,
    Verdict.REINSTATE: Status.WATCHED,
    Verdict.SILENCE: Status.SILENCED,
    Verdict.LIFT_SILENCE: Status.WATCHED,
}
ABOUT_ACCOUNTS = {
    Verdict.WARN: "Warned",
    Verdict.SUSPEND: "Suspended",
    Verdict.REINSTATE: "Suspension lifted",
}
ABOUT_CHAT = (Verdict.SILENCE, Verdict.LIFT_SILENCE)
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
) -> dict[User, str]:
    """Returns the accounts that were skipped, and why.

    `revision` is that of the case as the moderator saw it.
    """
    accounts = accounts if verdict in ABOUT_ACCOUNTS else ()
    _check(verdict, accounts, warning, reason)
    # The scan locks a ring and its parts in no fixed order, so the two take turns.
    locked(Bookmark.objects.all())
    case = _as_seen(case_id, revision)
    grounds = {Verdict.WARN: warning, Verdict.SUSPEND: reason}.get(verdict, note)
    skipped = {account: why for account in accounts if (why := _why_not(verdict, account))}
    note += "".join(f"\n{account}: Skipped. {why}" for account, why in skipped.items())
    accounts = [account for account in accounts if account not in skipped]
    decision = Decision.objects.create(
        case=case, moderator=moderator, verdict=verdict, note=note, reasons=case.reasons
    )
    decision.accounts.set(accounts)
    case.status, case.revision = LEADS_TO[verdict], case.revision + 1
    for each in (case, *case.parts.all()):
        if pair := Pair.objects.filter(giver=each.giver_id, taker=each.taker_id).first():
            each.decided_totals = storage.dump(storage.tally_of(pair).all_time)
        each.save()
    for account in accounts:
        done = f"{ABOUT_ACCOUNTS[verdict]}, in case {case.pk}."
        note_in_history(moderator.pk, account, done, grounds)
        if verdict is Verdict.WARN:
            PlayerWarning.objects.create(decision=decision, user=account, text=warning)
            tell(account.pk, "warned", WARNED, reverse("notices"), topic="warning")
        elif verdict is Verdict.SUSPEND:
            # This locks tables and wallets, which must not wait behind the case.
            transaction.on_commit(partial(suspensions.suspend, account, reason))
        else:
            transaction.on_commit(partial(suspensions.reinstate, account))
    return skipped


@transaction.atomic
def decide_on_chat(
    case_id: int, moderator: User, revision: int, verdict: Verdict, note: str, days: int
) -> None:
    """For a case about one player. A silence of 0 days lasts until it is lifted."""
    case = _as_seen(case_id, revision)
    assert case.player is not None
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


def _as_seen(case_id: int, revision: int) -> Case:
    """Locks the case, and refuses if it has changed since the moderator saw it."""
    [case] = locked(Case.objects.filter(pk=case_id))
    if case.ring_id:
        raise RefusalError("merged", "This case is now part of a ring's. Decide on that one.")
    if case.revision != revision:
        message = "Something has come in since you opened this case. It is shown now: look again."
        raise RefusalError("stale", message)
    return case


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
