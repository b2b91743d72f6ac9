"""Downloading a character, and the report on imported character files."""

from typing import Any

from django.conf import settings
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.services.files import FileReport, export_character, export_to_gcs
from charsheet.characters.views.sheet import open_to_edit, sheet_context
from charsheet.formats import values
from charsheet.formats.own_files import MAX_MEGABYTES
from charsheet.ui.responses import dialog, download


@require_safe
def import_report(request: UserRequest, report_pk: int) -> HttpResponse:
    stored = get_object_or_404(request.user.reports, pk=report_pk)
    reports = [values.load(FileReport, each) for each in stored.files]
    allowed = access.characters_to_edit(request.user)
    records = store.records(allowed).in_bulk([each.character for each in reports])
    sheets = store.load_sheets(list(records.values()))
    listed = [(x, records.get(x.character), sheets.get(x.character or 0)) for x in reports]
    return render(request, "characters/upload.html", {**upload_context(request), "listed": listed})


def upload_context(request: UserRequest) -> dict[str, Any]:
    """Return what the upload form shows. Its address may name a `campaign`, to add an `npc` to."""
    campaign, npc = None, "npc" in request.GET
    if "campaign" in request.GET:
        allowed = (access.campaigns_to_run if npc else access.campaigns_to_view)(request.user)
        joined = {str(each.pk): each for each in Campaign.objects.filter(allowed)}
        if not (campaign := joined.get(request.GET["campaign"])):
            raise Http404
    chosen = request.POST if request.method == "POST" else request.GET
    return {"megabytes": MAX_MEGABYTES, "campaign": campaign, "npc": npc, "chosen": chosen}


@require_safe
def export(request: UserRequest, pk: int) -> FileResponse:
    record, sheet = open_to_edit(request, pk)
    return download(export_character(record, sheet), record.name, "json")


@require_safe
def export_gcs(request: UserRequest, pk: int) -> FileResponse:
    record, sheet = open_to_edit(request, pk)
    return download(export_to_gcs(record, sheet, chosen_language(request)), record.name, "gcs")


@require_safe
def downloads(request: UserRequest, pk: int) -> HttpResponse:
    """Show the dialog that offers the download formats."""
    return dialog(
        request, "characters/dialogs/download.html", sheet_context(*open_to_edit(request, pk))
    )


def chosen_language(request: UserRequest) -> str:
    """Return the language for the names in a GCS file, which has room for only one."""
    chosen = request.GET.get("language", "")
    return chosen if chosen in dict(settings.LANGUAGES) else get_language()
