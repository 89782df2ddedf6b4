"""Locking rows, and the few queries that the ORM makes too slowly."""
