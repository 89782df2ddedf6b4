"""What a viewer may see of a table, arranged for the templates."""
