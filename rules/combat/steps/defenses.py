"""Dodge, Parry and Block: which are open against an attack, and at what level."""

from dataclasses import dataclass, replace

from rules.character.postures import POSTURES
from rules.combat.rolls import checks, optional_rules
from rules.combat.state.fight import DefenseStep, Strike, WillStep
from rules.combat.state.scene import Scene
from rules.combat.turns.maneuvers import DEFENSES, MANEUVERS
from rules.core.figures import Part
from rules.core.refusals import Refusal
from rules.dice.rolls import Check
from rules.edits import health
from rules.entries import bonuses_of
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine
from rules.weapons import effects

INCREASED_BONUS = 2
RETREAT = {"dodge": 3, "parry": 1, "block": 1}
_FOR_THE_GM_TO_ALLOW = ("parry_at_range", "block_at_range", "lying_down")


@dataclass(frozen=True)
class Defense:
    kind: str
    check: Check
    line: AttackLine | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.line.key}" if self.line else self.kind

    @property
    def means(self) -> str:
        """What two defenses share if one repeats the other: the kind, and a Parry's weapon."""
        item = self.line.item if self.line and self.kind == "parry" else None
        return f"{self.kind}:{item.key}" if item else self.kind

    @property
    def repeat_penalty(self) -> int:
        """What each earlier use takes off it, under the optional rule."""
        parried_with = self.line if self.kind == "parry" else None
        return optional_rules.repeated_parry_penalty(parried_with) if parried_with else 0


def obstacle(scene: Scene, strike: Strike, kind: str, tried: str = "") -> Refusal | None:
    """Return why the target can't use this kind of defense, or None if they can."""
    key = strike.target
    maneuver = MANEUVERS.get(scene.stance(key).maneuver)
    if health.is_out(scene.play(key)):
        return Refusal("out_of_the_fight", name=scene.name(key))
    if maneuver and kind not in maneuver.defenses:
        return Refusal("maneuver_forbids", name=maneuver.name)
    if kind not in effects.area_defenses(strike.deflectable):
        return Refusal("not_deflectable")
    if kind == tried:
        return Refusal("already_tried")
    if kind == "block" and kind in scene.combatant(key).defended:
        return Refusal("already_blocked")
    if kind != "dodge" and not _defending_lines(scene.sheets[key], kind):
        return Refusal("nothing_in_hand_for_it")
    if kind != "dodge" and not _lines_against(strike, scene.sheets[key], kind):
        return Refusal("parry_at_range") if kind == "parry" else Refusal("block_at_range")
    return None


def retreat_obstacle(scene: Scene, key: str, any_defense: bool = False) -> Refusal | None:
    """Return why a combatant can't retreat, or None if they can."""
    stance = scene.stance(key)
    maneuver = MANEUVERS.get(stance.maneuver)
    if maneuver and not maneuver.retreats:
        return Refusal("maneuver_forbids", name=maneuver.name)
    if stance.retreated:
        return Refusal("already_retreated")
    is_lying = POSTURES[scene.play(key).posture].is_lying
    return Refusal("lying_down") if is_lying and not any_defense else None


def gm_can_allow_more(scene: Scene, step: DefenseStep) -> bool:
    """Return whether the GM's permission would open another defense, or a retreat."""
    barred = [obstacle(scene, step.strike, kind, step.tried) for kind in DEFENSES]
    barred.append(retreat_obstacle(scene, step.actor, step.strike.any_defense))
    return any(each.code in _FOR_THE_GM_TO_ALLOW for each in barred if each)


def available(
    scene: Scene, strike: Strike, tried: str = "", retreat: bool = False
) -> dict[str, Defense]:
    """Return the defenses that the target may roll, by key, with their modifiers."""
    sheet, stance = scene.sheets[strike.target], scene.stance(strike.target)
    if retreat and (refusal := retreat_obstacle(scene, strike.target, strike.any_defense)):
        raise refusal
    found, earlier = [], scene.combatant(strike.target).defended
    for kind in (each for each in DEFENSES if not obstacle(scene, strike, each, tried)):
        increased = (stance.maneuver, stance.option) == ("all_out_defense", kind)
        for line in [None] if kind == "dodge" else _lines_against(strike, sheet, kind):
            check = checks.check_for(sheet, kind, line.key if line else "").plus(
                Part("maneuver", INCREASED_BONUS * increased, MANEUVERS["all_out_defense"].name),
                Part("maneuver", -strike.feint_penalty, MANEUVERS["feint"].name),
                Part("retreat", RETREAT[kind] * retreat),
                Part("shieldbreaker", -_shield_bonus_lost(strike, line) if kind == "block" else 0),
            )
            first = Defense(kind, check, line)
            repeats = Part("repeated_parry", first.repeat_penalty * earlier.count(first.means))
            found.append(replace(first, check=check.plus(repeats)))
    return {defense.key: defense for defense in found}


def apply_side_effects(scene: Scene, key: str, defense: Defense, retreat: bool) -> Scene:
    """Apply what any defense costs, whether or not it works, such as an Aim or a Feint."""
    stance = scene.stance(key)
    scene = scene.with_stance(key, retreated=stance.retreated or retreat, aim=None)
    if scene.sheets[key].terms.rules.repeated_defense_rule:
        scene = scene.with_combatant(key, defended=(*scene.combatant(key).defended, defense.means))
    if stance.aim:
        scene = scene.log("loses_aim", key)
    unbalanced = defense.line is not None and defense.line.attack.unbalanced
    if stance.maneuver == "feint" and defense.kind == "parry" and unbalanced:
        scene = scene.with_stance(key, feint=None, off_balance=True).log("wastes_feint", key)
    if (stance.maneuver, stance.option) == ("wait", "all_out_attack"):
        scene = scene.with_stance(key, option="attack")
        scene = scene.log("wait_reduced", key, hidden=scene.hide_if_npc(key))
    return queue_concentration_roll(scene, key)


def queue_concentration_roll(scene: Scene, key: str) -> Scene:
    """Queue a Will roll for a combatant who is concentrating, unless one is waiting.

    One roll covers both the defense and the wound of one attack.
    """
    step = WillStep("keep_concentration", key)
    if scene.stance(key).maneuver != "concentrate" or step in scene.fight.steps:
        return scene
    return scene.push(step)


def second_defense(scene: Scene, step: DefenseStep, failed: Defense) -> DefenseStep | None:
    """Return the step for a Double All-Out Defense's second try, if one is due."""
    stance = scene.stance(step.actor)
    if step.tried or (stance.maneuver, stance.option) != ("all_out_defense", "double"):
        return None
    strike = replace(step.strike, any_defense=False)
    second = replace(step, strike=strike, tried=failed.kind)
    return second if available(scene, strike, failed.kind) else None


def _lines_against(strike: Strike, sheet: Sheet, kind: str) -> list[AttackLine]:
    """Return the lines that can parry or block this strike, which at range are fewer."""
    lines = _defending_lines(sheet, kind)
    # Of an Area attack, the GM has already said whether it can be deflected.
    is_ruled_on = strike.any_defense or strike.attack.has("area")
    if is_ruled_on or not (strike.attack.ranged or strike.thrown):
        return lines
    if kind == "parry":
        return lines if strike.thrown else []
    return [line for line in lines if line.item and line.item.item.kind == "shield"]


def _defending_lines(sheet: Sheet, kind: str) -> list[AttackLine]:
    """Return each held item's best line to parry or block with, or a fist's if none can."""
    able = [line for line in sheet.attacks.values() if line.ready and getattr(line, kind)]
    able = [line for line in able if not line.unarmed] or able
    able.sort(key=lambda line: getattr(line, kind).value)
    return list({line.item.key if line.item else "": line for line in able}.values())


def _shield_bonus_lost(strike: Strike, shield: AttackLine | None) -> int:
    """Return how much of a shield's Block bonus the attack's Shieldbreaker takes away."""
    if shield is None or shield.item is None:
        return 0
    parts = bonuses_of(shield.item.item, shield.name).to_attribute("block")
    bonus = max(int(sum(part.amount for part in parts)), 0)
    return bonus - effects.shield_bonus_against(strike.attack, bonus)
