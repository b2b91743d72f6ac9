"""Dialogs that show the parts that a figure was summed from."""

from typing import Any

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.characters import models
from charsheet.characters.display.quotes import quote_purchase
from charsheet.characters.forms.sections import SECTIONS
from charsheet.characters.services import adding
from charsheet.characters.services.actions import try_out
from charsheet.characters.services.catalogues import offered_supplements
from charsheet.characters.services.searching import Catalogue
from charsheet.characters.views.sheet import open_to_view, sheet_context
from charsheet.supplements.display.entry_facts import facts, listed_facts
from charsheet.supplements.store.search import search
from charsheet.ui.responses import dialog, page
from rules.edits.rows import containers_for
from rules.sheet import Sheet

MODIFIERS_OFFERED = 12


@require_safe
def show_line(request: UserRequest, pk: int, section: Any, key: str) -> HttpResponse:
    return line_dialog(request, *open_to_view(request, pk), section, key)


def line_dialog(
    request: UserRequest,
    record: models.Character,
    sheet: Sheet,
    section: Any,
    key: str,
    refused: str = "",
) -> HttpResponse:
    """Render the details of an attribute, attack, skill, trait or item.

    `refused` is the message of an edit that was just refused.
    """
    lines = getattr(sheet, section)
    if key not in lines:
        raise Http404
    context = {
        **sheet_context(record, sheet),
        "editable": access.rights_over(request.user, record).editable,
        "line": lines[key],
        "section": section,
        "url": f"{record.get_absolute_url()}{section}/{key}/",
        "refused": refused,
        "problems": [problem for problem in sheet.problems if problem.subject == key],
    }
    if key in sheet.rows:
        entry = lines[key].row.entry
        context["blanks"] = SECTIONS[section].row_form(None, lines[key].row).blank_fields()
        context["facts"] = (
            facts(entry, request.user.units) if section == "items" else listed_facts(entry)
        )
    if key in sheet.rows and context["editable"]:
        context["containers"] = containers_for(sheet, section, key).values()
    if context["editable"] and any(x.code == "unmet_prerequisite" for x in context["problems"]):
        edit = adding.meet_prerequisites(key, Catalogue.of(request.user, record, sheet))
        context["quote"] = quote_purchase(sheet, *try_out(request.user, record, sheet, edit), [key])
    if section in ("items", "traits") and context["editable"]:
        found = search(
            offered_supplements(request.user, record), ["modifiers"], request.GET.get("q", "")
        ).filter(properties=section)
        context["offered"] = found[:MODIFIERS_OFFERED]
    if request.headers.get("HX-Trigger") == "modifier-filter":
        return page(request, "characters/details/modifiers.html", "offered-modifiers", context)
    return dialog(request, f"characters/details/{section}.html", context)


@require_safe
def show_figure(request: UserRequest, pk: int, name: str) -> HttpResponse:
    """Show the details of a derived figure, such as Move or Dodge."""
    record, sheet = open_to_view(request, pk)
    editable = access.rights_over(request.user, record).editable
    context = {**sheet_context(record, sheet), "editable": editable}
    return dialog(request, f"characters/details/{name}.html", context)
