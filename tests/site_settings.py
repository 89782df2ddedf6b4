"""For a site that a test starts: the real settings, with passwords that are quick to hash."""

from ganbate.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
