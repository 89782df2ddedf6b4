import unicodedata
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.core.validators import MinLengthValidator, RegexValidator
from django.db import models

BOT_SUFFIX = "-bot"
NAME_TAKEN = "That name is taken."
STANDING = {"is_active", "sessions_ended", "break_until", "closed_at"}


def fold(username: str) -> str:
    """What two names have in common when they differ only in letter case, in any script."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).casefold())


class Users(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold(username or ""))


class User(auth.AbstractUser):
    username = models.CharField(
        max_length=20,
        unique=True,
        help_text="3 to 20 letters, digits, dots, hyphens or underscores.",
        validators=[
            MinLengthValidator(3, "A name has 3 to 20 characters."),
            RegexValidator(
                r"\A[\w.-]+\Z", "Use only letters, digits, dots, hyphens or underscores."
            ),
        ],
        error_messages={"unique": NAME_TAKEN},
    )
    # SQLite's LOWER() knows only ASCII, so the unique key is worked out here.
    folded_name = models.CharField(max_length=80, unique=True, editable=False)
    is_bot = models.BooleanField(default=False, editable=False)
    confirmed_adult_at = models.DateTimeField(null=True, editable=False)
    break_until = models.DateTimeField(null=True, editable=False)
    closed_at = models.DateTimeField(null=True, editable=False)
    # Raising this signs the account out everywhere, for good.
    sessions_ended = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[Users] = Users()
    REQUIRED_FIELDS: ClassVar[list[str]] = []

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Changes the STANDING columns only when `update_fields` names them.

        Django's forms save the whole row. A password change would otherwise undo a break or a
        suspension that began while the password was being hashed.
        """
        self.folded_name = fold(self.username)
        if not self._state.adding and kwargs.get("update_fields") is None:
            columns = {field.name for field in self._meta.concrete_fields if not field.primary_key}
            kwargs["update_fields"] = columns - STANDING
        super().save(*args, **kwargs)

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}:{self.sessions_ended}"

    def clean(self) -> None:
        super().clean()
        # Admin's form leaves None in place of a name that it has refused.
        folded = fold(self.username or "")
        if folded.endswith(BOT_SUFFIX) and not self.is_bot:
            raise ValidationError({"username": f"Only the house's bots end in {BOT_SUFFIX}."})
        if User.objects.filter(folded_name=folded).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})
