from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.core.exceptions import ValidationError

from ganbate.accounts.models import User, fold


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

    def get_invalid_login_error(self) -> ValidationError:
        """Only someone who knows the password is told of a suspension."""
        name = fold(self.cleaned_data["username"])
        barred = User.objects.filter(folded_name=name, is_active=False).first()
        if barred and barred.check_password(self.cleaned_data["password"]):
            return ValidationError("Staff have suspended this account.", code="inactive")
        return super().get_invalid_login_error()
