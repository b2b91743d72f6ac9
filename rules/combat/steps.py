"""Answering whatever the fight is waiting for, one roll or choice at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from rules.combat import checks, defenses, harm, strikes, weapons
from rules.combat.fight import Focus, Step, Strike
from rules.combat.maneuvers import DEFENSES
from rules.combat.rolls import KEPT, Check, Roll, Roller, feint_penalty, throw
from rules.combat.scene import Scene
from rules.dice import Dice
from rules.edits import health
from rules.figures import Part
from rules.refusals import Refusal
from rules.text import Text
from rules.weapons import effects

WILL, HT = ("will", Text("Will", "Vol")), ("ht", Text("HT", "SAL"))
ROLLED_AGAINST = {"stay_conscious": HT, "survive": HT, "keep_aim": WILL, "keep_concentration": WILL}


@dataclass(frozen=True)
class Answer:
    modifier: int = 0
    misfortune: int = 0
    # The key of a defense. Empty takes the hit.
    defense: str = ""
    retreat: bool = False
    # The rest is a GM's. For Area: metres from where it lands, by combatant.
    adversity: int = 0
    distances: Mapping[str, Decimal] = field(default_factory=dict)
    deflectable: bool = False
    level: int | None = None
    dr: int | None = None
    injury: int | None = None


def waiting(scene: Scene) -> Step:
    if not scene.fight.steps:
        raise Refusal("fight_moved_on")
    return scene.fight.steps[0]


def awaited(scene: Scene) -> str:
    """Whose choice or roll the fight is waiting for. Empty for a GM's."""
    if scene.fight.steps:
        return "" if waiting(scene).kind == "area" else waiting(scene).actor
    return scene.fight.acting.combatant if scene.fight.acting else ""


def check_for(scene: Scene, answer: Answer) -> Check | None:
    """What the waiting step would roll against, if it is a roll of that kind."""
    step = waiting(scene)
    sheet, check = scene.sheets[step.actor], step.check
    if step.kind in ROLLED_AGAINST:
        check = checks.score(sheet, *ROLLED_AGAINST[step.kind])
    elif step.kind == "resist":
        check = strikes.best_for_feints(sheet, list(weapons.in_hand(sheet).values()))
    elif step.strike and step.kind == "strike":
        check = step.strike.check
    elif step.kind == "defense" and answer.defense:
        check = _chosen_defense(scene, step, answer).check
    return check and check.adjusted(answer.modifier, answer.misfortune, answer.level)


def dice_for(scene: Scene) -> Dice | None:
    """What the waiting step would roll, if it is damage or the body table."""
    step = waiting(scene)
    if step.kind == "burn":
        return effects.burn_dice(scene.play(step.actor).burns)[step.place]
    if step.kind == "damage" and step.strike and step.strike.damage:
        return step.strike.damage.dice
    return Dice(KEPT) if step.kind == "place" else None


def answer(scene: Scene, given: Answer, roller: Roller) -> Scene:
    step, check = waiting(scene), check_for(scene, given)
    if step.kind == "defense":
        return _defend(scene, step, given, check, roller)
    scene = skip(scene)
    if check:
        return _after_roll(scene, step, check, check.roll(roller))
    if step.strike is None:
        return harm.burn(scene, step.actor, step.place, roller, given.injury)
    if step.kind == "area":
        return _lay_out_area(scene, step.strike, given)
    if step.kind == "place":
        return _locate(scene, step.strike, roller)
    return harm.hit(scene, step.strike, roller, given.modifier, given.dr, given.injury)


def skip(scene: Scene) -> Scene:
    waiting(scene)
    return scene.with_fight(steps=scene.fight.steps[1:])


def _after_roll(scene: Scene, step: Step, check: Check, roll: Roll) -> Scene:
    key = step.actor
    if step.strike:
        scene = scene.tell_roll("attacks", key, check, roll, step.strike.target)
        return _after_attack(scene, step.strike, roll)
    scene = scene.tell_roll(step.kind, key, check, roll, step.foe)
    match step.kind:
        case "feint" if roll.success:
            return scene.then(Step("resist", step.foe, foe=key, margin=roll.margin))
        case "resist":
            penalty = feint_penalty(step.margin, roll)
            scene = scene.with_stance(step.foe, feint=Focus(key, penalty) if penalty else None)
            code = "feint_works" if penalty else "feint_fails"
            hidden = scene.figures_of(key, step.foe)
            return scene.tell(code, step.foe, key, amount=penalty, hidden=hidden)
        case "stay_conscious" if not roll.success:
            return harm.down(scene, key, "unconscious")
        case "survive" if not roll.success:
            return harm.down(scene, key, "dead")
        case "keep_aim" if not roll.success:
            return scene.with_stance(key, aim=None).tell("loses_aim", key)
        case "keep_concentration" if not roll.success:
            return scene.with_stance(key, streak=0, note="").tell("loses_concentration", key)
    return scene


def _after_attack(scene: Scene, strike: Strike, roll: Roll) -> Scene:
    feint = scene.stance(strike.attacker).feint
    if feint and feint.foe == strike.target:
        strike = replace(strike, feint_penalty=feint.amount)
    scene = scene.with_stance(strike.attacker, feint=None)
    if not roll.success:
        return scene
    if not strike.attack.has("area"):
        return _reach(scene, strike, roll)
    for target in reversed([key for key in strike.caught if key in scene.combatants]):
        own = target == strike.target
        place = strike.place if strike.place in scene.sheets[target].places else ""
        each = replace(strike, target=target, place=place, feint_penalty=strike.feint_penalty * own)
        scene = _reach(scene, each, roll)
    return scene


def _reach(scene: Scene, strike: Strike, roll: Roll) -> Scene:
    if roll.outcome == "critical_success":
        return _land(scene.tell("no_defense_critical", strike.target), strike)
    if defenses.offered(scene, strike):
        return scene.then(Step("defense", strike.target, strike))
    if not health.is_out(scene.play(strike.target)):
        refusal = defenses.obstacle(scene, strike, DEFENSES[0])
        assert refusal is not None
        scene = scene.tell("no_defense", strike.target, what=refusal.arguments["name"])
    return _land(scene, strike)


def _land(scene: Scene, strike: Strike) -> Scene:
    if strike.damage is None:
        return scene.tell("touches", strike.attacker, strike.target, what=strike.name)
    return scene.then(Step("damage" if strike.place else "place", strike.attacker, strike))


def _chosen_defense(scene: Scene, step: Step, given: Answer) -> defenses.Defense:
    assert step.strike is not None
    offered = defenses.offered(scene, step.strike, step.tried, given.retreat)
    if given.defense not in offered:
        kind = given.defense.partition(":")[0]
        refusal = (
            defenses.obstacle(scene, step.strike, kind, step.tried) if kind in DEFENSES else None
        )
        raise refusal or Refusal("nothing_in_hand_for_it")
    return offered[given.defense]


def _defend(scene: Scene, step: Step, given: Answer, check: Check | None, roller: Roller) -> Scene:
    assert step.strike is not None
    if check is None:
        return _land(skip(scene).tell("takes_the_hit", step.actor), step.strike)
    defense, roll = _chosen_defense(scene, step, given), check.roll(roller)
    scene = skip(scene).tell_roll("defends", step.actor, check, roll)
    scene = defenses.after_defending(scene, step.actor, defense, given.retreat)
    if roll.success:
        return scene
    second = defenses.second_chance(scene, step, defense)
    return scene.then(second) if second else _land(scene, step.strike)


def _lay_out_area(scene: Scene, strike: Strike, given: Answer) -> Scene:
    caught = effects.caught_in_area(strike.attack, given.distances)
    strike = replace(
        strike,
        check=strike.check.plus(Part("adversity", -given.adversity)),
        caught=tuple(key for key in scene.combatants if key in caught),
        deflectable=given.deflectable,
    )
    names = Text(", ".join(map(scene.name, strike.caught)) or "–")
    scene = scene.tell("area", what=names, amount=given.adversity)
    return scene.then(Step("strike", strike.attacker, strike))


def _locate(scene: Scene, strike: Strike, roller: Roller) -> Scene:
    _, total = throw(roller, KEPT, 6, KEPT)
    body = [line.place for line in scene.sheets[strike.target].places.values()]
    easiest = max(body, key=lambda place: place.penalty, default=None)
    place = next((place for place in body if total in place.rolls), easiest)
    if place:
        scene = scene.tell("lands_on", strike.target, what=place.name, amount=total)
    located = replace(strike, place=place.id if place else "")
    return scene.then(Step("damage", strike.attacker, located))
