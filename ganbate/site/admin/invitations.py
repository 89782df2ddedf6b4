from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from ganbate.base.admin import AddOnlyAdmin
from ganbate.site import invitations, membership
from ganbate.site.models import Arrival, Invitation

MOST_USES = 1000
MOST_DAYS = 365
NAMES_IN_THE_LIST = 5


class InvitationForm(forms.ModelForm):  # type: ignore[type-arg]
    uses = forms.IntegerField(
        min_value=1, max_value=MOST_USES, initial=1, help_text="How many accounts it may make."
    )
    days = forms.IntegerField(
        min_value=1, max_value=MOST_DAYS, initial=7, help_text="How long it lasts."
    )

    class Meta:
        model = Invitation
        fields = ("note",)
        help_texts = {"note": "Whom it is for. Only staff see this."}


def _revoke(invitation: Invitation, reason: str) -> str:
    invitations.revoke(invitation)
    return "Revoked."


@admin.register(Invitation)
class InvitationAdmin(AddOnlyAdmin):
    add_form = InvitationForm
    list_display = ("__str__", "note", "status", "taken", "came", "made_by", "expires_at")
    fields = ("note", "status", "taken", "made_by", "made_at", "expires_at")
    search_fields = ("note", "arrivals__user__username", "made_by__username")
    search_help_text = "By its note, or the name of someone who made it or came by it."
    actions = ("revoke",)

    class Media:
        css = {"all": ["site/admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        first = Arrival.objects.select_related("user").order_by("at")[:NAMES_IN_THE_LIST]
        arrivals = Prefetch("arrivals", first, to_attr="first_arrivals")
        return Invitation.objects.select_related("made_by").prefetch_related(arrivals)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.made_by, obj.uses = request.user, form.cleaned_data["uses"]
        obj.expires_at = timezone.now() + timedelta(days=form.cleaned_data["days"])
        obj.save()

    def construct_change_message(self, request: HttpRequest, form: Any, *_: Any, **__: Any) -> Any:
        made = form.instance
        return f"Made, to let {made.uses} join by {made.expires_at:%Y-%m-%d %H:%M} UTC."

    def response_post_save_add(self, request: HttpRequest, obj: Invitation) -> Any:
        """To its page, which has the link."""
        return redirect("admin:venue_invitation_change", obj.pk)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["is_invite_only"] = membership.is_invite_only()
        if invitation := context["original"]:
            context["arrivals"] = invitation.arrivals.select_related("user").order_by("at")
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.action(description="Revoke", permissions=["run"])
    def revoke(self, request: HttpRequest, rows: QuerySet[Invitation]) -> HttpResponse | None:
        return self.ask_why_then(request, rows, _revoke)

    @admin.display(description="Status")
    def status(self, invitation: Invitation) -> str:
        return invitation.status.capitalize()

    @admin.display(description="Used")
    def taken(self, invitation: Invitation) -> str:
        return f"{invitation.used} of {invitation.uses}"

    @admin.display(description="Who came")
    def came(self, invitation: Any) -> str:
        names = ", ".join(each.user.username for each in invitation.first_arrivals)
        more = invitation.used - len(invitation.first_arrivals)
        return f"{names} and {more} more" if names and more else names
