"""Views of a character's history, and of undoing its actions."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.characters.display.history_text import change_text
from charsheet.characters.display.undo_text import undo_notice
from charsheet.characters.services.undo import undo_action, undo_latest_action, undoable_actions
from charsheet.characters.store.history import redos_among
from charsheet.characters.views.sheet import TOP, notify, open_to_edit, sheet_context
from charsheet.core.ids import read_id
from charsheet.ui.responses import REFUSED, Notice, is_htmx
from rules.core.refusals import Refusal

PAGE_SIZE = 50


@require_safe
def show(request: UserRequest, pk: int) -> HttpResponse:
    return render(request, "characters/history.html", _context(request, pk))


@require_POST
def undo(request: UserRequest, pk: int, action_pk: int) -> HttpResponse:
    try:
        undo_action(
            user=request.user, pk=pk, action_pk=action_pk, for_the_rest="rest" in request.GET
        )
    except Refusal as refusal:
        notice = undo_notice(refusal, str(action_pk), f"{request.path}?rest=1")
        context = {**_context(request, pk), "refused": notice}
        return render(request, "characters/history.html", context, status=REFUSED)
    return redirect("characters:history", pk)


@require_POST
def undo_latest(request: UserRequest, pk: int) -> HttpResponse:
    """Undo from the sheet: the action that a notice names in `?action=`, or else the latest."""
    named = read_id(request.GET.get("action", ""))
    try:
        if "action" in request.GET:
            action = undo_action(
                user=request.user, pk=pk, action_pk=named, for_the_rest="rest" in request.GET
            )
        else:
            action = undo_latest_action(user=request.user, pk=pk)
    except Refusal as refusal:
        return notify(request, pk, undo_notice(refusal, TOP, f"{request.path}?rest=1"))
    if not is_htmx(request):
        return redirect("characters:sheet", pk)
    told = "; ".join(change_text(action.changes.get(character=pk)))
    return notify(request, pk, Notice(TOP, _("Undone. %(what)s") % {"what": told}, "notice"))


def _context(request: UserRequest, pk: int) -> dict[str, Any]:
    record, sheet = open_to_edit(request, pk)
    related = "action__author", "action__undone_by", "action__undoes"
    # A round of a fight that only ran effects down has nothing to tell.
    told = record.changes.exclude(differences=[], action__in_fight=True)
    changes = told.select_related(*related).order_by("-pk")
    page = Paginator(changes, PAGE_SIZE).get_page(request.GET.get("page"))
    shown = [change.action_id for change in page]
    mine = undoable_actions(request.user, pk).filter(pk__in=shown, undone_by=None)
    return {
        **sheet_context(record, sheet),
        "page": page,
        "entries": [(change.action, change_text(change)) for change in page],
        "redone": redos_among(record, [change.action for change in page]),
        "undoable": set(mine.values_list("pk", flat=True)),
    }
