"""The switches of automatic play, and a GM's orders to NPCs."""

from collections.abc import Callable
from functools import wraps
from typing import Any, get_args

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST

from charsheet import wording
from charsheet.accounts.requests import UserRequest
from charsheet.play.display.turn_order import Face
from charsheet.play.services import automatic_play, fights
from charsheet.play.services.open_encounter import OpenEncounter, open_encounter
from charsheet.play.views import encounters
from charsheet.ui.responses import dialog
from rules.combat.state.fight import Command
from rules.combat.turns import sides
from rules.core.refusals import Refusal


def switch_view(handle: Callable[..., None]) -> Callable[..., HttpResponse]:
    """Make a view of a handler that turns something `on` or off, whatever has happened since."""

    @require_POST
    @wraps(handle)
    def view(request: UserRequest, pk: int, encounter_pk: int, **route: Any) -> HttpResponse:
        opened = open_encounter(request.user, pk, encounter_pk)
        try:
            handle(request, opened, bool(request.POST.get("on")), **route)
        except Refusal as refusal:
            return encounters.encounter_page(request, pk, encounter_pk, wording.explain(refusal))
        return encounters.show_updated(request, opened.encounter)

    return view


@switch_view
def keep_playing(request: UserRequest, opened: OpenEncounter, on: bool) -> None:
    automatic_play.set_keep_playing(user=request.user, encounter=opened.encounter, on=on)


@switch_view
def take_over(request: UserRequest, opened: OpenEncounter, on: bool, combatant: str = "") -> None:
    keys = _chosen_npcs(request, opened, combatant)
    automatic_play.take_over(user=request.user, encounter=opened.encounter, keys=keys, on=on)


@switch_view
def set_mook(request: UserRequest, opened: OpenEncounter, on: bool, combatant: str) -> None:
    keys = _chosen_npcs(request, opened, combatant)
    fights.set_mooks(user=request.user, encounter=opened.encounter, keys=keys, on=on)


@switch_view
def set_auto_roll(request: UserRequest, opened: OpenEncounter, on: bool, roll: str) -> None:
    automatic_play.set_auto_roll(user=request.user, encounter=opened.encounter, roll=roll, on=on)


def give_orders(request: UserRequest, pk: int, encounter_pk: int, combatant: str) -> HttpResponse:
    """Offer the orders for an NPC, and give the one that is pressed: a command, or a target."""
    encounter = encounters.encounter_as_gm(request, pk, encounter_pk)
    opened = open_encounter(request.user, pk, encounter_pk)
    target = request.POST.get("target", "")
    pressed = "attack" if target else request.POST.get("command", "")
    command: Command = next((each for each in get_args(Command) if each == pressed), "")
    try:
        keys = _chosen_npcs(request, opened, combatant)
        if request.method == "POST":
            fights.give_orders(
                user=request.user, encounter=encounter, keys=keys, command=command, target=target
            )
            return encounters.show_updated(request, encounter)
    except Refusal as refusal:
        return encounters.encounter_page(request, pk, encounter_pk, wording.explain(refusal))
    scene = opened.scene
    context = {
        "name": f"{scene.shared_name(combatant)} ×{len(keys)}"
        if keys[1:]
        else scene.name(combatant),
        "targets": [Face(opened, key) for key in sides.standing_foes(scene, combatant)],
        "home": encounter.get_absolute_url(),
    }
    return dialog(request, "play/orders.html", context)


def _chosen_npcs(request: UserRequest, opened: OpenEncounter, key: str) -> list[str]:
    """Return the keys that a GM means: one NPC, with `?copies` its group, or with no key all."""
    if not opened.is_gm:
        raise Http404
    everyone = opened.scene.fight.combatants
    if not key:
        return [each.key for each in everyone if each.npc]
    named = opened.scene.combatant(key)
    if "copies" in request.GET:
        return [each.key for each in everyone if each.character == named.character]
    return [key]
