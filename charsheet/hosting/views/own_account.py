"""A user taking their data, and deleting their account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.hosting.forms import DeleteAccountForm
from charsheet.hosting.own_data import build_archive
from charsheet.hosting.services import deleting
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import file_stem


@require_safe
def download_own_data(request: UserRequest) -> FileResponse:
    name = f"charsheet {file_stem(request.user.username)}.zip"
    return FileResponse(build_archive(request.user), as_attachment=True, filename=name)


@sensitive_post_parameters()
def delete_own_account(request: UserRequest) -> HttpResponse:
    """Show what would go, and delete the account once that is confirmed."""
    deleting.check_deletable(request.user)
    consequences = deleting.foresee(request.user)
    form = DeleteAccountForm(post_data(request), request.user, consequences.successors)
    if form.is_valid():
        with refusals_as_errors(form):
            deleting.delete_own_account(user=request.user, successors=form.successors)
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("accounts:log_in")
    return render(request, "hosting/delete_own_account.html", {"form": form, "fate": consequences})
