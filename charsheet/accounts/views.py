"""Pages for signing up, and for changing preferences or a password."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import PasswordResetConfirmView
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from charsheet.accounts import services
from charsheet.accounts.forms import NewPasswordForm, PasswordForm, PreferencesForm, SignUpForm
from charsheet.accounts.models import User
from charsheet.accounts.requests import UserRequest
from charsheet.accounts.signup_links import Pass
from charsheet.core.idempotency import use_key
from charsheet.core.models import Receipt
from charsheet.ui.forms import post_data
from charsheet.ui.repeats import key_of
from rules.core.refusals import Refusal

BACKEND = "django.contrib.auth.backends.ModelBackend"


@login_not_required
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    destination = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(destination, None) or not destination.startswith("/"):
        destination = ""
    admission = Pass.read(request.GET.get("pass", ""))
    form, key, user = SignUpForm(post_data(request)), key_of(request), None
    if admission.allows_sign_up() and form.is_valid():
        try:
            new = form.save(commit=False)
            with use_key(key):
                services.sign_up(user=new, admission=admission)
            user = new
        except (IntegrityError, Refusal):
            # While the password was being hashed, the name was taken or the invitation ended.
            form.add_error("username", form.instance.unique_error_message(User, ["username"]))
    if not user and Receipt.objects.filter(key=key.digest).exists():
        # This same form was sent before. Its answer held the login, and was lost.
        name, password = request.POST.get("username", "").strip(), request.POST.get("password1")
        user = authenticate(request, username=name, password=password)
    if user:
        login(request, user, BACKEND)
        return redirect(destination or settings.LOGIN_REDIRECT_URL)
    if not admission.allows_sign_up():
        return render(request, "accounts/by_invitation.html", {"next": destination}, status=403)
    context = {"form": form, "next": destination, "is_first": services.would_be_admin(admission)}
    return render(request, "accounts/sign_up.html", context)


def preferences(request: UserRequest) -> HttpResponse:
    form = PreferencesForm(post_data(request), instance=request.user)
    if form.is_valid():
        services.set_units(user=request.user, units=form.cleaned_data["units"])
        messages.success(request, _("Your preferences are saved."))
        return redirect("accounts:preferences")
    return render(request, "accounts/preferences.html", {"form": form})


@sensitive_post_parameters()
def change_password(request: UserRequest) -> HttpResponse:
    form = PasswordForm(request.user, post_data(request))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, _("Your password is changed."))
        return redirect("accounts:preferences")
    return render(request, "accounts/change_password.html", {"form": form})


class ResetPasswordView(PasswordResetConfirmView):
    """Where a one-time link leads. It sets a new password, and logs in."""

    template_name = "accounts/reset_password.html"
    form_class = NewPasswordForm
    post_reset_login, post_reset_login_backend = True, BACKEND
    success_url = reverse_lazy(settings.LOGIN_REDIRECT_URL)

    def get_user(self, uidb64: str) -> User | None:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None
