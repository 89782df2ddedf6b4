from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from ganbate.base.admin import AddOnlyAdmin
from ganbate.site import current
from ganbate.site.models import Announcement

DAY = 24 * 60
# By the minute.
LENGTHS = {
    5: "5 minutes",
    15: "15 minutes",
    60: "1 hour",
    360: "6 hours",
    DAY: "1 day",
    3 * DAY: "3 days",
    7 * DAY: "7 days",
    30 * DAY: "30 days",
}


class AnnouncementForm(forms.ModelForm):  # type: ignore[type-arg]
    minutes = forms.TypedChoiceField(label="Show it for", choices=LENGTHS, coerce=int, initial=60)

    class Meta:
        model = Announcement
        fields = ("text",)
        widgets = {"text": forms.TextInput({"size": 80})}
        help_texts = {
            "text": "Up to 200 characters. It shows on every page and table, to guests too."
        }


@admin.register(Announcement)
class AnnouncementAdmin(AddOnlyAdmin):
    add_form = AnnouncementForm
    list_display = fields = ("text", "status", "made_at", "ends_at")
    actions = ("end",)

    def save_model(self, request: HttpRequest, obj: Announcement, form: Any, change: bool) -> None:
        obj.ends_at = timezone.now() + timedelta(minutes=form.cleaned_data["minutes"])
        obj.save()
        transaction.on_commit(current.refresh)

    @admin.action(description="End now", permissions=["run"])
    def end(self, request: HttpRequest, announcements: QuerySet[Announcement]) -> None:
        now = timezone.now()
        for each in announcements:
            if Announcement.objects.filter(pk=each.pk, ends_at__gt=now).update(ends_at=now):
                self.say_done(request, each, "Ended.")
            else:
                self.say_skipped(request, each, "It has ended already.")
        transaction.on_commit(current.refresh)

    def status(self, row: Announcement) -> str:
        if row.ends_at <= timezone.now():
            return "Ended"
        showing = current.announcement()
        return "Behind a newer one" if showing and showing.id > row.pk else "Showing"
