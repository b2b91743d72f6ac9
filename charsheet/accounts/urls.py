"""The URLs of the account pages."""

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from charsheet.accounts import views
from charsheet.accounts.forms import LogInForm
from charsheet.accounts.models import User

app_name = "accounts"

log_in = LoginView.as_view(
    template_name="accounts/log_in.html",
    authentication_form=LogInForm,
    extra_context={"admins": User.objects.admins},
)

urlpatterns = [
    path("", views.preferences, name="preferences"),
    path("sign-up/", views.sign_up, name="sign_up"),
    path("log-in/", log_in, name="log_in"),
    path("log-out/", login_not_required(LogoutView.as_view()), name="log_out"),
    path("password/", views.change_password, name="change_password"),
    path("reset/<uidb64>/<token>/", views.ResetPasswordView.as_view(), name="reset_password"),
]
