"""Hands as records and as files. Pure."""
