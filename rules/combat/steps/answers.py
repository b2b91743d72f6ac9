"""Answering whatever the fight is waiting for, one roll or choice at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from rules.attributes.body import Place
from rules.combat.rolls import checks, weapons
from rules.combat.rolls.uses import resistance_check
from rules.combat.state import fight
from rules.combat.state.scene import Scene
from rules.combat.steps import casting, defenses, harm, repeats, strikes, uses
from rules.combat.turns.maneuvers import DEFENSES
from rules.core.figures import Part
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.dice import Dice
from rules.dice.rolls import KEPT_DICE, Check, Roll, Roller, feint_penalty, throw
from rules.edits import health
from rules.sheet import Sheet
from rules.weapons import effects


@dataclass(frozen=True)
class Answer:
    """What a user chose or typed for the waiting step, apart from the dice."""

    modifier: int = 0
    misfortune: int = 0
    # The key of a defense. Empty takes the hit.
    defense: str = ""
    retreat: bool = False
    # Only a GM sets the rest. For Area: metres from where it lands, by combatant.
    adversity: int = 0
    distances: Mapping[str, Decimal] = field(default_factory=dict)
    deflectable: bool = False
    level: int | None = None
    dr: int | None = None
    injury: int | None = None


def waiting_step(scene: Scene) -> fight.AnyStep:
    if not scene.fight.steps:
        raise Refusal("fight_moved_on")
    return scene.fight.steps[0]


def check_for(scene: Scene, answer: Answer) -> Check | None:
    """Return the check that the waiting step rolls against, if it is a success roll."""
    step = waiting_step(scene)
    sheet = scene.sheets[step.actor]
    match step:
        case fight.HealthStep():
            check = checks.attribute_or_10(sheet, "ht")
        case fight.WillStep():
            check = checks.attribute_or_10(sheet, "will")
        case fight.RepeatStep("resist_effect"):
            check = repeats.check_for(scene, step)
        case fight.WithstandStep():
            check = resistance_check(sheet, step.dose.use)
        case fight.FeintStep():
            check = step.check
        case fight.CastStep():
            check = casting.check_for(scene, step)
        case fight.ResistStep():
            check = strikes.feint_check(sheet, list(weapons.in_hand(sheet).values()))
        case fight.AttackStep():
            check = step.strike.check
        case fight.DefenseStep() if answer.defense:
            check = _chosen_defense(scene, step, answer).check
        case _:
            return None
    return check.adjusted(answer.modifier, answer.misfortune, answer.level)


def dice_for(scene: Scene) -> Dice | None:
    """Return the dice that the waiting step rolls, if it is damage or the body table."""
    match step := waiting_step(scene):
        case fight.BurnStep() | fight.RepeatStep("repeat"):
            return repeats.dice_for(scene, step)
        case fight.DamageStep() if step.strike.damage:
            return step.strike.damage.dice
        case fight.PlaceStep():
            return Dice(KEPT_DICE)
        case fight.DoseStep():
            return step.dose.dice
    return None


def resolve_step(scene: Scene, given: Answer, roller: Roller) -> Scene:
    """Resolve the waiting step, and queue the steps that follow from it."""
    step, check, rest = waiting_step(scene), check_for(scene, given), drop_step(scene)
    match step:
        case fight.DefenseStep():
            return _resolve_defense(scene, step, given, check, roller)
        case fight.BurnStep() | fight.RepeatStep("repeat"):
            return repeats.resolve(rest, step, roller, given.injury)
        case fight.DoseStep():
            return uses.resolve_dose(rest, step, roller)
        case fight.AreaStep():
            return _resolve_area(rest, step.strike, given)
        case fight.PlaceStep():
            return _roll_place(rest, step.strike, roller)
        case fight.DamageStep():
            strike = step.strike
            return harm.resolve_hit(rest, strike, roller, given.modifier, given.dr, given.injury)
    assert check is not None
    return _apply_roll(rest, step, check, check.roll(roller))


def drop_step(scene: Scene) -> Scene:
    waiting_step(scene)
    return scene.with_fight(steps=scene.fight.steps[1:])


def place_for_roll(sheet: Sheet, total: int) -> Place | None:
    """Return the place that a roll on the body table hits, or else the easiest to hit."""
    body = [line.place for line in sheet.places.values()]
    easiest = max(body, key=lambda place: place.penalty, default=None)
    return next((place for place in body if total in place.rolls), easiest)


def _apply_roll(scene: Scene, step: fight.AnyStep, check: Check, roll: Roll) -> Scene:
    key = step.actor
    match step:
        case fight.AttackStep(strike=strike):
            scene = scene.log_roll("attacks", key, check, roll, strike.target)
            return _apply_attack_roll(scene, strike, roll)
        case fight.CastStep():
            return casting.finish_casting(scene, step, check, roll)
        case fight.RepeatStep():
            return repeats.apply_resistance(scene, step, check, roll)
        case fight.WithstandStep():
            return uses.apply_resistance(scene, step, check, roll)
        case fight.FeintStep(foe=foe):
            scene = scene.log_roll("feint", key, check, roll, foe)
            resisting = fight.ResistStep("resist", foe, key, roll.margin)
            return scene.push(resisting) if roll.success else scene
        case fight.ResistStep(foe=feinter):
            penalty = feint_penalty(step.margin, roll)
            scene = scene.log_roll("resist", key, check, roll, feinter)
            scene = scene.with_stance(feinter, feint=fight.Focus(key, penalty) if penalty else None)
            code = "feint_works" if penalty else "feint_fails"
            hidden = scene.mask_if_npc(key, feinter)
            return scene.log(code, feinter, key, amount=penalty, hidden=hidden)
    scene = scene.log_roll(step.kind, key, check, roll)
    if step.kind == "recover" and roll.success:
        recovered = health.set_condition(scene.sheets[key], "stunned", False)
        return scene.with_character(key, recovered).log("recovers", key)
    return scene if roll.success else _apply_failure(scene, step, roll)


def _apply_failure(scene: Scene, step: fight.AnyStep, roll: Roll) -> Scene:
    key = step.actor
    match step.kind:
        case "knockdown":
            return harm.knock_down(scene, key, roll)
        case "stay_conscious":
            return harm.take_out(scene, key, "unconscious")
        case "survive":
            return harm.take_out(scene, key, "dead")
        case "keep_aim":
            return scene.with_stance(key, aim=None).log("loses_aim", key)
        case "keep_concentration":
            return scene.with_stance(key, streak=0, note="").log("loses_concentration", key)
    return scene


def _apply_attack_roll(scene: Scene, strike: fight.Strike, roll: Roll) -> Scene:
    """Use up the attacker's Feint and, on a hit, offer each target a defense."""
    feint = scene.stance(strike.attacker).feint
    if feint and feint.foe == strike.target:
        strike = replace(strike, feint_penalty=feint.amount)
    scene = scene.with_stance(strike.attacker, feint=None)
    if not roll.success:
        return scene
    if not strike.attack.has("area"):
        return _offer_defense(scene, strike, roll)
    for target in reversed([key for key in strike.caught if key in scene.combatants]):
        own = target == strike.target
        place = strike.place if strike.place in scene.sheets[target].places else ""
        each = replace(strike, target=target, place=place, feint_penalty=strike.feint_penalty * own)
        scene = _offer_defense(scene, each, roll)
    return scene


def _offer_defense(scene: Scene, strike: fight.Strike, roll: Roll) -> Scene:
    """Queue the target's defense, or land the hit if it is critical or none is possible."""
    if roll.outcome == "critical_success":
        return _land_hit(scene.log("no_defense_critical", strike.target), strike)
    if defenses.available(scene, strike):
        return scene.push(fight.DefenseStep("defense", strike.target, strike))
    if not health.is_out(scene.play(strike.target)):
        refusal = defenses.obstacle(scene, strike, DEFENSES[0])
        assert refusal is not None
        scene = scene.log("no_defense", strike.target, what=refusal.arguments["name"])
    return _land_hit(scene, strike)


def _land_hit(scene: Scene, strike: fight.Strike) -> Scene:
    """Queue an undefended hit's next roll: its place or its damage. A touch has neither."""
    if strike.damage is None:
        return scene.log("touches", strike.attacker, strike.target, what=strike.name)
    if not strike.place:
        return scene.push(fight.PlaceStep("place", strike.attacker, strike))
    return scene.push(fight.DamageStep("damage", strike.attacker, strike))


def _chosen_defense(scene: Scene, step: fight.DefenseStep, given: Answer) -> defenses.Defense:
    offered = defenses.available(scene, step.strike, step.tried, given.retreat)
    if given.defense not in offered:
        kind = given.defense.partition(":")[0]
        refusal = kind in DEFENSES and defenses.obstacle(scene, step.strike, kind, step.tried)
        raise refusal or Refusal("nothing_in_hand_for_it")
    return offered[given.defense]


def _resolve_defense(
    scene: Scene, step: fight.DefenseStep, given: Answer, check: Check | None, roller: Roller
) -> Scene:
    if check is None:
        return _land_hit(drop_step(scene).log("takes_the_hit", step.actor), step.strike)
    defense, roll = _chosen_defense(scene, step, given), check.roll(roller)
    scene = drop_step(scene).log_roll("defends", step.actor, check, roll)
    scene = defenses.apply_side_effects(scene, step.actor, defense, given.retreat)
    if roll.success:
        return scene
    second = defenses.second_defense(scene, step, defense)
    return scene.push(second) if second else _land_hit(scene, step.strike)


def _resolve_area(scene: Scene, strike: fight.Strike, given: Answer) -> Scene:
    """Apply the GM's ruling on an Area attack, and queue its attack roll."""
    within = effects.targets_in_area(strike.attack, given.distances)
    caught = tuple(key for key in scene.combatants if key in within)
    check = strike.check.plus(Part("adversity", -given.adversity))
    strike = replace(strike, check=check, caught=caught, deflectable=given.deflectable)
    names = Text.joined(", ", [scene.name_in_both(key) for key in caught]) or Text("–")
    scene = scene.log("area", what=names, amount=given.adversity)
    return scene.push(fight.AttackStep("strike", strike.attacker, strike))


def _roll_place(scene: Scene, strike: fight.Strike, roller: Roller) -> Scene:
    _, total = throw(roller, KEPT_DICE, 6, KEPT_DICE)
    place = place_for_roll(scene.sheets[strike.target], total)
    if place:
        scene = scene.log("lands_on", strike.target, what=place.name, amount=total)
    located = replace(strike, place=place.id if place else "")
    return scene.push(fight.DamageStep("damage", strike.attacker, located))
