"""A new character: from an archetype or a blank sheet, on its own or in a campaign."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse

from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.models import Campaign
from charsheet.characters import models
from charsheet.characters.display.archetypes import archetype_card
from charsheet.characters.forms.roster import NewCharacterForm, SettingForm
from charsheet.characters.services import roster, templates
from charsheet.characters.services.catalogues import offered_supplements
from charsheet.characters.views.sheet import open_to_edit, save_edit, sheet_context
from charsheet.core.idempotency import atomic
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import dialog, go_to, page
from rules.character import Character
from rules.character.terms import CampaignRules
from rules.edits.character import set_profile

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
    form = NewCharacterForm(post_data(request), settings, wanted, campaign)
    if form.is_valid():
        with refusals_as_errors(form), atomic():
            return _finish_creation(request, make(form.character()), form)
    found = list(form.archetypes[: MOST_CARDS + 1])
    rules = campaign.rules if campaign else CampaignRules()
    rules = rules.for_npcs() if npc else rules
    # A creature has no budget to spend.
    points = 0 if more.get("is_creature") else form.typed_points(request.POST or request.GET)
    context = {
        "form": form,
        "cards": [archetype_card(each, rules, points) for each in found[:MOST_CARDS]],
        "has_more": len(found) > MOST_CARDS,
        "npc": npc,
        **more,
    }
    if request.headers.get("HX-Trigger") in ("settings", "budget"):
        return page(request, "characters/dialogs/new_character.html", "archetypes", context)
    return dialog(request, template, context)


def _finish_creation(
    request: UserRequest, record: models.Character, form: NewCharacterForm
) -> HttpResponse:
    """Apply any chosen archetype and go to the sheet, or go to its choices if picking by hand."""
    home, archetype = record.get_absolute_url(), form.cleaned_data["archetype"]
    if archetype and "by_hand" in request.POST:
        return go_to(request, f"{home}templates/{archetype.pk}/")
    if archetype:
        templates.apply(user=request.user, pk=record.pk, entry=archetype, picks=None)
    return go_to(request, home)


def choose_setting(request: UserRequest, pk: int) -> HttpResponse:
    record, sheet = open_to_edit(request, pk)
    form = SettingForm(
        post_data(request),
        offered_supplements(request.user, record).distinct().order_by("pk"),
        record.setting,
    )
    if form.is_valid():
        with refusals_as_errors(form):
            return save_edit(request, pk, lambda sheet: set_profile(sheet, **form.cleaned_data))
    context = {**sheet_context(record, sheet), "form": form}
    return dialog(request, "characters/dialogs/setting.html", context)
