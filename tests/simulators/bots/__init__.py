"""Bots and scripted opponents at a table, through the pure rules."""
