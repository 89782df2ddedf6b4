"""How a player likes the table to look and sound."""
