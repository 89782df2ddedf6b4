"""Who pays whom after a home game."""
