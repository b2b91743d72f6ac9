"""What the encounter page shows: the order, and the panel for what the fight is waiting for."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

from charsheet.characters.display.health import Hurts
from charsheet.play.display.log_text import tell_extras, tell_level, tell_stance, tell_step
from charsheet.play.forms.steps import StepForm
from charsheet.play.forms.turns import TurnForm
from charsheet.play.models import Stage
from charsheet.play.store.encounters import Arena
from charsheet.ui.wording import explain
from rules.combat import actions, choices, declaring, defenses, harm, maneuvers, moves, steps, turns
from rules.combat.checks import DEFENSE_NAMES
from rules.combat.fight import Combatant, Step
from rules.combat.maneuvers import MANEUVERS
from rules.edits import health
from rules.refusals import Refusal
from rules.sheet.attributes import AttributeLine

Panel = dict[str, Any]


class Place(NamedTuple):
    """A combatant's row in the order."""

    combatant: Combatant
    name: str
    acting: bool
    out: bool
    controlled: bool
    hurts: Hurts
    # None where the figures are hidden.
    hp: AttributeLine | None
    stance: list[str]
    can_trigger: bool


def order(arena: Arena) -> list[Place]:
    scene, running = arena.scene, arena.encounter.stage == Stage.RUNNING
    acting = scene.fight.acting.combatant if scene.fight.acting and running else ""
    return [
        Place(
            each,
            scene.name(key),
            acting=key == acting,
            out=health.is_out(scene.play(key)),
            controlled=arena.controls(key),
            hurts=Hurts(scene.sheets[key]),
            hp=scene.sheets[key].attributes.get(health.HP) if arena.sees_figures(key) else None,
            stance=tell_stance(scene, key, in_full=arena.is_gm or not each.npc),
            can_trigger=running and arena.controls(key) and turns.can_trigger(scene, key),
        )
        for key, each in scene.combatants.items()
    ]


def panel(request: HttpRequest, arena: Arena) -> Panel:
    scene, turn = arena.scene, arena.scene.fight.acting
    if arena.encounter.stage != Stage.RUNNING or turn is None or not turn.combatant:
        return {}
    shown: Panel = {"turn": turn, "name": scene.name(turn.combatant)}
    shown["calls"] = not arena.is_gm and arena.controls(steps.awaited(scene))
    if scene.fight.steps:
        step = steps.waiting(scene)
        shown |= {"step": step, "waiting": tell_step(scene, step)}
        return (
            shown | _step(request, arena, step) if arena.controls(steps.awaited(scene)) else shown
        )
    if not arena.controls(turn.combatant):
        return shown
    shown |= _spare_actions(arena, turn.combatant)
    return shown | _turn(request, arena) if choices.maneuvers(scene) else shown


def _spare_actions(arena: Arena, key: str) -> Panel:
    scene, left = arena.scene, actions.left(arena.scene)
    return {
        "mine": True,
        "actions_left": left,
        "reloadable": actions.reloadable(scene.sheets[key]) if left else {},
        "burning": bool(left and scene.play(key).burns),
    }


def _turn(request: HttpRequest, arena: Arena) -> Panel:
    scene, form = arena.scene, TurnForm(request, arena)
    maneuver, option = form.taken, form.order.option
    barred = (actions.obstacle(scene, each) for each in MANEUVERS.values())
    reasons = {explain(no) for no in barred if no and no.code != "actions_spent"}
    if actions.acting(scene).spent:
        reasons.add(_("With actions spent, only the maneuvers that leave them are offered."))
    shown: Panel = {
        "form": form,
        "movement": maneuvers.movement(maneuver, option),
        "metres": actions.metres(scene, maneuver, option),
        "barred": sorted(reasons),
    }
    try:
        declared = declaring.declare(scene, form.order)
    except Refusal as refusal:
        return shown | {"obstacle": explain(refusal)}
    if declared.fight.steps and declared.fight.acting:
        shown["metres"] = actions.metres(scene, maneuver, option, declared.fight.acting.actions)
    if moves.rolls_at_once(declared) and (check := steps.check_for(declared, form.answer)):
        strikes = [step.strike for step in declared.fight.steps[1:] if step.strike]
        later = [(declared.name(each.target), each.check) for each in strikes]
        shown |= {"check": check, "sums": tell_level(check), "later": later}
    return shown


def _step(request: HttpRequest, arena: Arena, step: Step) -> Panel:
    scene, form = arena.scene, StepForm(request, arena)
    shown: Panel = {"form": form, "dice": steps.dice_for(scene)}
    if step.strike and step.kind == "defense":
        return shown | _defenses(arena, step, form)
    if step.strike and step.kind == "area":
        radius = step.strike.attack.number("area")
        return shown | {"radius": radius, "target": scene.name(step.strike.target)}
    if check := steps.check_for(scene, form.answer):
        return shown | {"check": check, "sums": tell_level(check)}
    if step.strike and step.kind == "damage":
        blow = harm.blow_of(step.strike, form.answer.modifier)
        shown["sums"] = ", ".join([str(blow.damage), *tell_extras(blow.bonuses)])
        if arena.sees_figures(step.strike.target):
            shown["dr"] = harm.dr_of(scene, step.strike)
    return shown


def _defenses(arena: Arena, step: Step, form: StepForm) -> Panel:
    scene, strike = arena.scene, step.strike
    assert strike is not None
    keys = defenses.offered(scene, strike, step.tried, form.answer.retreat)
    checks = {key: steps.check_for(scene, replace(form.answer, defense=key)) for key in keys}
    barred = {
        name: defenses.obstacle(scene, strike, kind, step.tried)
        for kind, name in DEFENSE_NAMES.items()
    }
    return {
        "defenses": [(key, check, tell_level(check)) for key, check in checks.items() if check],
        "barred_defenses": [(name, refusal) for name, refusal in barred.items() if refusal],
        "no_retreat": defenses.retreat_obstacle(scene, step.actor),
    }
