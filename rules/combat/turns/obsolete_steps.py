"""When a step that was queued no longer applies."""

from rules.combat.state import fight
from rules.combat.state.scene import Scene
from rules.combat.turns import rounds
from rules.edits import health


def is_obsolete(scene: Scene, step: fight.AnyStep) -> bool:
    """Return whether something has happened since a step was queued that makes it pointless."""
    play, stance = scene.play(step.actor), scene.stance(step.actor)
    is_out, is_dead = health.is_out(play), "dead" in play.conditions
    match step:
        case fight.AreaStep() | fight.FeintStep():
            return is_out
        case fight.AttackStep(strike=strike):
            slain = "dead" in scene.play(strike.target).conditions
            return is_out or (slain and not strike.attack.has("area"))
        case fight.BurnStep() | fight.RepeatStep():
            return is_dead or not rounds.effects_of(play, step)
        case fight.HealthStep("survive"):
            return is_dead
        case fight.HealthStep("stay_conscious"):
            return is_out or health.hp_left(scene.sheets[step.actor]) > 0
        case fight.HealthStep():
            return is_out or (step.kind == "recover" and "stunned" not in play.effects)
        case fight.WillStep():
            return is_out or not (stance.aim if step.kind == "keep_aim" else stance.streak)
    return False


def involved_in(step: fight.AnyStep) -> set[str]:
    """Return the keys of the combatants without whom a step can't go on."""
    match step:
        case fight.StrikeStep(strike=strike):
            return {strike.attacker, strike.target}
        case fight.FeintStep() | fight.ResistStep():
            return {step.actor, step.foe}
        case fight.WithstandStep():
            return {step.actor, step.giver}
        case fight.DoseStep():
            return {step.actor, step.target}
    return {step.actor}
