"""A table's page: its views, forms, fragments and socket, with chat and preferences."""
