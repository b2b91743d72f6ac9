"""Forms for signing up, logging in, and changing a password or preferences."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.utils.translation import gettext_lazy as _

from charsheet.accounts import services
from charsheet.accounts.models import User, fold_case

PASSWORD_HELP = _("At least 8 characters, and not a common one.")


class SignUpForm(auth_forms.UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "units"]
        field_classes = {"username": auth_forms.UsernameField}
        help_texts = {"username": _("Letters and digits, with no spaces.")}

    field_order = ["username", "password1", "password2", "units"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(folded_name=fold_case(username)).exists():
            raise self.instance.unique_error_message(User, ["username"])
        return username


class LogInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("The username or the password is wrong."),
    }

    def confirm_login_allowed(self, user: Any) -> None:
        if user.is_closed_demo:
            raise forms.ValidationError(_("The demo is turned off on this site."))


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""

    def save(self, commit: bool = True) -> Any:
        services.set_password(user=self.user, password=self.cleaned_data["new_password1"])
        return self.user


class PasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    """Also asks for the old password."""


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["units"]
