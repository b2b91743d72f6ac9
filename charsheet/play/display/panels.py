"""What the encounter page shows: the order, and the panel for what the fight is waiting for."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from charsheet.characters.display.layout import Layout
from charsheet.play.display.layout import PlayLayout
from charsheet.play.display.log_text import extras_text, level_text, step_text
from charsheet.play.display.turn_order import Face, coming_up
from charsheet.play.forms.casting import cost_text
from charsheet.play.forms.steps import MultiplierForm, StepForm
from charsheet.play.forms.turns import TurnForm
from charsheet.play.models import Stage
from charsheet.play.services.open_encounter import OpenEncounter
from charsheet.wording import explain
from rules.combat import moves
from rules.combat.moves import choices, declaring, readying
from rules.combat.npcs import automatic
from rules.combat.odds import maneuver_odds
from rules.combat.rolls.checks import DEFENSE_NAMES
from rules.combat.state.fight import AnyStep, AreaStep, DamageStep, DefenseStep, StrikeStep
from rules.combat.steps import answers, casting, defenses, harm
from rules.combat.turns import actions, maneuvers, sides, turn_order
from rules.combat.turns.maneuvers import MANEUVERS
from rules.core.refusals import Refusal
from rules.edits import spells

Panel = dict[str, Any]


def switches(opened: OpenEncounter) -> Panel:
    """Return the switches of automatic play that this user can set, and how each stands."""
    party, fight = opened.own_party, opened.scene.fight
    if opened.encounter.stage == Stage.ENDED or not (party or opened.is_gm):
        return {}
    labels = {"defense": _("Best defense"), "damage": _("Damage"), "health": _("HT and Will")}
    rolls = [(x, name, all(x in each.auto_rolls for each in party)) for x, name in labels.items()]
    npcs = [each for each in fight.combatants if each.npc]
    return {
        "rolls": rolls if party else [],
        "has_npcs": bool(npcs),
        "keep_playing": fight.keep_playing,
        "taken_over": all(each.taken_over for each in npcs),
    }


def action_panel(request: HttpRequest, opened: OpenEncounter) -> Panel:
    """Return the context of the panel for the current turn or step, as this user sees it."""
    scene, turn = opened.scene, opened.scene.fight.acting
    if opened.encounter.stage != Stage.RUNNING or turn is None or not turn.combatant:
        return {}
    shown: Panel = {
        "turn": turn,
        "face": Face(opened, turn.combatant),
        "coming_up": coming_up(opened),
        "side_down": "" if scene.fight.steps else sides.side_down(scene),
        "can_play_npcs": opened.is_gm and automatic.is_due(scene, take_turns=True),
    }
    is_awaited = opened.controls(scene.fight.awaited)
    shown["calls"] = is_awaited and not opened.is_gm and not shown["side_down"]
    if scene.fight.steps:
        step = answers.waiting_step(scene)
        shown |= {"step": step, "waiting": step_text(scene, step)}
        return shown | _step_panel(request, opened, step) if is_awaited else shown
    if not is_awaited:
        return shown
    shown |= _spare_actions_panel(opened, turn.combatant)
    return shown | _turn_panel(request, opened) if choices.open_maneuvers(scene) else shown


def _spare_actions_panel(opened: OpenEncounter, key: str) -> Panel:
    scene, left = opened.scene, actions.actions_left(opened.scene)
    return {
        "mine": True,
        "can_keep_waiting": turn_order.can_keep_waiting(scene),
        "actions_left": left,
        "kept_up": PlayLayout(scene.sheets[key]).kept_up,
        "reloadable": actions.reloadable(scene.sheets[key]) if left else {},
        "burning": bool(left and scene.play(key).fires),
    }


def _turn_panel(request: HttpRequest, opened: OpenEncounter) -> Panel:
    """Return the maneuver form, with a preview of what its choices so far would do."""
    scene, form = opened.scene, TurnForm(request, opened)
    maneuver, option = form.taken, form.order.option
    barred = (actions.obstacle(scene, each) for each in MANEUVERS.values())
    reasons = {explain(no) for no in barred if no and no.code != "actions_spent"}
    if actions.current_turn(scene).spent:
        reasons.add(_("With actions spent, only the maneuvers that leave them are offered."))
    shown: Panel = {
        "form": form,
        "movement": maneuvers.movement(maneuver, option),
        "metres": actions.metres_allowed(scene, maneuver, option),
        "barred": sorted(reasons),
    }
    if maneuver.id == "ready":
        shown["put_away"] = readying.put_away_by(form.sheet, option)
    if spell := form.order.casting:
        shown["cost"] = cost_text(form, form.sheet, spell)
        shown["fp"] = form.sheet.attributes.get(spells.FP)
        shown["due"] = sum(spells.payment_for(form.sheet, spell))
        shown["displaced"] = spells.displaced_by(form.sheet, spell.spell)
        shown["turns_to_go"] = casting.turns_after_this(scene.stance(form.key), spell)
    try:
        declared = declaring.declare(scene, form.order)
    except Refusal as refusal:
        return shown | {"obstacle": explain(refusal)}
    if declared.fight.steps and (turn := declared.fight.acting):
        shown["metres"] = actions.metres_allowed(scene, maneuver, option, turn.actions)
    if moves.rolls_at_once(declared) and (check := answers.check_for(declared, form.answer)):
        strikes = [step.strike for step in declared.fight.steps[1:] if isinstance(step, StrikeStep)]
        later = [(declared.name(each.target), each.check) for each in strikes]
        shown |= {"check": check, "sums": level_text(check), "later": later}
    elif declared.fight.steps and isinstance(step := answers.waiting_step(declared), AreaStep):
        shown |= {"check": step.strike.check, "sums": level_text(step.strike.check)}
    if maneuver.attacks:
        target = form.order.targets[0].key
        knows = opened.sees_figures(target)
        compared = maneuver_odds.compare(scene, form.order, form.answer, knows)
        shown |= {"target": scene.name(target), "knows_target": knows, "outlooks": compared}
    return shown


def _step_panel(request: HttpRequest, opened: OpenEncounter, step: AnyStep) -> Panel:
    scene, form = opened.scene, StepForm(request, opened)
    shown: Panel = {
        "form": form,
        "dice": answers.dice_for(scene),
        "auto_roll": automatic.request_for(scene, step),
    }
    if isinstance(step, DefenseStep):
        return shown | _defense_panel(opened, step, form)
    if isinstance(step, AreaStep):
        radius = step.strike.attack.number("area")
        return shown | {"radius": radius, "target": scene.name(step.strike.target)}
    if check := answers.check_for(scene, form.answer):
        return shown | {"check": check, "sums": level_text(check)}
    if isinstance(step, DamageStep):
        blow = harm.blow_of(step.strike, form.answer.modifier)
        dice = f"{blow.damage}{' ÷ 2' * blow.halved}"
        shown["sums"] = ", ".join([dice, *extras_text(blow.bonuses)])
        if opened.is_gm:
            shown["multipliers"] = MultiplierForm.USUAL
            shown["traits"] = Layout(scene.sheets[step.strike.target]).active_traits
        if opened.sees_figures(step.strike.target):
            shown["dr"] = harm.target_dr(scene, step.strike)
    return shown


def _defense_panel(opened: OpenEncounter, step: DefenseStep, form: StepForm) -> Panel:
    scene, strike = opened.scene, step.strike
    keys = defenses.available(scene, strike, step.tried, form.answer.retreat)
    checks = {key: answers.check_for(scene, replace(form.answer, defense=key)) for key in keys}
    offered = [(key, check, level_text(check)) for key, check in checks.items() if check]
    barred = {
        name: defenses.obstacle(scene, strike, kind, step.tried)
        for kind, name in DEFENSE_NAMES.items()
    }
    return {
        # The best comes first, since a small phone may show only one.
        "defenses": sorted(offered, key=lambda each: -each[1].chance),
        "barred_defenses": [(name, refusal) for name, refusal in barred.items() if refusal],
        "no_retreat": defenses.retreat_obstacle(scene, step.actor, strike.any_defense),
        "can_allow_more": defenses.gm_can_allow_more(scene, step),
    }
