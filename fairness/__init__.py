"""How hands are dealt and proved."""
