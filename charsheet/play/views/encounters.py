"""The encounter page, and the GM's dialogs for setting one up."""

from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.models import Campaign
from charsheet.characters.services import bestiary
from charsheet.party.services import campaigns
from charsheet.party.views.live import live_page
from charsheet.play.display import panels
from charsheet.play.display.log_text import latest_of, log_text
from charsheet.play.display.turn_order import order_groups
from charsheet.play.forms.encounters import CombatantsForm, QuickNpcForm
from charsheet.play.models import Encounter, Stage
from charsheet.play.services import encounters, log
from charsheet.play.services.open_encounter import open_encounter
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import REFUSED, dialog, go_to, is_htmx, page

LOG_LENGTH = 30


@live_page
@require_safe
def show(request: UserRequest, pk: int, encounter_pk: int) -> HttpResponse:
    return encounter_page(request, pk, encounter_pk)


def encounter_page(
    request: UserRequest, pk: int, encounter_pk: int, refusal: str = ""
) -> HttpResponse:
    opened = open_encounter(request.user, pk, encounter_pk)
    encounter, is_gm = opened.encounter, opened.is_gm
    belongs = Q(encounter=encounter)
    if encounter.stage == Stage.RUNNING:
        belongs |= Q(encounter=None, made_at__gte=encounter.made_at)
    entries = log.entries(encounter.campaign, is_gm).filter(belongs)[:LOG_LENGTH]
    told, panel = log_text(entries, is_gm), panels.action_panel(request, opened)
    context = {
        "opened": opened,
        "encounter": encounter,
        "campaign": encounter.campaign,
        "home": encounter.get_absolute_url(),
        "now": f"{encounter.get_absolute_url()}{opened.state_token}/",
        "is_gm": is_gm,
        "order": order_groups(opened),
        "directs": is_gm and encounter.stage != Stage.ENDED,
        "switches": panels.switches(opened),
        "panel": panel,
        "log": told,
        "latest": latest_of(told),
        "move": encounter.moves.defer("fight_before").order_by("pk").last() if is_gm else None,
        "refusal": refusal,
        "lineup": opened.forecast_token if encounter.stage == Stage.PREPARING else "",
    }
    failed = refusal or ("form" in panel and panel["form"].errors)
    return page(request, "play/encounter.html", "encounter", context, REFUSED if failed else 200)


def show_updated(request: UserRequest, encounter: Encounter) -> HttpResponse:
    """Answer a successful POST with the encounter page, or without htmx a redirect to it."""
    if not is_htmx(request):
        return redirect(encounter)
    return encounter_page(request, encounter.campaign_id, encounter.pk)


def create(request: UserRequest, pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    if _is_searching(request):
        return _search_creatures(request, campaign)
    form = CombatantsForm(post_data(request), campaign, offered_creatures(request, campaign))
    if form.is_valid() and not form.is_searching:
        with refusals_as_errors(form):
            encounter = encounters.create(user=request.user, pk=pk, **form.choices())
            return go_to(request, encounter.get_absolute_url())
    home = f"{campaign.get_absolute_url()}table/"
    return _combatants_dialog(request, form, _("New encounter"), home, campaign)


def add(request: UserRequest, pk: int, encounter_pk: int) -> HttpResponse:
    encounter = encounter_as_gm(request, pk, encounter_pk)
    campaign, present = encounter.campaign, open_encounter(request.user, pk, encounter_pk).records
    if _is_searching(request):
        return _search_creatures(request, campaign)
    creatures = offered_creatures(request, campaign)
    form = CombatantsForm(post_data(request), campaign, creatures, present)
    if form.is_valid() and not form.is_searching:
        with refusals_as_errors(form):
            encounters.add(user=request.user, encounter=encounter, **form.choices())
            return show_updated(request, encounter)
    home = encounter.get_absolute_url()
    return _combatants_dialog(request, form, _("Add combatants"), home, encounter)


def _combatants_dialog(
    request: UserRequest, form: CombatantsForm, title: str, home: str, within: Campaign | Encounter
) -> HttpResponse:
    forecast = f"{within.get_absolute_url()}forecast/"
    context = {"form": form, "title": title, "home": home, "forecast": forecast}
    return dialog(request, "play/combatants.html", context, succeeded=form.is_searching)


def offered_creatures(request: UserRequest, campaign: Campaign) -> list[bestiary.Creature]:
    """Return the GM's own creatures, then the bundled ones in the campaign's order of settings."""
    places = {each.slug: at for at, each in enumerate(campaign.allowed, start=1)}
    return sorted(
        bestiary.all_creatures(request.user),
        key=lambda each: places.get(each.setting, len(places) + 1) if each.setting else 0,
    )


def _is_searching(request: UserRequest) -> bool:
    return request.method == "GET" and request.headers.get("HX-Trigger") == "creature-search"


def _search_creatures(request: UserRequest, campaign: Campaign) -> HttpResponse:
    form = CombatantsForm(request.GET, campaign, offered_creatures(request, campaign))
    return page(request, "play/combatants.html", "creatures-found", {"form": form})


def add_quick_npc(request: UserRequest, pk: int, encounter_pk: int) -> HttpResponse:
    encounter = encounter_as_gm(request, pk, encounter_pk)
    form = QuickNpcForm(post_data(request), request.user.units)
    if form.is_valid():
        with refusals_as_errors(form):
            encounters.add_quick_npc(user=request.user, encounter=encounter, **form.choices())
            return show_updated(request, encounter)
    return form_dialog(request, encounter, "party/settings.html", form, _("Quick NPC"))


@require_POST
def end(request: UserRequest, pk: int, encounter_pk: int) -> HttpResponse:
    encounter = encounter_as_gm(request, pk, encounter_pk)
    encounters.end(user=request.user, encounter=encounter)
    if "loot" in request.POST:
        return go_to(request, f"{encounter.get_absolute_url()}loot/")
    return show_updated(request, encounter)


@require_POST
def resume(request: UserRequest, pk: int, encounter_pk: int) -> HttpResponse:
    encounter = encounter_as_gm(request, pk, encounter_pk)
    encounters.resume(user=request.user, encounter=encounter)
    return show_updated(request, encounter)


def delete(request: UserRequest, pk: int, encounter_pk: int) -> HttpResponse:
    encounter = encounter_as_gm(request, pk, encounter_pk)
    if request.method == "POST":
        encounters.delete(user=request.user, encounter=encounter)
        return go_to(request, f"{encounter.campaign.get_absolute_url()}table/")
    context = {
        "question": _("Delete the encounter?"),
        "warning": _("Its log goes too. What happened to the characters stays on their sheets."),
        "verb": _("Delete"),
        "home": encounter.get_absolute_url(),
    }
    return dialog(request, "party/confirm.html", context)


def encounter_as_gm(request: UserRequest, pk: int, encounter_pk: int) -> Encounter:
    return get_object_or_404(campaigns.as_gm(request.user, pk).encounters, pk=encounter_pk)


def form_dialog(
    request: UserRequest, encounter: Encounter, template: str, form: Any, title: str
) -> HttpResponse:
    context = {"form": form, "title": title, "home": encounter.get_absolute_url()}
    return dialog(request, template, context)
