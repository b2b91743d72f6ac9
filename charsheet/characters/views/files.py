"""Uploading and downloading characters."""

from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.characters import store
from charsheet.characters.services.files import (
    FileReport,
    export_character,
    import_characters,
)
from charsheet.characters.views.sheet import editable
from charsheet.formats import values
from charsheet.formats.own_files import MAX_MEGABYTES
from charsheet.ui.responses import download


def upload(request: UserRequest) -> HttpResponse:
    if sent := request.FILES.getlist("files"):
        files = ((file.name or "", file.read(MAX_MEGABYTES * 2**20 + 1)) for file in sent)
        return redirect(import_characters(user=request.user, files=files))
    return render(request, "characters/upload.html", {"megabytes": MAX_MEGABYTES})


@require_safe
def report(request: UserRequest, report_pk: int) -> HttpResponse:
    stored = get_object_or_404(request.user.reports, pk=report_pk)
    reports = [values.load(FileReport, each) for each in stored.files]
    allowed = access.characters_to_edit(request.user)
    records = store.records(allowed).in_bulk([each.character for each in reports])
    sheets = store.sheets(list(records.values()))
    listed = [(x, records.get(x.character), sheets.get(x.character or 0)) for x in reports]
    return render(request, "characters/upload.html", {"megabytes": MAX_MEGABYTES, "listed": listed})


@require_safe
def export(request: UserRequest, pk: int) -> FileResponse:
    record, sheet = editable(request, pk)
    return download(export_character(record, sheet), record.name, "json")
