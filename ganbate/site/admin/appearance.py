from hashlib import sha256
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from ganbate.base.admin import StaffAdmin
from ganbate.site import colours, current, logos
from ganbate.site.models import Appearance

USUAL_ACCENT = "#f2b632"


class AppearanceForm(forms.ModelForm):  # type: ignore[type-arg]
    new_logo = forms.FileField(
        label="New logo",
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
        help_text=f"{logos.LIMITS} A square one suits best. It is shown on a dark ground.",
    )
    remove_logo = forms.BooleanField(label="Remove logo", required=False)
    accent = forms.RegexField(
        r"\A#[0-9a-fA-F]{6}\Z",
        label="Accent colour",
        widget=forms.ColorInput,
        help_text="For buttons and links. One that could not be read is shown in another shade. "
        f"The usual gold is {USUAL_ACCENT}.",
        error_messages={"invalid": f"Write the colour like {USUAL_ACCENT}."},
    )

    class Meta:
        model = Appearance
        fields = ("accent", "contact")
        help_texts = {
            "contact": "How to reach you. Anyone can read it, at the foot of the page. "
            "E-mail and web addresses become links."
        }

    def clean_new_logo(self) -> bytes | None:
        upload = self.cleaned_data["new_logo"]
        try:
            return logos.redraw(upload.read()) if upload else None
        except logos.LogoError as error:
            raise forms.ValidationError(str(error)) from None

    def clean_accent(self) -> str:
        return str(self.cleaned_data["accent"]).lower()


@admin.register(Appearance)
class AppearanceAdmin(StaffAdmin):
    """One page, with no list before it."""

    form = AppearanceForm
    readonly_fields = ("name", "present_logo")

    class Media:
        css = {"all": ["site/admin.css"]}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:venue_appearance_change", Appearance.ID)

    def get_object(self, request: HttpRequest, *_: Any, **__: Any) -> Appearance:
        return Appearance.objects.first() or Appearance(Appearance.ID, accent=USUAL_ACCENT)

    def get_fields(self, request: HttpRequest, obj: Appearance | None = None) -> Any:
        has_logo = obj and obj.logo_digest
        logo = ("present_logo", "new_logo", "remove_logo") if has_logo else ("new_logo",)
        return ("name", *logo, "accent", "contact")

    def save_model(self, request: HttpRequest, obj: Appearance, form: Any, change: bool) -> None:
        if logo := form.cleaned_data["new_logo"]:
            obj.logo, obj.logo_digest = logo, sha256(logo).hexdigest()[:16]
        elif form.cleaned_data["remove_logo"]:
            obj.logo, obj.logo_digest = b"", ""
        obj.save()
        transaction.on_commit(current.refresh)
        if "accent" in form.changed_data and (shade := colours.readable(obj.accent)) != obj.accent:
            told = f"{obj.accent} would be hard to make out, so pages show it as {shade}."
            self.message_user(request, told, messages.WARNING)

    def name(self, _: Appearance) -> str:
        return f"{current.look().name} (set by GANBATE_SITE_NAME)"

    @admin.display(description="Logo")
    def present_logo(self, row: Appearance) -> str:
        url = reverse("logo", args=[row.logo_digest])
        return format_html('<img class="present-logo" src="{}" alt="The logo">', url)
