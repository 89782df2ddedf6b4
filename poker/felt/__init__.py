"""A view of a table, arranged for the templates. It decides no rule, and sees only the view."""
