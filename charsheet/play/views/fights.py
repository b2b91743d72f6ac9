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
from charsheet.play.store.encounters import Arena, open_arena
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
        arena = open_arena(request.user, pk, encounter_pk)
        if request.method != "POST":
            return redirect(arena.encounter)
        try:
            if moment != arena.moment:
                raise Refusal("fight_moved_on")
            if handle(request, arena, **route):
                return moved(request, arena.encounter)
        except Refusal as refusal:
            return encounter_page(request, pk, encounter_pk, wording.explain(refusal))
        return encounter_page(request, pk, encounter_pk)

    return view


@in_the_moment
def act(request: UserRequest, arena: Arena) -> bool:
    by = _acting(arena)
    form = TurnForm(request, arena)
    move = partial(moves.act, order=form.order, given=form.answer, roller=form.cup)
    return form.is_valid() and _play(arena, move, by, real_dice=bool(form.cup.typed))


@in_the_moment
def answer(request: UserRequest, arena: Arena) -> bool:
    step = steps.waiting(arena.scene)
    by = _controlled(arena, steps.awaited(arena.scene))
    form = StepForm(request, arena)
    move = partial(moves.answer, given=form.answer, roller=form.cup)
    follows = step.kind not in moves.OPEN_A_TURN
    return form.is_valid() and _play(
        arena, move, by, follows=follows, real_dice=bool(form.cup.typed)
    )


@in_the_moment
def reload(request: UserRequest, arena: Arena, key: str) -> bool:
    return _play(arena, partial(moves.reload, item=key), _acting(arena))


@in_the_moment
def put_out(request: UserRequest, arena: Arena) -> bool:
    return _play(arena, moves.put_out, _acting(arena))


@in_the_moment
def end_turn(request: UserRequest, arena: Arena) -> bool:
    """Only a GM may end a turn that is still waiting for a roll."""
    return _play(arena, turns.end_turn, fights.GM if arena.is_gm else _acting(arena))


@in_the_moment
def trigger(request: UserRequest, arena: Arena, combatant: str) -> bool:
    return _play(arena, partial(turns.trigger, key=combatant), combatant)


@in_the_moment
def direct(request: UserRequest, arena: Arena, move: Callable[..., Scene], **route: str) -> bool:
    """What only a GM may do."""
    return _play(arena, lambda scene: move(scene, *route.values()), fights.GM)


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
    scene = open_arena(request.user, pk, encounter_pk).scene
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


def _acting(arena: Arena) -> str:
    return _controlled(arena, actions.acting(arena.scene).combatant)


def _controlled(arena: Arena, key: str) -> str:
    if not arena.controls(key):
        raise Http404
    return key


def _play(arena: Arena, move: Callable[[Scene], Scene], by: str, **options: bool) -> bool:
    fights.play(
        user=arena.user, encounter=arena.encounter, move=move, by=by, moment=arena.moment, **options
    )
    return True
