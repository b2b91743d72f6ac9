"""Searching the catalogues for something to add."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.characters.display.listings import listings
from charsheet.characters.forms.sections import Section
from charsheet.characters.services.searching import Catalogue
from charsheet.characters.views.sheet import open_to_edit, sheet_context
from charsheet.supplements.store.search import fetch_first
from charsheet.ui.responses import dialog, is_htmx

# How many results to list with nothing typed, and with a search.
MOST_BROWSED, MOST_SEARCHED = 60, 12


@require_safe
def pick(request: UserRequest, pk: int, section: Section) -> HttpResponse:
    """Show the picker for one section, or only its results for an htmx request."""
    record, sheet = open_to_edit(request, pk)
    typed, purpose = request.GET.get("q", "").strip(), "wish=1" if "wish" in request.GET else ""
    most, catalogue = (
        MOST_SEARCHED if typed else MOST_BROWSED,
        Catalogue.of(request.user, record, sheet),
    )
    matches, kind = catalogue.search([section.name], typed), f"all-{section.name}"
    if "spells" in request.GET:
        matches, kind = matches.filter(category="spells"), "spells"
    elif section.name == "skills":
        matches, kind = matches if typed else matches.exclude(category="spells"), "skills"
    found = fetch_first(matches, catalogue.supplements, most + 1)
    context = sheet_context(record, sheet)
    adds = f"{context['home']}pick/{section.name}/"
    context |= {
        "section": section,
        "kind": kind,
        "typed": typed,
        "purpose": purpose,
        "results": [
            each.picker_row(f"{adds}{each.pk}/?{purpose}")
            for each in listings(sheet, found[:most], request.user.units)
        ],
        "more": len(found) > most,
    }
    if is_htmx(request):
        return render(request, "characters/dialogs/pick.html#results", context)
    return dialog(request, "characters/dialogs/pick.html", context)
