"""Tables: their rules, their storage and their pages."""
