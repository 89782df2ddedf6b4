"""Django's own `runserver` would serve pages with no sockets and no clocks."""

from ganbate.management.commands.serve import Command

__all__ = ["Command"]
