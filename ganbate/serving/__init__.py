"""The processes that serve the site, and what runs inside them."""
