"""All that is done in a fight. Each answers with the encounter page as it then is."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from charsheet.accounts.requests import UserRequest
from charsheet.play.forms.encounters import SpeedForm
from charsheet.play.forms.steps import StepForm
from charsheet.play.forms.turns import TurnForm
from charsheet.play.services import fights
from charsheet.play.services.open_encounter import OpenEncounter, open_encounter
from charsheet.play.views.encounters import asking, encounter_page, moved, run_by
from charsheet.ui import wording
from charsheet.ui.forms import posted, refusals_shown_on
from rules.combat import actions, moves, steps, turns
from rules.combat.scene import Scene
from rules.refusals import Refusal

View = Callable[..., HttpResponse]


def in_the_moment(handle: Callable[..., bool]) -> View:
    """For a POST that only makes sense in the fight as its page showed it.

    `handle` returns whether it did anything.
    """

    @wraps(handle)
    def view(
        request: UserRequest, pk: int, encounter_pk: int, moment: str, **route: Any
    ) -> HttpResponse:
        opened = open_encounter(request.user, pk, encounter_pk)
        if request.method != "POST":
            return redirect(opened.encounter)
        try:
            if moment != opened.moment:
                raise Refusal("fight_moved_on")
            if handle(request, opened, **route):
                return moved(request, opened.encounter)
        except Refusal as refusal:
            return encounter_page(request, pk, encounter_pk, wording.explain(refusal))
        return encounter_page(request, pk, encounter_pk)

    return view


@in_the_moment
def act(request: UserRequest, opened: OpenEncounter) -> bool:
    by = _acting(opened)
    form = TurnForm(request, opened)
    move = partial(moves.act, order=form.order, given=form.answer, roller=form.roller)
    return form.is_valid() and _play(opened, move, by, real_dice=bool(form.roller.typed))


@in_the_moment
def answer(request: UserRequest, opened: OpenEncounter) -> bool:
    step = steps.waiting(opened.scene)
    by = _controlled(opened, steps.awaited(opened.scene))
    form = StepForm(request, opened)
    move = partial(moves.answer, given=form.answer, roller=form.roller)
    follows = step.kind not in moves.OPEN_A_TURN
    return form.is_valid() and _play(
        opened, move, by, follows=follows, real_dice=bool(form.roller.typed)
    )


@in_the_moment
def reload(request: UserRequest, opened: OpenEncounter, key: str) -> bool:
    return _play(opened, partial(moves.reload, item=key), _acting(opened))


@in_the_moment
def put_out(request: UserRequest, opened: OpenEncounter) -> bool:
    return _play(opened, moves.put_out, _acting(opened))


@in_the_moment
def end_turn(request: UserRequest, opened: OpenEncounter) -> bool:
    """Only a GM may end a turn that is still waiting for a roll."""
    return _play(opened, turns.end_turn, fights.GM if opened.is_gm else _acting(opened))


@in_the_moment
def trigger(request: UserRequest, opened: OpenEncounter, combatant: str) -> bool:
    return _play(opened, partial(turns.trigger, key=combatant), combatant)


@in_the_moment
def direct(
    request: UserRequest, opened: OpenEncounter, move: Callable[..., Scene], **route: str
) -> bool:
    """What only a GM may do."""
    return _play(opened, lambda scene: move(scene, *route.values()), fights.GM)


@require_POST
def undo(request: UserRequest, pk: int, encounter_pk: int, move_pk: int) -> HttpResponse:
    encounter, whole = run_by(request, pk, encounter_pk), "one_roll" not in request.POST
    try:
        fights.undo(user=request.user, encounter=encounter, latest=move_pk, whole_action=whole)
    except Refusal as refusal:
        return encounter_page(request, pk, encounter_pk, wording.explain(refusal))
    return moved(request, encounter)


def set_speed(request: UserRequest, pk: int, encounter_pk: int, combatant: str) -> HttpResponse:
    encounter = run_by(request, pk, encounter_pk)
    scene = open_encounter(request.user, pk, encounter_pk).scene
    if combatant not in scene.combatants:
        raise Http404
    form = SpeedForm(posted(request), initial={"speed": scene.combatant(combatant).speed})
    if form.is_valid():
        with refusals_shown_on(form):
            move = partial(turns.set_speed, key=combatant, **form.cleaned_data)
            fights.play(user=request.user, encounter=encounter, move=move)
            return moved(request, encounter)
    title = f"{_('Place in the order')}: {scene.name(combatant)}"
    return asking(request, encounter, "party/settings.html", form, title)


def _acting(opened: OpenEncounter) -> str:
    return _controlled(opened, actions.acting(opened.scene).combatant)


def _controlled(opened: OpenEncounter, key: str) -> str:
    if not opened.controls(key):
        raise Http404
    return key


def _play(opened: OpenEncounter, move: Callable[[Scene], Scene], by: str, **options: bool) -> bool:
    fights.play(
        user=opened.user,
        encounter=opened.encounter,
        move=move,
        by=by,
        moment=opened.moment,
        **options,
    )
    return True
