"""The pages and routes of multi-table tournaments."""
