"""The GM's forecast. Pages ask for it apart, so that they never wait for it."""

from typing import Any

from django.http import HttpResponse
from django.utils.http import urlencode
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
from rules.core.text import fingerprint


@require_safe
def show(request: UserRequest, pk: int, encounter_pk: int | None = None) -> HttpResponse:
    """Show an encounter's forecast or, with a query, that with the chosen combatants added.

    With `numbers` in the query too, it shows how many of one of them would make it how hard.
    """
    campaign = campaigns.as_gm(request.user, pk)
    empty = Scene(Fight(), {})
    scene = open_encounter(request.user, pk, encounter_pk).scene if encounter_pk else empty
    context: dict[str, Any] = {"campaign": campaign, "most_rounds": MOST_ROUNDS}
    part = "numbers" if "numbers" in request.GET else "if-added" if request.GET else "forecast"
    try:
        if request.GET:
            form = _chosen_combatants(request, campaign, scene)
            context |= _foe_to_count(request, form)
            if part == "numbers" and (foe := context["foe"]):
                others = forecasts.with_newcomers(scene, campaign, **form.choices(without=foe))
                with_one = forecasts.with_newcomers(others, campaign, **form.choices(only=foe))
                context["numbers"] = forecasts.suggest_numbers(others, with_one)
                return page(request, "play/forecast.html", part, context)
            scene = forecasts.with_newcomers(scene, campaign, **form.choices())
        told = forecasts.run_forecast(scene)
        party = [(scene.name(key), chance) for key, chance in told.goes_down.items()]
        context |= {"forecast": told, "party": party}
    except Refusal as refusal:
        context["obstacle"] = wording.explain(refusal)
    return page(request, "play/forecast.html", part, context)


def _chosen_combatants(request: UserRequest, campaign: Campaign, scene: Scene) -> CombatantsForm:
    present = {each.character for each in scene.fight.combatants}
    form = CombatantsForm(request.GET, campaign, offered_creatures(request, campaign), present)
    if not form.is_valid():
        raise Refusal("mistyped", reason=first_error(form))
    return form


def _foe_to_count(request: UserRequest, form: CombatantsForm) -> dict[str, Any]:
    """Return the foes whose numbers can be suggested, the chosen one, and the query that does."""
    foes = form.foes()
    foe = wanted if (wanted := request.GET.get("foe")) in foes else next(iter(foes), "")
    # It leaves out what the numbers don't depend on, so that the page asks again only if it must.
    query = {name: value for name, value in form.cleaned_data.items() if value and name != "q"}
    asking = urlencode({**query, foe: 1, "foe": foe, "numbers": 1})
    return {"foes": foes, "foe": foe, "numbers_query": asking, "numbers_id": fingerprint(asking)}
