"""Poker itself, as a pure library: no Django, I/O, clock or randomness."""
