"""Bots: decisions from one seat's view. Pure: their dice come in as an argument."""
