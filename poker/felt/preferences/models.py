from django.conf import settings
from django.db import models

SWITCHES = ("turn_alert", "low_time_warning", "game_sounds", "four_colours", "big_blinds")


class Preferences(models.Model):
    """An account has a row once it has changed something. The labels are the table's own."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    turn_alert = models.BooleanField("Chime on my turn", default=True)
    low_time_warning = models.BooleanField("Warn when time is low", default=True)
    game_sounds = models.BooleanField("Card and chip sounds", default=True)
    four_colours = models.BooleanField("Four-colour deck", default=False)
    big_blinds = models.BooleanField("Count in big blinds", default=False)

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"Preferences of account {self.user_id}"

    @classmethod
    def of(cls, user_id: int | None) -> "Preferences":
        """For a guest, or an account with no row, the defaults, which belong to nobody."""
        return (cls.objects.filter(user_id=user_id).first() if user_id else None) or cls()

    @property
    def switched_on(self) -> list[str]:
        return [name for name in SWITCHES if getattr(self, name)]

    def as_json(self) -> dict[str, bool]:
        return {
            "turnAlert": self.turn_alert,
            "lowTimeWarning": self.low_time_warning,
            "gameSounds": self.game_sounds,
            "fourColours": self.four_colours,
            "bigBlinds": self.big_blinds,
        }
