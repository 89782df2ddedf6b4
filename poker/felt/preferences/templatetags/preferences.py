from django import template

from poker.felt.preferences.models import SWITCHES, Preferences

register = template.Library()


@register.simple_tag
def preferences_of(user_id: int | None) -> Preferences:
    return Preferences.of(user_id)


@register.simple_tag
def switches() -> list[tuple[str, str]]:
    """Each one's name and label."""
    labels = {field.name: str(field.verbose_name) for field in Preferences._meta.fields}
    return [(name, labels[name]) for name in SWITCHES]
