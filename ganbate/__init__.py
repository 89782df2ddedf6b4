"""The site as a whole. `base`, `accounts`, `notices` and `site` are the floor that the apps stand
on. The rest is the roof, which imports them: routes, processes and the pages that span the apps.
"""
