"""A sheet and its portrait, for a reader who has no rights over the character."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from charsheet.characters import store
from charsheet.characters.models import Character
from charsheet.characters.views.exports import chosen_paper
from charsheet.characters.views.sheet import sheet_context


def outsiders_context(
    request: HttpRequest, record: Character, home: str, units: str
) -> dict[str, Any]:
    """Return the context of a printout with no notes, whose portrait is under `home`."""
    return {
        **sheet_context(record, store.load_sheets([record])[record.pk].without_effects),
        "home": home,
        "units": units,
        "paper": chosen_paper(request, units),
        "portrait_template": "sharing/portrait.html",
        "hides_notes": True,
    }


def current_portrait(record: Character) -> bytes:
    return bytes(get_object_or_404(record.portraits, digest=record.portrait).image)
