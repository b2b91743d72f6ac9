"""The GM's forecast. Pages ask for it apart, so that they never wait for it."""

from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from charsheet import wording
from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.models import Campaign
from charsheet.party.services import campaigns
from charsheet.play.forms.encounters import CombatantsForm
from charsheet.play.services import forecasts
from charsheet.play.services.open_encounter import open_encounter
from charsheet.play.views.encounters import offered_creatures
from charsheet.ui.forms import first_error
from charsheet.ui.responses import page
from rules.combat.odds.sampling import MOST_ROUNDS
from rules.combat.state.fight import Fight
from rules.combat.state.scene import Scene
from rules.core.refusals import Refusal


@require_safe
def show(request: UserRequest, pk: int, encounter_pk: int | None = None) -> HttpResponse:
    """Show an encounter's forecast or, with a query, that with the chosen combatants added."""
    campaign = campaigns.as_gm(request.user, pk)
    empty = Scene(Fight(), {})
    scene = open_encounter(request.user, pk, encounter_pk).scene if encounter_pk else empty
    context: dict[str, Any] = {"campaign": campaign, "most_rounds": MOST_ROUNDS}
    try:
        scene = _add_chosen(request, campaign, scene) if request.GET else scene
        told = forecasts.run_forecast(scene)
        party = [(scene.name(key), chance) for key, chance in told.goes_down.items()]
        context |= {"forecast": told, "party": party}
    except Refusal as refusal:
        context["obstacle"] = wording.explain(refusal)
    return page(request, "play/forecast.html", "if-added" if request.GET else "forecast", context)


def _add_chosen(request: UserRequest, campaign: Campaign, scene: Scene) -> Scene:
    present = {each.character for each in scene.fight.combatants}
    form = CombatantsForm(request.GET, campaign, offered_creatures(request, campaign), present)
    if not form.is_valid():
        raise Refusal("mistyped", reason=first_error(form))
    return forecasts.with_newcomers(scene, campaign, **form.choices())
