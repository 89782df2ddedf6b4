from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm

from ganbate.accounts.models import User


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    adult = forms.BooleanField(
        label="I am 18 or older",
        error_messages={"required": "Ganbate is for adults. Confirm that you are 18 or older."},
    )

    class Meta(BaseUserCreationForm.Meta):
        model = User
        fields = ("username",)


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not match."
    }
