"""Updating an existing character from an uploaded file."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from charsheet.accounts.requests import UserRequest
from charsheet.characters.display.history_text import difference_text
from charsheet.characters.forms.files import UploadForm
from charsheet.characters.services import uploads
from charsheet.characters.views.sheet import announce, open_to_edit, sheet_context
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import REFUSED, dialog, go_to
from rules.core.refusals import Refusal


def choose(request: UserRequest, pk: int) -> HttpResponse:
    context = sheet_context(*open_to_edit(request, pk))
    form = UploadForm(post_data(request), request.FILES or None)
    if form.is_valid():
        with refusals_as_errors(form, "file"):
            name = form.cleaned_data["file"].name
            upload = uploads.start(user=request.user, pk=pk, name=name, content=form.content())
            return go_to(request, upload.get_absolute_url())
    return dialog(request, "characters/dialogs/upload.html", {**context, "form": form})


def preview(request: UserRequest, pk: int, upload_pk: int) -> HttpResponse:
    """Show what the uploaded file would change, and on POST apply it."""
    refused = None
    if request.method == "POST":
        try:
            seen = request.POST.get("seen", "")
            changed = uploads.finish(user=request.user, pk=pk, upload_pk=upload_pk, seen=seen)
        except Refusal as refusal:
            refused = refusal
        else:
            announce(request, changed, _("The sheet is updated. Undo takes all of it back."))
            return redirect(changed.record)
    shown = uploads.preview(user=request.user, pk=pk, upload_pk=upload_pk)
    context = {
        **sheet_context(*open_to_edit(request, pk)),
        "preview": shown,
        "report": shown.report,
        "refusal": shown.refusal or refused,
        "differences": [difference_text(each) for each in shown.differences],
    }
    return render(request, "characters/preview.html", context, status=REFUSED if refused else 200)
