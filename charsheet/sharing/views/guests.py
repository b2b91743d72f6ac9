"""Joining as a guest, moving to a new phone, and becoming a full account."""

from contextlib import suppress
from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.hashers import make_password
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.accounts.views import BACKEND
from charsheet.core.errors import NotFound
from charsheet.party.views.campaigns import settings_url
from charsheet.party.views.members import invitation_page
from charsheet.sharing.forms import AccountForm, GuestForm
from charsheet.sharing.services import guests, offers
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.links import build_link
from charsheet.ui.responses import REFUSED, dialog, go_to


@login_not_required
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    if request.method != "POST" or request.user.is_authenticated:
        return redirect("party:join", invitation)
    form = GuestForm(request.POST)
    if form.is_valid():
        name = form.cleaned_data["name"]
        with refusals_as_errors(form, "name"), suppress(NotFound):
            guest = guests.join(invitation=invitation, name=name, key=_browser_key(request, name))
            login(request, guest, BACKEND)
            has_choice = offers.standing(Q(recipient=None, character__campaign=guest.guest_of))
            return redirect("sharing:offers" if has_choice else "party:campaign", guest.guest_of)
    return invitation_page(request, invitation, REFUSED, guest_form=form)


def _browser_key(request: HttpRequest, name: str) -> str:
    """Return a digest of the name and the browser's CSRF secret, which a login replaces."""
    get_token(request)
    return salted_hmac("guest", f"{request.META['CSRF_COOKIE']}{name}").hexdigest()


@require_POST
def set_admission(request: UserRequest, pk: int) -> HttpResponse:
    admits = "on" in request.POST
    guests.set_admission(user=request.user, pk=pk, admits=admits)
    told = _("Guests can join with only a name.") if admits else _("New players need an account.")
    messages.success(request, told)
    return go_to(request, settings_url(pk))


@require_safe
def show_phone_link(request: UserRequest, pk: int, guest_pk: int) -> HttpResponse:
    guest = guests.get_guest(request.user, pk, guest_pk)
    context = {
        "link": build_link(request, guests.make_phone_link(guest)),
        "title": _("A new phone for %(name)s") % {"name": guest.user.username},
        "advice": _("Whoever opens this link plays as this guest. It works once, within a day."),
        "home": settings_url(pk),
    }
    return dialog(request, "hosting/link.html", context)


@login_not_required
def move_to_phone(request: HttpRequest, guest_pk: int, phone_token: str) -> HttpResponse:
    """Log a guest in by a GM's link. It takes a tap, or a chat's preview would use it up."""
    if request.method != "POST" or request.user.is_authenticated:
        guest = guests.find_by_phone_link(guest_pk, phone_token)
    elif guest := guests.use_phone_link(member_pk=guest_pk, token=phone_token):
        login(request, guest.user, BACKEND)
        return redirect(guest.campaign)
    status = HTTPStatus.OK if guest else HTTPStatus.NOT_FOUND
    return render(request, "sharing/new_phone.html", {"guest": guest}, status=status)


@sensitive_post_parameters()
def become_account(request: UserRequest) -> HttpResponse:
    user, destination = request.user, request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(destination, None) or not destination.startswith("/"):
        destination = "/"
    if not user.is_guest:
        return redirect(destination)
    initial = {"username": user.username.replace(" ", "")}
    form = AccountForm(user, post_data(request), initial=initial)
    if form.is_valid():
        username, password = form.cleaned_data["username"], form.cleaned_data["new_password1"]
        with refusals_as_errors(form, "username"):
            account = guests.become_account(
                user=user, username=username, hashed_password=make_password(password)
            )
            update_session_auth_hash(request, account)
            messages.success(request, _("You have an account now, with all that you had."))
            return redirect(destination)
    return render(request, "sharing/become_account.html", {"form": form})
