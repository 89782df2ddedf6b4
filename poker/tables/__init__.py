"""The one way to change a table, and what is saved with it. It knows no page."""
