"""The queue, a case's page, and the logs of what staff saw and decided."""

from collections.abc import Iterator
from typing import Any, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.text import Truncator

from ganbate.accounts.access import PlayerRequest
from ganbate.accounts.models import User
from ganbate.base.admin import ReadOnlyAdmin, note_in_history
from ganbate.base.refusals import ForbiddenError, NotFoundError, RefusalError
from moderation import decisions, repayments, reports
from moderation.dossier import cases_for, dossier
from moderation.forms import AnswerForm, DecisionForm, RepaymentForm
from moderation.models import Case, Decision, Look, Status
from poker.archive.hand_page import replayer
from poker.felt.chat.models import Silence
from poker.models import Hand
from wallet.amounts import coins


class StatusFilter(admin.SimpleListFilter):
    """With nothing chosen, the queue: whatever is open or watched."""

    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, Any]]:
        return [*Status.choices, ("all", "All")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        unfiltered, *others = super().choices(changelist)
        yield from ({**unfiltered, "display": "In the queue"}, *others)

    def queryset(self, request: HttpRequest, cases: QuerySet[Case]) -> QuerySet[Case]:
        if self.value() is None:
            return cases.filter(status__in=[Status.OPEN, Status.WATCHED])
        if self.value() in Status.values:
            return cases.filter(status=self.value())
        return cases.exclude(status=Status.MERGED)


@admin.register(Case)
class CaseAdmin(ReadOnlyAdmin):
    list_display = ("level", "about", "why", "status", "last_news")
    list_display_links = ("about",)
    list_filter = (StatusFilter, "severity")
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    ordering = ("-severity", "-score", "-news_at")
    search_fields = (
        "giver__username",
        "taker__username",
        "player__username",
        "parts__giver__username",
        "parts__taker__username",
    )
    search_help_text = "By a player's name."

    class Media:
        css = {"all": ["moderation/moderation.css"]}

    @admin.display(description="Severity", ordering="severity")
    def level(self, case: Case) -> str:
        badge = '<span class="severity severity-{}">{}</span>'
        return format_html(badge, case.severity, case.get_severity_display())

    @admin.display(description="Case")
    def about(self, case: Case) -> str:
        return str(case)

    @admin.display(description="Why")
    def why(self, case: Case) -> str:
        return Truncator(" ".join(case.reasons)).chars(220)

    @admin.display(description="Last news", ordering="news_at")
    def last_news(self, case: Case) -> str:
        return date_format(case.news_at, "j M, H:i")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return cases_for(cast(PlayerRequest, request).user)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.evidence_view)
        hand = path("<int:case_id>/hands/<int:hand_id>/", view, name="moderation_case_hand")
        return [hand, *super().get_urls()]

    def evidence_view(self, request: PlayerRequest, case_id: int, hand_id: int) -> HttpResponse:
        """A hand with all its cards up. Nothing else shows staff a card that was not shown."""
        case, moderator = self._case(request, case_id), request.user
        public = Hand.objects.filter(table__is_private=False).select_related("table")
        hand = public.defer("table__state").filter(pk=hand_id).first()
        dealt_in = {player.person.id for player in hand.load().players} if hand else set()
        accused = set() if case.hand_id else {account.pk for account in case.accounts()}
        if hand is None or not (hand.pk == case.hand_id or accused & dealt_in):
            raise NotFoundError("no_such_hand", "This case has no such hand.")
        if moderator.pk in dealt_in and not moderator.is_superuser:
            raise ForbiddenError("own_hand", "You played in this hand, so another must review it.")
        seen = hand.seen_by(None).with_all_cards_up()
        page = replayer(request, hand, seen, "moderation/evidence.html", case=case)
        case.looks.create(moderator=moderator, hand=hand)
        note_in_history(moderator.pk, hand, "Saw every card.", f"To review case {case.pk}.")
        return page

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        case, moderator = self._case(request, object_id), cast(PlayerRequest, request).user
        accounts = case.accounts()
        silence = Silence.objects.on(case.player_id) if case.player_id else None
        may_decide = moderator.has_perm("moderation.decide_case")
        may_repay = may_decide and moderator.has_perm("wallet.add_transfer")
        pressed = request.POST.get("do", "decide") if request.method == "POST" else None
        if pressed is not None and not (may_repay if pressed == "repay" else may_decide):
            raise PermissionDenied
        sent = {pressed: request.POST}
        decision = DecisionForm(sent.get("decide"), case, accounts, silenced=bool(silence))
        answer = AnswerForm(sent.get("answer"), case)
        repayment = RepaymentForm(sent.get("repay"), case, accounts)
        for form, do in (
            (decision, self._decide),
            (answer, self._answer),
            (repayment, self._repay),
        ):
            if form.is_valid():
                try:
                    do(request, case, moderator, form.cleaned_data)
                    return redirect(case)
                except RefusalError as refusal:
                    form.add_error(None, refusal.message)
        context = self.admin_site.each_context(request) | dossier(case, accounts, moderator)
        context |= {"title": str(case), "case": case, "silence": silence}
        context |= {"form": decision, "answer": answer, "repayment": repayment}
        context |= {"may_decide": may_decide, "may_repay": may_repay}
        return render(request, "admin/moderation/case/review.html", context)

    def _decide(self, request: HttpRequest, case: Case, by: User, fields: dict[str, Any]) -> None:
        skipped = decisions.decide(case.pk, by, **fields)
        messages.success(request, f"Your decision on {case} is recorded.")
        for account, reason in skipped.items():
            self.say_skipped(request, account, reason)

    def _answer(self, request: HttpRequest, case: Case, by: User, fields: dict[str, Any]) -> None:
        reports.answer(case, by, **fields)
        messages.success(request, f"Your answer is sent to {fields['report'].reporter}.")

    def _repay(self, request: HttpRequest, case: Case, by: User, fields: dict[str, Any]) -> None:
        what = f"{coins(fields['amount'])} Coins to {fields['player']}"
        if repayments.repay(case, by, **fields):
            messages.success(request, f"You gave {what}.")
        else:
            messages.warning(request, f"The {what} had been given already, so no more were.")

    def _case(self, request: HttpRequest, case_id: int | str) -> Case:
        if not self.has_view_permission(request):
            raise PermissionDenied
        case: Case | None = self.get_object(request, str(case_id))
        if case is None:
            raise NotFoundError("no_such_case", "There is no such case.")
        return case


class Log(ReadOnlyAdmin):
    list_display_links = None
    search_fields = ("moderator__username",)
    search_help_text = "By a moderator's name."

    @admin.display(description="Case")
    def about(self, row: Decision | Look) -> str:
        url = Case(pk=row.case_id).get_absolute_url()
        return format_html('<a href="{}">Case {}</a>', url, row.case_id)


@admin.register(Decision)
class DecisionAdmin(Log):
    list_display = ("made_at", "moderator", "verdict", "about", "note")
    list_filter = ("verdict",)
    list_select_related = ("moderator",)


@admin.register(Look)
class LookAdmin(Log):
    list_display = ("at", "moderator", "seen", "about")
    list_select_related = ("moderator", "hand__table")

    @admin.display(description="Hand")
    def seen(self, look: Look) -> str:
        return f"{look.hand.table.name} #{look.hand.number}"
