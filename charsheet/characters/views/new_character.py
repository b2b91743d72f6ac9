"""A new character: from an archetype or a blank sheet, on its own or in a campaign."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.http import HttpResponse

from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.models import Campaign
from charsheet.characters import models
from charsheet.characters.display.archetypes import archetype_card
from charsheet.characters.forms.roster import NewCharacterForm, SettingForm
from charsheet.characters.services import roster, templates
from charsheet.characters.services.catalogues import offered
from charsheet.characters.views.sheet import editable, save, sheet_context
from charsheet.ui.forms import posted, refusals_shown_on
from charsheet.ui.responses import dialog, go_to, page
from rules.character import Character
from rules.edits.character import describe

MOST_CARDS = 12


def create(request: UserRequest) -> HttpResponse:
    def make(character: Character) -> models.Character:
        return roster.create(user=request.user, character=character)

    return new_character(request, "characters/dialogs/create.html", make)


def new_character(
    request: UserRequest,
    template: str,
    make: Callable[[Character], models.Character],
    campaign: Campaign | None = None,
    npc: bool = False,
    **more: Any,
) -> HttpResponse:
    """Serve the new-character dialog. `make` stores the blank character."""
    settings = templates.settings_for(request.user, campaign, npc)
    latest = request.user.characters.exclude(setting="").order_by("pk").last()
    wanted = request.GET.get("setting") or (latest.setting if latest else "")
    form = NewCharacterForm(posted(request), settings, wanted, campaign)
    if form.is_valid():
        with refusals_shown_on(form), transaction.atomic():
            return _made(request, make(form.character()), form)
    found = list(form.archetypes[: MOST_CARDS + 1])
    context = {
        "form": form,
        "cards": [archetype_card(each) for each in found[:MOST_CARDS]],
        "has_more": len(found) > MOST_CARDS,
        "npc": npc,
        **more,
    }
    if request.headers.get("HX-Trigger") == "settings":
        return page(request, "characters/dialogs/new_character.html", "archetypes", context)
    return dialog(request, template, context)


def _made(request: UserRequest, record: models.Character, form: NewCharacterForm) -> HttpResponse:
    """Apply any chosen archetype and go to the sheet, or go to its choices if picking by hand."""
    home, archetype = record.get_absolute_url(), form.cleaned_data["archetype"]
    if archetype and "by_hand" in request.POST:
        return go_to(request, f"{home}templates/{archetype.pk}/")
    if archetype:
        templates.apply_as_suggested(user=request.user, pk=record.pk, entry=archetype)
    return go_to(request, home)


def choose_setting(request: UserRequest, pk: int) -> HttpResponse:
    record, sheet = editable(request, pk)
    form = SettingForm(posted(request), offered(record).distinct().order_by("pk"), record.setting)
    if form.is_valid():
        with refusals_shown_on(form):
            return save(request, pk, lambda sheet: describe(sheet, **form.cleaned_data))
    context = {**sheet_context(record, sheet), "form": form}
    return dialog(request, "characters/dialogs/setting.html", context)
