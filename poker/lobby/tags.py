from django import template

from poker.lobby import listing
from poker.lobby.my_tables import my_tables
from poker.models import Table

register = template.Library()
register.simple_tag(listing.busiest)
register.simple_tag(my_tables)


@register.filter
def places(table: Table) -> list[str]:
    """What is in each seat, for drawing."""
    free = table.seat_count - table.seated
    return ["person"] * table.people + ["bot"] * table.bots + ["free"] * free
