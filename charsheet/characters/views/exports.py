"""Views of a character as a printout and as a plain-text stat block."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from charsheet.accounts.models import Units
from charsheet.accounts.requests import UserRequest
from charsheet.characters.display.stat_block import stat_block
from charsheet.characters.views.sheet import open_to_view, sheet_context
from charsheet.ui.responses import dialog


@require_safe
def printout(request: UserRequest, pk: int) -> HttpResponse:
    paper = chosen_paper(request, request.user.units)
    record, sheet = open_to_view(request, pk)
    context = {**sheet_context(record, sheet.without_effects), "paper": paper}
    return render(request, "characters/print.html", context)


def chosen_paper(request: HttpRequest, units: str) -> str:
    """Return the size of paper that was asked for, or else the one that goes with the units."""
    usual = "letter" if units == Units.IMPERIAL else "a4"
    return request.GET["paper"] if request.GET.get("paper") in ("a4", "letter") else usual


@require_safe
def show_stat_block(request: UserRequest, pk: int) -> HttpResponse:
    record, sheet = open_to_view(request, pk)
    context = {**sheet_context(record, sheet), "stat_block": stat_block(sheet, request.user.units)}
    return dialog(request, "characters/dialogs/stat_block.html", context)
