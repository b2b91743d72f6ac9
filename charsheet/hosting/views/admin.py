"""The admin's page: accounts, invitations and backups."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.hosting.forms import OwnPasswordForm
from charsheet.hosting.services import admin, deleting
from charsheet.ui.forms import post_data
from charsheet.ui.links import build_link
from charsheet.ui.responses import dialog, go_to

ACCOUNTS_A_PAGE = 50


@require_safe
def list_accounts(request: UserRequest) -> HttpResponse:
    typed = request.GET.get("q", "").strip()
    pages = Paginator(admin.find_accounts(request.user, typed), ACCOUNTS_A_PAGE)
    context = {
        "page": pages.get_page(request.GET.get("page")),
        "typed": typed,
        "is_open": settings.SIGN_UP_IS_OPEN,
    }
    return render(request, "hosting/accounts.html", context)


@require_safe
def invite(request: UserRequest) -> HttpResponse:
    path = admin.make_invitation(user=request.user)
    advice = _("One person can sign up with this link, within a week.")
    return _show_link(request, path, _("Invite someone"), advice)


@require_safe
def show_password_link(request: UserRequest, pk: int) -> HttpResponse:
    name = admin.get_account(request.user, pk).username
    path = admin.make_password_link(user=request.user, pk=pk)
    title = _("A new password for %(name)s") % {"name": name}
    advice = _("Whoever opens this link can set the password, once, within a day.")
    return _show_link(request, path, title, advice)


@require_POST
def set_active(request: UserRequest, pk: int) -> HttpResponse:
    account = admin.set_active(user=request.user, pk=pk, is_active="on" in request.POST)
    told = _("%(name)s can log in again.") if account.is_active else _("%(name)s can't log in now.")
    return _back_to_accounts(request, told, account.username)


@require_POST
def set_admin(request: UserRequest, pk: int) -> HttpResponse:
    is_admin = "on" in request.POST
    account = admin.set_admin(user=request.user, pk=pk, is_admin=is_admin)
    told = _("%(name)s is an admin now.") if is_admin else _("%(name)s is no longer an admin.")
    return _back_to_accounts(request, told, account.username)


def delete_account(request: UserRequest, pk: int) -> HttpResponse:
    account = admin.get_account(request.user, pk)
    if request.method == "POST":
        admin.delete_account(user=request.user, pk=pk)
        return _back_to_accounts(request, _("The account %(name)s is deleted."), account.username)
    context = {"account": account, "fate": deleting.foresee(account), "home": _home()}
    return dialog(request, "hosting/delete_account.html", context)


@sensitive_post_parameters()
def download_backup(request: UserRequest) -> HttpResponseBase:
    admin.check_admin(request.user)
    form = OwnPasswordForm(post_data(request), request.user)
    if not form.is_valid():
        return dialog(request, "hosting/backup.html", {"form": form, "home": _home()})
    name = f"charsheet-{timezone.localdate()}.sqlite3"
    return FileResponse(admin.make_backup(user=request.user), as_attachment=True, filename=name)


def _show_link(request: UserRequest, path: str, title: str, advice: str) -> HttpResponse:
    context = {"link": build_link(request, path), "title": title, "advice": advice, "home": _home()}
    return dialog(request, "hosting/link.html", context)


def _back_to_accounts(request: UserRequest, message: str, name: str) -> HttpResponse:
    messages.success(request, message % {"name": name})
    return go_to(request, _home())


def _home() -> str:
    return reverse("hosting:accounts")
