"""Views that serve, upload and remove a character's portrait."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.characters import models
from charsheet.characters.forms.roster import PortraitForm
from charsheet.characters.services import roster
from charsheet.characters.views.sheet import (
    TOP,
    open_to_edit,
    respond_saved,
    sheet_context,
    try_edit,
)
from charsheet.formats import portraits
from charsheet.ui.forms import post_data, read_upload, refusals_as_errors
from charsheet.ui.responses import dialog
from rules.edits.character import set_profile

A_YEAR = 365 * 24 * 60 * 60


@require_safe
@cache_control(private=True, max_age=A_YEAR, immutable=True)
def image(request: UserRequest, pk: int, digest: str) -> HttpResponse:
    record = get_object_or_404(models.Character, access.characters_to_glimpse(request.user), pk=pk)
    portrait = get_object_or_404(record.portraits, digest=digest)
    return HttpResponse(portrait.image, content_type=portraits.MEDIA_TYPE)


def choose(request: UserRequest, pk: int) -> HttpResponse:
    context = sheet_context(*open_to_edit(request, pk))
    form = PortraitForm(post_data(request), request.FILES or None)
    if form.is_valid():
        with refusals_as_errors(form, "image"):
            content = read_upload(form.cleaned_data["image"], portraits.MAX_MEGABYTES)
            roster.set_portrait(user=request.user, pk=pk, content=content)
            return respond_saved(request, *open_to_edit(request, pk))
    context |= {"form": form, "megabytes": portraits.MAX_MEGABYTES}
    return dialog(request, "characters/dialogs/portrait.html", context)


@require_POST
def remove(request: UserRequest, pk: int) -> HttpResponse:
    return try_edit(request, pk, partial(set_profile, portrait=""), TOP)
