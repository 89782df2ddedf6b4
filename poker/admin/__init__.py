"""Running the room. No page here shows a table's state, which holds its live seed and cards."""

from poker.admin import hands, people, tables
from poker.tournaments import admin as tournaments

__all__ = ["hands", "people", "tables", "tournaments"]
