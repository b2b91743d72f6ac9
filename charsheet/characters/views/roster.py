"""My characters: the list, and what can be done to a character as a whole."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.characters import models, store
from charsheet.characters.display.layout import Layout
from charsheet.characters.display.review_status import review_state
from charsheet.characters.services import roster
from charsheet.ui.responses import dialog, go_to
from rules.core.text import matches_search


def roster_context(request: UserRequest) -> dict[str, Any]:
    """Return the user's characters for the home page, with those that a search finds."""
    user = request.user
    playing = store.records(access.characters_played_by(user)).ordinary().filter(archived=False)
    typed, everyone = request.GET.get("q", ""), playing.order_by("-changed_at")
    active = [each for each in everyone if matches_search(typed, _search_text(each))]
    sheets = store.load_sheets(active)
    managed = models.Character.objects.filter(access.characters_to_manage(user))
    return {
        "active": [
            (each, Layout(sheets[each.pk]), review_state(each, sheets[each.pk])) for each in active
        ],
        "is_searchable": bool(typed) or len(everyone) > 1,
        "archived": managed.filter(archived=True).by_name(),
    }


def _search_text(record: models.Character) -> str:
    return f"{record.name} {record.campaign or ''} {record.description[:300]}"


@require_POST
def duplicate(request: UserRequest, pk: int) -> HttpResponse:
    return redirect(roster.duplicate(user=request.user, pk=pk))


@require_POST
def archive(request: UserRequest, pk: int) -> HttpResponse:
    record = roster.set_archived(user=request.user, pk=pk, archived=True)
    messages.success(request, _("%(name)s is archived.") % {"name": record.name})
    return redirect("home")


@require_POST
def restore(request: UserRequest, pk: int) -> HttpResponse:
    """Bring a character back from the archive."""
    return redirect(roster.set_archived(user=request.user, pk=pk, archived=False))


def delete(request: UserRequest, pk: int) -> HttpResponse:
    record = roster.get_managed(request.user, pk)
    if request.method != "POST":
        return dialog(request, "characters/dialogs/delete.html", {"record": record})
    roster.delete(user=request.user, pk=pk)
    messages.success(request, _("%(name)s is deleted.") % {"name": record.name})
    return go_to(request, _list_url(record))


def _list_url(record: models.Character) -> str:
    """Return the URL of the list that holds the character: the bestiary, or "My characters"."""
    is_creature = record.kind == models.Kind.CREATURE
    return reverse("characters:bestiary" if is_creature else "home")
