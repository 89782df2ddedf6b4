"""What a case's page shows. It reads totals that the scan keeps, and never counts hands."""

# English only: only staff read this.

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from ganbate.accounts.models import User
from moderation import repayments
from moderation.charts import flow_chart, ring_chart
from moderation.models import Case, Decision, Pair
from moderation.signals.rings import MOST_LINKS
from moderation.signals.tallies import Exhibit, PairTally
from poker.models import Hand, SeatResult

PARTNERS = 5
EXHIBITS = 10
LATEST = 25


def cases_for(moderator: User) -> QuerySet[Case]:
    """Nobody reviews a case about themself, which would also name those who reported them."""
    cases = Case.objects.select_related("giver", "taker", "player", "hand__table", "ring")
    cases = cases.defer("hand__record", "hand__table__state")
    if moderator.is_superuser:
        return cases
    played = SeatResult.objects.filter(user=moderator).values("hand")
    own = Q(giver=moderator) | Q(taker=moderator) | Q(player=moderator) | Q(hand__in=played)
    parts = Case.objects.filter(Q(giver=moderator) | Q(taker=moderator), ring__isnull=False)
    rings = parts.values("ring")
    return cases.exclude(own | Q(pk__in=rings) | Q(ring__in=rings))


def dossier(case: Case, accounts: list[User], moderator: User) -> dict[str, Any]:
    context: dict[str, Any] = {}
    parties = [] if case.hand or case.name else [_party(account, accounts) for account in accounts]
    pairs = [pair for _, won_from, lost_to in parties for pair in (*won_from, *lost_to)]
    if case.giver and case.taker:
        pairs = list(Pair.objects.filter(giver=case.giver, taker=case.taker))
        tally = pairs[0].play if pairs else PairTally()
        recent = tally.recent(timezone.now())
        context["periods"] = {"All time": tally.all_time, "This week and last": recent}
        context["chart"] = flow_chart(pairs[0].load_trail() if pairs else [])
    if case.name and not case.ring:
        context["parts"] = parts = _parts_of(case)
        pairs = [pair for _, pair in parts]
        context["ring_chart"] = ring_chart({(p.giver, p.taker): p.net for p in pairs})
    about_them = Q(giver__in=accounts) | Q(taker__in=accounts) | Q(player__in=accounts)
    their_rings = Q(pk__in=Case.objects.filter(about_them).values("ring"))
    related = cases_for(moderator).filter(about_them | their_rings, ring=None).exclude(pk=case.pk)
    decisions = Decision.objects.filter(Q(case=case) | Q(case__ring=case))
    decisions = decisions.select_related("moderator")
    looks = case.looks.select_related("moderator", "hand__table")
    reports = case.reports.select_related("reporter", "table", "hand")
    return context | {
        "accounts": accounts,
        "parties": parties,
        "exhibits": _exhibits(pairs, moderator),
        "reports": reports.defer("table__state", "hand__record").order_by("-pk")[: 4 * LATEST],
        "repayments": list(repayments.made_from(case)),
        "related": related.order_by("-severity", "-score")[:LATEST],
        "decisions": decisions.prefetch_related("accounts", "warnings__user").order_by("-pk"),
        "looks": looks.defer("hand__record", "hand__table__state").order_by("-pk")[:LATEST],
    }


def _parts_of(ring: Case) -> list[tuple[Case, Pair]]:
    """Those whose giver is still behind, the biggest first."""
    its_own = Exists(ring.parts.filter(giver=OuterRef("giver"), taker=OuterRef("taker")))
    rows = Pair.objects.filter(its_own, giver__in=ring.parts.values("giver"), net__gt=0)
    pairs = _biggest(rows, MOST_LINKS)
    parts = {(p.giver_id, p.taker_id): p for p in ring.parts.select_related("giver", "taker")}
    # A ring may be taken into a larger one while its page is drawn.
    return [(part, pair) for pair in pairs if (part := parts.get((pair.giver_id, pair.taker_id)))]


def _party(account: User, in_the_case: list[User]) -> tuple[User, list[Pair], list[Pair]]:
    """With the others whom it has won most from, and lost most to."""
    pairs = Pair.objects.filter(net__gt=0)
    won_from = pairs.filter(taker=account).exclude(giver__in=in_the_case)
    lost_to = pairs.filter(giver=account).exclude(taker__in=in_the_case)
    return account, _biggest(won_from), _biggest(lost_to)


def _biggest(pairs: QuerySet[Pair], most: int = PARTNERS) -> list[Pair]:
    # Ranked by themselves first, so that only the few that are shown are joined and read.
    top = Pair.objects.filter(pk__in=pairs.order_by("-net").values("pk")[:most])
    return list(top.select_related("giver", "taker").defer("trail").order_by("-net"))


def _exhibits(pairs: Iterable[Pair], moderator: User) -> list[tuple[Hand, Pair, Exhibit]]:
    found = [(pair, exhibit) for pair in pairs for exhibit in pair.play.exhibits]
    found.sort(key=lambda each: (each[1].weight, each[1].given_blinds), reverse=True)
    del found[EXHIBITS:]
    hands = Hand.objects.select_related("table").defer("record", "table__state")
    if not moderator.is_superuser:
        # They may not open a hand that they played.
        hands = hands.exclude(results__user=moderator)
    by_id = hands.in_bulk([int(exhibit.key) for _, exhibit in found])
    return [(by_id[int(e.key)], pair, e) for pair, e in found if int(e.key) in by_id]
