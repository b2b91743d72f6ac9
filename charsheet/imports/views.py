"""The pages on which files are uploaded for import."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.models import Campaign
from charsheet.characters.services.bestiary import clean_tags
from charsheet.characters.services.files import Destination, to_bestiary, to_own_characters
from charsheet.characters.views.files import upload_context
from charsheet.formats import archives
from charsheet.imports.forms import ImportForm
from charsheet.imports.services import File, ImportResult, import_files, to_campaign
from charsheet.supplements.services import editing
from charsheet.ui.forms import post_data, read_upload, refusals_as_errors
from charsheet.ui.responses import REFUSED
from rules.core.refusals import Refusal


def upload(request: UserRequest) -> HttpResponse:
    """Take files or a pasted table, and lead to the preview or the import report."""
    form = ImportForm(
        post_data(request),
        request.FILES or None,
        supplements=editing.editable(request.user),
        initial={"supplement": request.GET.get("into")},
    )
    if form.is_valid():
        data = form.cleaned_data
        files = list(_read_uploads(data["file"])) or [("", data["pasted"].encode())]
        with refusals_as_errors(form, "file" if data["file"] else "pasted"):
            received = import_files(
                user=request.user, files=files, into=data["supplement"], name=data["name"]
            )
            return _redirect_to_result(request, received)
    status = REFUSED if form.is_bound else 200
    return render(request, "imports/start.html", {"form": form}, status=status)


def upload_characters(request: UserRequest) -> HttpResponse:
    """Take files for My characters, the bestiary or a campaign. An unclear one is a character."""
    context = upload_context(request)
    if sent := request.FILES.getlist("files"):
        destination, query = _choose_destination(request, context["campaign"], context["npc"])
        try:
            received = import_files(
                user=request.user,
                files=_read_uploads(sent),
                if_unsure="character",
                destination=destination,
            )
        except Refusal as refusal:
            context["refusal"] = refusal
        else:
            return _redirect_to_result(request, received, query)
    return render(request, "characters/upload.html", context, status=REFUSED if sent else 200)


def _choose_destination(
    request: UserRequest, campaign: Campaign | None, npc: bool
) -> tuple[Destination, str]:
    """Return where an upload's characters go, and the query that sends the next one there too."""
    if campaign:
        return partial(to_campaign, pk=campaign.pk, npc=npc), request.GET.urlencode()
    if "bestiary" in request.POST:
        tags = clean_tags(request.POST.get("tags", "").replace("\0", ""))
        return partial(to_bestiary, tags=tags), urlencode({"bestiary": "on", "tags": tags})
    return to_own_characters, ""


def _read_uploads(files: Iterable[Any]) -> Iterator[File]:
    return ((file.name or "", read_upload(file, archives.MAX_MEGABYTES)) for file in files)


def _redirect_to_result(
    request: UserRequest, received: ImportResult, query: str = ""
) -> HttpResponse:
    """Redirect to the draft's preview, with a link to any report, or else to the report."""
    report, draft = received
    report_url = f"{report.get_absolute_url()}?{query}".removesuffix("?") if report else ""
    if report and draft:
        words = _("There were characters too. See how they came in.")
        link = format_html('<a href="{}">{}</a>', report_url, words)
        messages.success(request, link)
    return redirect(draft or report_url)
