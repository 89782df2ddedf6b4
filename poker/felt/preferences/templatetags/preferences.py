from django import template

from poker.felt.drawing.presets import MOST_CHOSEN
from poker.felt.preferences.models import LOOKS, PRESETS, SWITCHES, Preferences

register = template.Library()


@register.simple_tag
def preferences_of(user_id: int | None) -> Preferences:
    return Preferences.of(user_id)


@register.simple_tag
def preferences_offered() -> dict[str, object]:
    """Each one's name and label, and what there is to choose from."""
    labels = {field.name: field.verbose_name for field in Preferences._meta.fields}
    return {
        "switches": [(name, labels[name]) for name in SWITCHES],
        "looks": [(name, labels[name], looks) for name, looks in LOOKS.items()],
        "presets": [(name, labels[name], sizes) for name, sizes in PRESETS.items()],
        "most_presets": MOST_CHOSEN,
    }
