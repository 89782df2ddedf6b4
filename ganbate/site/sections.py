"""Admin's menu, by the job that staff have in mind and not by the app that holds the rows."""

# English only: it is for staff.

from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import capfirst, slugify

# A page that is not named here is listed last, under its app's name.
SECTIONS = {
    "Reports and fair play": {
        "moderation.case": "Cases and reports",
        "moderation.decision": "Past decisions",
        "moderation.look": "Hands that staff have seen",
        "club.strike": "Players barred from leaderboards",
    },
    "Games": {
        "poker.table": "Tables",
        "poker.tournament": "Tournaments",
        "club.league": "Leagues",
        "poker.hand": "Hands played",
    },
    "Members": {
        "accounts.user": "Accounts",
        "venue.invitation": "Invitations",
        "auth.group": "Staff roles",
    },
    "Coins": {
        "wallet.account": "Balances",
        "wallet.transfer": "Payments and adjustments",
        "wallet.entry": "Statements",
    },
    "The site": {
        "venue.announcement": "Announcements",
        "venue.appearance": "Logo, colour and contact",
        "venue.staffaction": "Staff actions",
        "venue.backup": "Backups",
        "poker.audit": "Audits of the books",
    },
}
PAGES = {label: (title, name) for title, pages in SECTIONS.items() for label, name in pages.items()}


class StaffSite(AdminSite):
    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        sections: dict[str, list[Any]] = {title: [] for title in SECTIONS}
        apps = super().get_app_list(request, app_label)
        found = {page["model"]._meta.label_lower: page for app in apps for page in app["models"]}
        for label in sorted(found, key=[*PAGES, *found].index):
            title, name = place_of(found[label]["model"]._meta)
            sections.setdefault(title, []).append(found[label] | {"name": name})
        home = f"{reverse('admin:index')}#content-main"
        return [
            {"name": title, "app_label": slugify(title), "app_url": home, "models": pages}
            for title, pages in sections.items()
            if pages
        ]

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")


def place_of(opts: Any) -> tuple[str, str]:
    """A model's section, and the name of its page there."""
    usual = str(opts.app_config.verbose_name), str(capfirst(opts.verbose_name_plural))
    return PAGES.get(opts.label_lower, usual)
