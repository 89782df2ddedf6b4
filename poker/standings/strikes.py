"""Staff keep an account off the leaderboards, and put it back."""

from django.db import transaction
from django.urls import reverse

from ganbate.accounts.models import User
from ganbate.notices.inbox import tell
from poker.standings.models import Strike


@transaction.atomic
def strike(user: User, reason: str) -> Strike:
    told = f"Staff have struck you from the leaderboards. Their reason: {reason}"
    tell(user.pk, "struck", told, reverse("leaderboard"), topic="strike")
    return Strike.objects.create(user=user, reason=reason)


@transaction.atomic
def lift(user: User) -> bool:
    """False if it has been lifted already."""
    lifted, _ = Strike.objects.filter(user=user).delete()
    if lifted:
        told = "Staff have put you back on the leaderboards, with all your results."
        tell(user.pk, "strike_lifted", told, reverse("leaderboard"), topic="strike")
    return bool(lifted)
