"""Listing, showing and restoring the builds that a GM approved."""

from dataclasses import replace
from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.characters.display.history_text import difference_text
from charsheet.characters.display.payments import payments
from charsheet.characters.views.sheet import TOP, open_to_edit, sheet_context, try_edit
from charsheet.formats import values
from rules.character import Build, PlayState
from rules.edits import character as edits
from rules.sheet.differences import build_differences


@require_safe
def index(request: UserRequest, pk: int) -> HttpResponse:
    record, sheet = open_to_edit(request, pk)
    versions = record.versions.select_related("approved_by").defer("build").order_by("-pk")
    context = {**sheet_context(record, sheet), "versions": versions, "payments": payments(record)}
    return render(request, "characters/versions.html", context)


@require_safe
def show(request: UserRequest, pk: int, version_pk: int) -> HttpResponse:
    record, sheet = open_to_edit(request, pk)
    version = get_object_or_404(record.versions, pk=version_pk)
    build = values.load(Build, version.build)
    then = sheet.after(replace(sheet.character, build=build, play=PlayState()))
    restored = sheet.after(edits.restore(sheet, build))
    context = {
        **sheet_context(record, then),
        "version": version,
        "paper": "a4",
        "restoring": [difference_text(each) for each in build_differences(sheet, restored)],
    }
    return render(request, "characters/version.html", context)


@require_POST
def restore(request: UserRequest, pk: int, version_pk: int) -> HttpResponse:
    record, _ = open_to_edit(request, pk)
    build = values.load(Build, get_object_or_404(record.versions, pk=version_pk).build)
    return try_edit(request, pk, partial(edits.restore, build=build), TOP)
