"""The Moderators group may decide cases, strike from the leaderboards and read the room."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.db.models.signals import post_migrate

GROUP = "Moderators"
PERMISSIONS = {
    "club": ["view_strike", "add_strike", "delete_strike"],
    "moderation": ["view_case", "decide_case"],
    "poker": ["view_table", "view_hand"],
    "wallet": ["view_account", "view_entry", "view_transfer"],
}


def create_group(using: str, apps: Apps = installed, **_: Any) -> None:
    """Runs after every migration. It only adds, so what an operator granted stays."""
    try:
        groups = apps.get_model("auth", "Group").objects.using(using)
        permissions = apps.get_model("auth", "Permission").objects.using(using)
    except LookupError:
        return
    group, _created = groups.get_or_create(name=GROUP)
    for label, names in PERMISSIONS.items():
        # Django's own turn to make them may come after this.
        create_permissions(installed.get_app_config(label), verbosity=0, using=using, apps=apps)
        group.permissions.add(
            *permissions.filter(content_type__app_label=label, codename__in=names)
        )


class ModerationConfig(AppConfig):
    name = "moderation"

    def ready(self) -> None:
        post_migrate.connect(create_group, sender=self)
