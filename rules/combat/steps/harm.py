"""A hit that got past the defense: damage, DR, wear, wounds and fire."""

from dataclasses import replace

from rules.combat.rolls import optional_rules
from rules.combat.rolls.weapons import broken_attack
from rules.combat.state.events import DamageRoll
from rules.combat.state.fight import AnyStep, HealthStep, Stance, Strike, StrikeStep, WillStep
from rules.combat.state.scene import Scene
from rules.combat.steps import defenses
from rules.core.figures import Part, Tally, plain_number
from rules.core.text import Text
from rules.dice.rolls import Roll, Roller, roll_dice
from rules.edits import health, items
from rules.sheet import Sheet
from rules.sheet.items import ItemLine
from rules.sheet.protection import armor_at
from rules.weapons import effects
from rules.weapons.hits import Blow, after_wear, multiply_injury

ARMOR_DIVISOR = Text("armor divisor", "divisor de armadura")
_BEFORE_DR = ("half_range", "burst", "strong", "modifier", "broken")
_AFTER_DR = ("wounding", "multiplier", "gm")


def target_dr(scene: Scene, strike: Strike) -> int:
    """Return the target's DR where a strike lands, against its type of damage."""
    line = scene.sheets[strike.target].places.get(strike.place)
    return line.against(strike.attack.damage_type) if line else 0


def blow_of(strike: Strike, modifier: int = 0) -> Blow:
    """Return a strike's damage and its bonuses, ready to be rolled against DR."""
    assert strike.damage is not None
    dice = strike.damage.dice
    strong = max(2, dice.total_count) if strike.strong else 0
    extras = (Part("strong", strong), Part("modifier", modifier))
    return Blow(
        strike.attack, strike.damage, strike.burst_bonus, strike.broken, extras, strike.halved
    )


def resolve_hit(
    scene: Scene,
    strike: Strike,
    roller: Roller,
    modifier: int = 0,
    dr: int | None = None,
    injury: int | None = None,
) -> Scene:
    """Roll a hit's damage and apply it: the wound, the wear on gear, and any fire.

    `dr` and `injury` are a GM's overrides.
    """
    blow, target = blow_of(strike, modifier), strike.target
    dr = target_dr(scene, strike) if dr is None else dr
    faces, total = roll_dice(blow.damage.dice, roller)
    result = blow.against(dr, total)
    tally = Tally(*result.injury.parts)
    times = Text(plain_number(strike.multiplier))
    tally.adjust_to("multiplier", multiply_injury(result.injury.value, strike.multiplier), times)
    is_stopped = injury == 0 or not result.injury.value
    injury = int(tally.total) if injury is None else injury
    tally.adjust_to("gm", injury)
    parts = [part for part in tally.parts[1:] if part.amount]
    shown = DamageRoll(
        dice=str(blow.damage),
        total=total,
        faces=faces,
        extras=tuple(p for p in parts if p.code in _BEFORE_DR),
        dr=dr,
        dr_faced=result.dr,
        by=_what_lowered_dr(blow),
        after_dr=tuple(part for part in parts if part.code in _AFTER_DR),
        injury=injury,
    )
    place = health.place_name(scene.sheets[target], strike.place)
    hidden = scene.mask_if_npc(target)
    scene = scene.log("hits", strike.attacker, target, what=place, damage=shown, hidden=hidden)
    if not injury:
        weapon = scene.sheets[strike.attacker].items.get(strike.item)
        return _wear_down(
            scene.log("unhurt", target), strike.attacker, [weapon] if weapon and is_stopped else []
        )
    sheet = scene.sheets[target]
    scene = _wear_down(scene, target, armor_at(sheet.places, sheet.items, strike.place))
    scene = inflict_wound(
        scene, target, injury, strike.place, nonlethal=strike.attack.has("nonlethal")
    )
    if turns := effects.burning_turns(strike.attack, injury):
        scene = scene.with_character(
            target, health.ignite(scene.sheets[target], strike.place, turns)
        )
        scene = scene.log("catches_fire", target, what=place, amount=turns)
    return scene


def inflict_wound(
    scene: Scene, key: str, damage: int, place: str, nonlethal: bool = False, is_burn: bool = False
) -> Scene:
    """Injure a combatant, log the wound, and queue the rolls that it calls for."""
    before = scene.sheets[key]
    scene = scene.with_character(key, health.injure(before, damage, place, nonlethal, is_burn))
    noted = [w for w in scene.play(key).wounds if (w.place, w.burn) == (place, is_burn)][-1]
    code = "lethal_wound" if noted.severity == "lethal" else "wounded"
    scene = scene.log(code, key, what=Text(noted.name.en.lower(), noted.name.es.lower()))
    return queue_injury_rolls(scene, key, before)


def queue_injury_rolls(scene: Scene, key: str, before: Sheet) -> Scene:
    """Queue the HT and Will rolls for the HP lost since `before`.

    Also note the loss for shock, and log a fall or a death that needed no roll.
    """
    after = scene.sheets[key]
    for condition in ("unconscious", "dead"):
        if condition in scene.play(key).effects.keys() - before.character.play.effects.keys():
            scene = take_out(scene, key, condition)
    if scene.combatant(key).mook and health.hp_left(after) <= 0:
        return drop_mook(scene, key)
    scene = defenses.queue_concentration_roll(scene, key)
    steps = [HealthStep("survive", key)] * health.death_rolls(before, after)
    lost = health.hp_left(before) - health.hp_left(after)
    if optional_rules.calls_for_knockdown(after, lost):
        steps.append(HealthStep("knockdown", key))
    if after.terms.rules.shock_rule:
        scene = scene.with_combatant(key, hp_lost=scene.combatant(key).hp_lost + lost)
    return scene.push(*steps, WillStep("keep_aim", key))


def drop_mook(scene: Scene, key: str) -> Scene:
    """Take a mook who has no HP left out of the fight, with no roll."""
    return scene if health.is_out(scene.play(key)) else take_out(scene, key, "unconscious")


def update_injury_rolls(scene: Scene, key: str, before: Sheet) -> Scene:
    """Queue or cancel the rolls for the HP that a combatant has lost or regained since `before`."""
    gained = health.hp_left(scene.sheets[key]) - health.hp_left(before)
    if gained < 0:
        return queue_injury_rolls(scene, key, before)
    scene = cancel_injury_rolls(scene, key, gained) if gained else scene
    return scene.with_combatant(key, stance=Stance()) if scene.play(key).is_out else scene


def cancel_death_rolls(scene: Scene, key: str) -> Scene:
    """Drop the waiting rolls to stay alive that a combatant's HP no longer call for.

    HP can come back while they wait, as when a figure was mistyped.
    """
    sheet, steps = scene.sheets[key], list(scene.fight.steps)
    due = max(-health.hp_left(sheet) // health.max_hp(sheet), 0)
    for _ in range(steps.count(HealthStep("survive", key)) - due):
        steps.remove(HealthStep("survive", key))
    return scene.with_fight(steps=tuple(steps))


def cancel_injury_rolls(scene: Scene, key: str, amount: int) -> Scene:
    """Take back the shock, and the knockdown and death rolls, of HP that were regained."""
    scene = scene.with_combatant(key, hp_lost=max(scene.combatant(key).hp_lost - amount, 0))
    steps = (step for step in scene.fight.steps if step != HealthStep("knockdown", key))
    return cancel_death_rolls(scene.with_fight(steps=tuple(steps)), key)


def knock_down(scene: Scene, key: str, failed: Roll) -> Scene:
    """Apply a failed knockdown roll: stunned and prone, or unconscious if it failed badly."""
    if optional_rules.knocks_out(failed):
        return take_out(scene, key, "unconscious")
    scene = scene.with_character(key, health.set_condition(scene.sheets[key], "stunned", True))
    scene = scene.with_character(key, health.set_posture(scene.sheets[key], "prone"))
    return scene.with_stance(key, aim=None, streak=0).log("knocked_down", key)


def take_out(scene: Scene, key: str, condition: str) -> Scene:
    """Make a combatant unconscious or dead, clear their stance, and log it."""
    scene = scene.with_character(key, health.set_condition(scene.sheets[key], condition, True))
    scene = scene.with_combatant(key, stance=Stance())
    return scene.log("dies" if condition == "dead" else "falls", key)


def _wear_down(scene: Scene, key: str, lines: list[ItemLine]) -> Scene:
    """Lower the Integrity of each item that has any, and log its wear or its breaking."""
    for line in (line for line in lines if line.integrity):
        left = after_wear(line.integrity)
        character = items.with_state(scene.sheets[key].character, line.key, integrity=left)
        scene = scene.with_character(key, character)
        if left:
            scene = scene.log(
                "wears", key, what=line.name, amount=left, hidden=scene.hide_if_npc(key)
            )
        else:
            scene = _break_queued_strikes(scene.log("breaks", key, what=line.name), key, line.key)
    return scene


def _break_queued_strikes(scene: Scene, key: str, broken: str) -> Scene:
    """Mark the waiting strikes of a weapon as broken: the rest of a Double or a sweep.

    What bursts over an area has already left the weapon.
    """

    def mark_broken(step: AnyStep) -> AnyStep:
        if not isinstance(step, StrikeStep):
            return step
        strike = step.strike
        if (strike.attacker, strike.item) != (key, broken) or strike.caught:
            return step
        return replace(
            step, strike=replace(strike, broken=True, attack=broken_attack(strike.attack))
        )

    return scene.with_fight(steps=tuple(map(mark_broken, scene.fight.steps)))


def _what_lowered_dr(blow: Blow) -> Text:
    divisor = blow.damage.armor_divisor
    causes = [Text.format("{} {}", ARMOR_DIVISOR, plain_number(divisor))] if divisor != 1 else []
    causes += [each.name for each in blow.attack.properties if each.id in ("crushing", "piercing")]
    return Text.joined(", ", causes)
