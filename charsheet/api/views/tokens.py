"""Making and ending tokens, from the account page."""

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from charsheet.accounts.requests import UserRequest
from charsheet.api import services
from charsheet.api.forms import TokenForm
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import dialog, go_to


def make_token(request: UserRequest) -> HttpResponse:
    form, secret = TokenForm(post_data(request)), ""
    if form.is_valid():
        with refusals_as_errors(form):
            secret = services.make_token(user=request.user, **form.cleaned_data)
    context = {"form": form, "secret": secret, "home": reverse("accounts:preferences")}
    return dialog(request, "api/make_token.html", context, succeeded=bool(secret))


@require_POST
def end_token(request: UserRequest, token_pk: int) -> HttpResponse:
    services.end_token(user=request.user, pk=token_pk)
    messages.success(request, _("That token no longer works."))
    return go_to(request, reverse("accounts:preferences"))
