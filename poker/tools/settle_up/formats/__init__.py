"""A game as text: people's tables, the page's rows, the link and the exports. Pure."""
