"""All that is done in a fight. Each answers with the encounter page as it then is."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from charsheet import wording
from charsheet.accounts.requests import UserRequest
from charsheet.play.forms.encounters import SpeedForm
from charsheet.play.forms.steps import MultiplierForm, StepForm
from charsheet.play.forms.turns import TurnForm
from charsheet.play.services import automatic_play, fights
from charsheet.play.services.open_encounter import OpenEncounter, open_encounter
from charsheet.play.services.undo import undo_move
from charsheet.play.views import encounters
from charsheet.ui.forms import first_error, post_data, refusals_as_errors
from rules.combat import moves
from rules.combat.steps import casting
from rules.combat.turns import turn_order
from rules.core.refusals import Refusal

View = Callable[..., HttpResponse]


class FormNotReady(Exception):
    """The form has errors, or only asked for a preview. The page shows it as it was sent."""


def fight_view(handle: Callable[..., None]) -> View:
    """Make a view of a handler, which runs only if the fight is still as its page showed it."""

    @wraps(handle)
    def view(
        request: UserRequest, pk: int, encounter_pk: int, moment: str, **route: Any
    ) -> HttpResponse:
        opened = open_encounter(request.user, pk, encounter_pk)
        if request.method != "POST":
            return redirect(opened.encounter)
        try:
            if moment != opened.state_token:
                raise Refusal("fight_moved_on")
            handle(request, opened, **route)
        except FormNotReady:
            return encounters.encounter_page(request, pk, encounter_pk)
        except Refusal as refusal:
            return encounters.encounter_page(request, pk, encounter_pk, wording.explain(refusal))
        return encounters.show_updated(request, opened.encounter)

    return view


@fight_view
def act(request: UserRequest, opened: OpenEncounter) -> None:
    fights.check_turn(opened)
    form = TurnForm(request, opened)
    if not form.is_valid():
        raise FormNotReady
    change = partial(moves.act, order=form.order, given=form.answer, roller=form.roller)
    fights.take_turn(opened, change, real_dice=bool(form.roller.typed))


@fight_view
def answer(request: UserRequest, opened: OpenEncounter) -> None:
    fights.check_step(opened)
    form = StepForm(request, opened)
    if not form.is_valid():
        raise FormNotReady
    change = partial(moves.answer, given=form.answer, roller=form.roller)
    fights.answer(opened, change, real_dice=bool(form.roller.typed))


@fight_view
def play_npcs(request: UserRequest, opened: OpenEncounter) -> None:
    automatic_play.play_npcs(opened)


@fight_view
def reload(request: UserRequest, opened: OpenEncounter, key: str) -> None:
    fights.take_turn(opened, partial(moves.reload, item=key))


@fight_view
def put_out(request: UserRequest, opened: OpenEncounter) -> None:
    fights.take_turn(opened, moves.put_out_fire)


@fight_view
def pay_upkeep(request: UserRequest, opened: OpenEncounter, key: str) -> None:
    fights.take_turn(opened, partial(moves.pay_upkeep, key=key, with_hp="with_hp" in request.POST))


@fight_view
def end_spell(request: UserRequest, opened: OpenEncounter, key: str) -> None:
    fights.take_turn(opened, partial(casting.end_spell, kept=key))


@fight_view
def end_turn(request: UserRequest, opened: OpenEncounter) -> None:
    fights.end_turn(opened)


@fight_view
def trigger(request: UserRequest, opened: OpenEncounter, combatant: str) -> None:
    fights.trigger_wait(opened, combatant)


@fight_view
def keep_waiting(request: UserRequest, opened: OpenEncounter) -> None:
    fights.take_turn(opened, turn_order.keep_waiting)


@fight_view
def allow_defense(request: UserRequest, opened: OpenEncounter) -> None:
    fights.apply_gm_move(opened, moves.allow_any_defense, settles_a_step=True)


@fight_view
def multiply(request: UserRequest, opened: OpenEncounter) -> None:
    if not opened.is_gm:
        raise Http404
    form = MultiplierForm(request.POST)
    if not form.is_valid():
        raise Refusal("mistyped", reason=first_error(form))
    change = partial(moves.multiply_injury, **form.cleaned_data)
    fights.apply_gm_move(opened, change, settles_a_step=True)


@fight_view
def begin(request: UserRequest, opened: OpenEncounter) -> None:
    fights.apply_gm_move(opened, turn_order.begin)


@fight_view
def skip(request: UserRequest, opened: OpenEncounter) -> None:
    fights.apply_gm_move(opened, moves.skip, settles_a_step=True)


@fight_view
def give_turn(request: UserRequest, opened: OpenEncounter, combatant: str) -> None:
    fights.apply_gm_move(opened, partial(turn_order.give_turn, key=combatant))


@fight_view
def remove(request: UserRequest, opened: OpenEncounter, combatant: str) -> None:
    fights.apply_gm_move(opened, partial(turn_order.leave, key=combatant), by_hand=True)


@require_POST
def undo(request: UserRequest, pk: int, encounter_pk: int, move_pk: int) -> HttpResponse:
    encounter = encounters.encounter_as_gm(request, pk, encounter_pk)
    whole = "one_roll" not in request.POST
    try:
        undo_move(user=request.user, encounter=encounter, latest=move_pk, whole_action=whole)
    except Refusal as refusal:
        return encounters.encounter_page(request, pk, encounter_pk, wording.explain(refusal))
    return encounters.show_updated(request, encounter)


def set_speed(request: UserRequest, pk: int, encounter_pk: int, combatant: str) -> HttpResponse:
    encounter = encounters.encounter_as_gm(request, pk, encounter_pk)
    scene = open_encounter(request.user, pk, encounter_pk).scene
    if combatant not in scene.combatants:
        raise Http404
    form = SpeedForm(post_data(request), initial={"speed": scene.combatant(combatant).speed})
    if form.is_valid():
        with refusals_as_errors(form):
            change = partial(turn_order.set_speed, key=combatant, **form.cleaned_data)
            fights.change_order(user=request.user, encounter=encounter, change=change)
            return encounters.show_updated(request, encounter)
    title = f"{_('Place in the order')}: {scene.name(combatant)}"
    return encounters.form_dialog(request, encounter, "party/settings.html", form, title)
