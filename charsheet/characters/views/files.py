"""Uploading and downloading characters."""

from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.characters.services.files import export_character, import_character
from charsheet.characters.views.sheet import editable
from charsheet.formats.own_files import MAX_MEGABYTES
from charsheet.ui.responses import download


def upload(request: UserRequest) -> HttpResponse:
    reports = [
        import_character(
            user=request.user, file=file.name or "", content=file.read(MAX_MEGABYTES * 2**20 + 1)
        )
        for file in request.FILES.getlist("files")
    ]
    return render(request, "characters/upload.html", {"reports": reports})


@require_safe
def export(request: UserRequest, pk: int) -> FileResponse:
    record, sheet = editable(request, pk)
    return download(export_character(record, sheet), record.name, "json")
