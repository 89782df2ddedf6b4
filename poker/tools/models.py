from django.conf import settings
from django.db import models


class PreflopNotebook(models.Model):
    """An account's progress in the preflop trainer, and its own charts."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    # A `preflop.notebooks.Notebook`.
    contents = models.JSONField(default=dict)

    # English only: for admin.
    def __str__(self) -> str:
        return f"Preflop notebook of account {self.pk}"
