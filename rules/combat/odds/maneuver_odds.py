"""What an attack that is about to be made would do, with each maneuver that could make it."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import prod

from rules import odds
from rules.combat.moves import declaring
from rules.combat.rolls import optional_rules
from rules.combat.rolls.weapons import Weapon
from rules.combat.state.fight import Combatant, FeintStep, Fight, ResistStep, Strike, StrikeStep
from rules.combat.state.scene import Scene
from rules.combat.steps import answers, defenses, harm
from rules.combat.steps.answers import Answer
from rules.combat.turns.maneuvers import DEFENSES, MANEUVERS, Maneuver
from rules.combat.turns.orders import TORSO, Order
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.dice import Dice, ways_to_roll
from rules.dice.rolls import KEPT_DICE, Check, Roll, feint_penalty
from rules.sheet import Sheet
from rules.weapons.ammunition import MAX_BURST_BONUS

COMPARED = (
    ("attack", ""),
    ("all_out_attack", "determined"),
    ("all_out_attack", "strong"),
    ("all_out_attack", "double"),
    ("all_out_attack", "feint"),
    ("move_and_attack", "running"),
)
_WAYS = ways_to_roll(Dice(KEPT_DICE))
_3D6 = {total: Fraction(ways, 6**KEPT_DICE) for total, ways in _WAYS.items()}


@dataclass(frozen=True)
class ManeuverOdds:
    """The odds of an attack that is made with one maneuver and option."""

    maneuver: Maneuver
    option: str
    # Of wounding at least once, and the injury to expect from all its blows.
    chance: Fraction
    injury: Fraction

    @property
    def name(self) -> Text:
        return self.maneuver.name.qualified(self.maneuver.option_name(self.option))

    @property
    def given_up(self) -> tuple[str, ...]:
        """The kinds of defense that the maneuver forbids."""
        return tuple(kind for kind in DEFENSES if kind not in self.maneuver.defenses)


def compare(scene: Scene, order: Order, given: Answer, knows_target: bool) -> list[ManeuverOdds]:
    """Return each attacking maneuver's odds, with the weapon and first target of `order`.

    The target takes its best defense, and doesn't retreat. Without `knows_target`, none of its
    figures count: the chance is that of a hit, and the injury is before any armor.
    """
    found = []
    for maneuver, option in COMPARED:
        if option == "feint" and not knows_target:
            continue
        tried = replace(order, maneuver=maneuver, option=option, targets=order.targets[:1])
        with suppress(Refusal):
            declared = declaring.declare(scene, tried)
            chance, injury = _chance_and_injury(declared, given, knows_target)
            found.append(ManeuverOdds(MANEUVERS[maneuver], option, chance, injury))
    return found


def duel(attacker: Sheet, target: Sheet) -> Scene:
    """Return a scene of two, with the keys "attacker" and "target", who have done nothing yet."""
    sheets = {"attacker": attacker, "target": target}
    return Scene(
        Fight(tuple(Combatant(key, 0, Decimal(0), Decimal(0), 0) for key in sheets)), sheets
    )


def plain_strike(scene: Scene, key: str, weapon: Weapon, foe: str, rounds: int = 1) -> Strike:
    """Build an Attack at the torso, with no distance, posture or earlier turn to count."""
    line, target = weapon.line, scene.sheets[foe]
    assert line.level is not None
    check = Check.against(weapon.name, line.level.value)
    if weapon.ranged:
        for_size = optional_rules.range_and_size(scene.sheets[key], None, target.size.value)
        check = check.plus(*for_size)
    return Strike(
        key,
        foe,
        weapon.name,
        weapon.attack,
        check,
        line.damage,
        place=TORSO if TORSO in target.places else "",
        burst_bonus=min(rounds - 1, MAX_BURST_BONUS),
        broken=weapon.broken,
        deflectable=not weapon.attack.has("area"),
        thrown=weapon.throws,
    )


def injury_odds(scene: Scene, strike: Strike) -> odds.Distribution:
    """Return the chance of each injury from a strike, after the best defense and armor."""
    check = strike.check
    lands = odds.landing_chance(check.level.value, best_defenses(scene, strike), check.misfortune)
    return odds.attack_distribution(lands, injuries_on_hit(scene, strike))


def injuries_on_hit(scene: Scene, strike: Strike) -> odds.Distribution:
    """Return the chance of each injury from a strike that hits and isn't defended."""
    if strike.damage is None:
        return {0: Fraction(1)}
    blow = harm.blow_of(strike)
    injuries: odds.Distribution = defaultdict(Fraction)
    for place, share in _place_chances(scene, strike).items():
        dr = harm.target_dr(scene, replace(strike, place=place))
        for amount, chance in blow.distribution(dr).items():
            injuries[amount] += share * chance
    return injuries


def mean_injury_on_hit(scene: Scene, strike: Strike) -> Fraction:
    """Return the mean of `injuries_on_hit`, which is quicker to work out than they are."""
    if not strike.place or strike.damage is None:
        return odds.expected_value(injuries_on_hit(scene, strike))
    return harm.blow_of(strike).expected(harm.target_dr(scene, strike))


def best_defenses(scene: Scene, strike: Strike) -> list[int]:
    """Return the level of the target's best defense, or two for a Double All-Out Defense."""
    best: dict[str, int] = {}
    for each in defenses.available(scene, strike).values():
        best[each.kind] = max(each.check.level.value, best.get(each.kind, each.check.level.value))
    stance = scene.stance(strike.target)
    count = 2 if (stance.maneuver, stance.option) == ("all_out_defense", "double") else 1
    return sorted(best.values(), reverse=True)[:count]


def _chance_and_injury(
    declared: Scene, given: Answer, knows_target: bool
) -> tuple[Fraction, Fraction]:
    """Return the chance to wound and the expected injury, over all the declared strikes."""
    strikes = [step.strike for step in declared.fight.steps if isinstance(step, StrikeStep)]
    # What was typed for the first roll is taken to hold for each blow.
    typed = given.modifier, given.misfortune, given.level
    strikes = [replace(each, check=each.check.adjusted(*typed)) for each in strikes]
    if not knows_target:
        blows = (s.check.chance * harm.blow_of(s).expected(0) for s in strikes if s.damage)
        all_miss = prod((1 - each.check.chance for each in strikes), start=Fraction(1))
        return 1 - all_miss, sum(blows, Fraction())
    unhurt = injury = Fraction()
    for penalty, share in _feint_penalties(declared, strikes[0]).items():
        feinted = [replace(strikes[0], feint_penalty=penalty), *strikes[1:]]
        each = [injury_odds(declared, strike) for strike in feinted]
        unhurt += share * prod(one[0] for one in each)
        injury += share * sum(map(odds.expected_value, each))
    return 1 - unhurt, injury


def _feint_penalties(declared: Scene, strike: Strike) -> dict[int, Fraction]:
    """Return the chance of each Feint penalty to the defense against the first blow."""
    step, earlier = answers.waiting_step(declared), declared.stance(strike.attacker).feint
    standing = earlier.amount if earlier and earlier.foe == strike.target else 0
    if not isinstance(step, FeintStep):
        return {standing: Fraction(1)}
    resisting = declared.push(ResistStep("resist", step.foe, step.actor))
    resisted = answers.check_for(resisting, Answer())
    assert resisted is not None
    own, foes = step.check.level.value, resisted.level.value
    penalties: dict[int, Fraction] = defaultdict(Fraction)
    for feint, resist in product(_3D6, repeat=2):
        roll = Roll(own, feint)
        penalty = feint_penalty(roll.margin, Roll(foes, resist)) if roll.success else standing
        penalties[penalty] += _3D6[feint] * _3D6[resist]
    return penalties


def _place_chances(scene: Scene, strike: Strike) -> dict[str, Fraction]:
    if strike.place:
        return {strike.place: Fraction(1)}
    shares: dict[str, Fraction] = defaultdict(Fraction)
    for total, share in _3D6.items():
        place = answers.place_for_roll(scene.sheets[strike.target], total)
        shares[place.id if place else ""] += share
    return shares
