from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.core.exceptions import ValidationError

from ganbate.account_pages import suspended
from ganbate.accounts.models import User
from ganbate.accounts.names import fold


def email_field(required: bool = False) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    return forms.EmailField(
        label="E-mail address", required=required, max_length=254, widget=widget
    )


class PasswordCheckForm(forms.Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, fields: Any) -> None:
        super().__init__(fields)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise ValidationError("That is not your password.")


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    adult = forms.BooleanField(
        label="I am 18 or older",
        error_messages={"required": "This site is for adults. Confirm that you are 18 or older."},
    )
    # Not in Meta.fields: an address is kept only once it is confirmed.
    email = email_field()

    class Meta(BaseUserCreationForm.Meta):
        model = User
        fields = ("username",)


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not match."
    }

    def get_invalid_login_error(self) -> ValidationError:
        """Only someone who knows the password is told of a suspension."""
        name = fold(self.cleaned_data["username"])
        barred = User.objects.filter(folded_name=name, is_active=False).first()
        if self.request and barred and barred.check_password(self.cleaned_data["password"]):
            return ValidationError(suspended.turn_away(self.request, barred), code="inactive")
        return super().get_invalid_login_error()
