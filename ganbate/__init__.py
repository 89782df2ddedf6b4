"""The site: settings, routes, accounts and the processes that serve them."""
