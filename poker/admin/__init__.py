"""Running the room. No page here shows a table's state, which holds its live seed and cards."""

from poker.admin import games, people
