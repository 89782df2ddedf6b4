from django import template

from poker.overview import overview

register = template.Library()
register.simple_tag(overview)
