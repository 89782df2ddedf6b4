"""The preflop trainer."""
