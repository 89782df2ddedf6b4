"""The site as a whole: settings, routes and processes. It imports the apps, and only `base`
and `accounts` lie below them.
"""
