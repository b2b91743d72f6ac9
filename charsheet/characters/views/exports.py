"""Views of a character as a printout and as a plain-text stat block."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from charsheet.accounts.models import Units
from charsheet.accounts.requests import UserRequest
from charsheet.characters.display.stat_block import stat_block
from charsheet.characters.views.sheet import open_to_view, sheet_context
from charsheet.ui.responses import dialog


@require_safe
def printout(request: UserRequest, pk: int) -> HttpResponse:
    paper = request.GET.get("paper")
    if paper not in ("a4", "letter"):
        paper = "letter" if request.user.units == Units.IMPERIAL else "a4"
    context = {**sheet_context(*open_to_view(request, pk)), "paper": paper}
    return render(request, "characters/print.html", context)


@require_safe
def show_stat_block(request: UserRequest, pk: int) -> HttpResponse:
    record, sheet = open_to_view(request, pk)
    context = {**sheet_context(record, sheet), "stat_block": stat_block(sheet, request.user.units)}
    return dialog(request, "characters/dialogs/stat_block.html", context)
