"""What every page loads besides itself."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from ganbate.base.http import require_valid
from ganbate.site import colours, current, logos, membership
from ganbate.site.models import Appearance

GROUND = "#0d1317"

kept_for_good = cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)


class ThemeForm(forms.Form):
    accent = forms.RegexField(r"\A[0-9a-f]{6}\Z", required=False)


@require_safe
@kept_for_good
def theme(request: HttpRequest) -> HttpResponse:
    """The colour comes from the address, so a process that has yet to hear of it answers alike."""
    require_valid(form := ThemeForm(request.GET))
    name = current.look().name
    escaped = "".join(f"\\{ord(each):06x}" for each in name)
    variables = {"site-name": f'"{escaped}"', "site-name-length": len(name)}
    if accent := form.cleaned_data["accent"]:
        variables["accent"] = colours.readable(accent)
    lines = "".join(f"  --{key}: {value};\n" for key, value in variables.items())
    return HttpResponse(f":root {{\n{lines}}}\n", content_type="text/css")


@require_safe
@kept_for_good
def logo(request: HttpRequest, digest: str) -> HttpResponse:
    if row := Appearance.objects.filter(logo_digest=digest).first():
        return HttpResponse(bytes(row.logo), content_type="image/png")
    raise Http404


@require_safe
@cache_control(public=True, max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    look = current.look()
    # English only: these are keywords of the manifest.
    icons = [_icon(static(f"icon-{side}.png"), side, "any maskable") for side in (192, 512)]
    described = {
        "name": look.name,
        "description": _("Play-money poker where every deal can be proved."),
        "start_url": "/poker",
        "scope": "/",
        "display": "standalone",
        "background_color": GROUND,
        "theme_color": GROUND,
        "icons": [_icon(look.logo_url, logos.SIDE, "any")] if look.logo_url else icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def announcement(request: HttpRequest) -> HttpResponse:
    showing = current.announcement_json() if membership.may_read_announcements(request) else None
    return JsonResponse({"announcement": showing})


def _icon(url: str, side: int, purpose: str) -> dict[str, str]:
    return {"src": url, "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
