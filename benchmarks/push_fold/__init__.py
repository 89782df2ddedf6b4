"""Computes the preflop trainer's heads-up push/fold charts."""
