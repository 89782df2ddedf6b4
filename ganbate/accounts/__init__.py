"""Accounts, their names and their sessions."""
