"""An item or a spell that is used on a combatant: their roll against it, and then its dice."""

from rules.combat.rolls import uses as rolls
from rules.combat.state.fight import DoseStep, WithstandStep
from rules.combat.state.scene import Scene
from rules.combat.steps import harm
from rules.dice.rolls import Check, Roll, Roller
from rules.edits import uses
from rules.edits.uses import Dose


def use_item(scene: Scene, key: str, item: str, target: str) -> Scene:
    """Spend an item of the combatant `key` on a target, who may be the same."""
    sheet, target = scene.sheets[key], scene.combatant(target).key
    dose = uses.item_dose(sheet, item, scene.combatant(key).character)
    uses.check_target(scene.sheets[target], dose.use)
    scene = scene.with_character(key, uses.spend_item(sheet, item))
    told = rolls.use_event(scene.name(key), "" if target == key else scene.name(target), dose)
    return give_dose(scene.log_events([told], key, target), key, target, dose)


def give_dose(scene: Scene, key: str, target: str, dose: Dose) -> Scene:
    """Queue a dose's first roll, or apply it at once if it has none."""
    if dose.use.roll:
        return scene.push(WithstandStep("withstand", target, key, dose))
    return _take_hold(scene, DoseStep("dose", key, target, dose))


def apply_resistance(scene: Scene, step: WithstandStep, check: Check, roll: Roll) -> Scene:
    told = rolls.resistance_events(recipient_in(scene, step.actor), step.dose, check, roll)
    scene = scene.log_events(told, step.actor)
    if roll.success:
        return scene
    return _take_hold(scene, DoseStep("dose", step.giver, step.actor, step.dose))


def resolve_dose(scene: Scene, step: DoseStep, roller: Roller) -> Scene:
    """Roll a dose and apply it, with the rolls that its target's new HP call for."""
    target, before = step.target, scene.sheets[step.target]
    after, told = rolls.roll_dose(recipient_in(scene, target), step.dose, roller)
    scene = scene.with_character(target, after).log_events(told, target)
    return harm.update_injury_rolls(scene, target, before)


def _take_hold(scene: Scene, step: DoseStep) -> Scene:
    if step.dose.dice and step.dose.dice.count:
        return scene.push(step)
    return resolve_dose(scene, step, lambda count, sides: ())


def recipient_in(scene: Scene, key: str) -> rolls.Recipient:
    own = scene.combatant(key)
    return rolls.Recipient(scene.name(key), own.character, own.npc, scene.sheets[key])
