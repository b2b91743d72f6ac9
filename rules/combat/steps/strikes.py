"""Declaring attacks: what is spent on them, and what each one is rolled against."""

from collections.abc import Iterator
from dataclasses import replace

from rules.character.postures import POSTURES
from rules.combat.rolls import checks, optional_rules, weapons
from rules.combat.rolls.weapons import Weapon
from rules.combat.state.fight import AnyStep, AreaStep, AttackStep, FeintStep, Stance, Strike
from rules.combat.state.scene import Scene
from rules.combat.turns.actions import current_turn
from rules.combat.turns.maneuvers import ACTIONS_AFTER_A_SWEEP, MANEUVERS
from rules.combat.turns.orders import TORSO, Order, Target
from rules.core.figures import Part
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.dice.rolls import Check
from rules.edits import items, spells
from rules.sheet import Sheet
from rules.weapons import ammunition, effects, reach
from rules.weapons.ammunition import Rounds, Shot

# What a maneuver's option adds to an attack: in melee, and at range.
OPTION_MODIFIERS = {"determined": (4, 1), "running": (-4, -2)}
OFF_HAND = -4
MELEE_ONLY = ("double", "feint", "strong", "charge")


def targets_of(scene: Scene, key: str, order: Order) -> tuple[Target, ...]:
    """Return an order's targets. Refuse if it has none, or one is absent or the attacker."""
    if not order.targets or any(scene.combatant(t.key).key == key for t in order.targets):
        raise Refusal("target_missing")
    return order.targets


def declare_attack(scene: Scene, key: str, order: Order, before: Stance) -> Scene:
    """Spend an attack's ammunition or held spell, and queue a step for each of its blows.

    `before` is the stance of the last turn, with what it built up.
    """
    weapon = weapons.find_in_hand(scene.sheets[key], order.weapon)
    targets = targets_of(scene, key, order)
    if weapon.ranged and order.option in MELEE_ONLY:
        raise Refusal("melee_only")
    first = targets[0]
    scene = scene.with_combatant(key, weapon=weapon.key, target=first.key, distance=first.distance)
    scene = scene.with_stance(key, feint=before.feint)
    if order.option == "double":
        blows = list(_double_blows(scene.sheets[key], weapon, order))
    else:
        scene, shots = _spend_ammunition(scene, key, weapon, order)
        blows = [(weapon, target, shot, 0) for target, shot in zip(targets, shots, strict=False)]

    steps: list[AnyStep] = []
    for each, target, shot, off_hand in blows:
        scene = scene if each.ranged else _engage(scene, key, target.key)
        strike = _build_strike(scene, key, each, target, order, before)
        why = "suppression" if order.option == "suppression" else "sweep"
        check = strike.check.plus(Part("off_hand", off_hand))
        check = check.with_misfortune(Part(why, shot.misfortune))
        strike = replace(strike, check=check, burst_bonus=shot.bonus)
        is_area = strike.attack.has("area")
        step = AreaStep("area", key, strike) if is_area else AttackStep("strike", key, strike)
        steps.append(step)
    if any(each.line.spell for each, *_ in blows):
        scene = scene.with_character(key, spells.release(scene.sheets[key]))
    scene = _log_reminders(scene, key, weapon).push(*steps)
    return declare_feint(scene, key, order, before) if order.option == "feint" else scene


def declare_feint(scene: Scene, key: str, order: Order, before: Stance) -> Scene:
    sheet, foe = scene.sheets[key], targets_of(scene, key, order)[0].key
    weapon = weapons.find_in_hand(sheet, order.weapon)
    if weapon.ranged:
        raise Refusal("melee_only")
    check = feint_check(sheet, [weapon]).plus(_evaluate_bonus(before, foe), scene.shock(key))
    scene = _engage(scene, key, foe).with_combatant(key, weapon=weapon.key, target=foe)
    return scene.push(FeintStep("feint", key, foe, check))


def feint_check(sheet: Sheet, held: list[Weapon]) -> Check:
    """Return the check to make or resist a Feint: a melee skill or DX, whichever is better."""
    skills = (checks.check_for(sheet, "attacks", w.line.key) for w in held if not w.ranged)
    dx = checks.attribute_or_10(sheet, "dx")
    return max([dx, *skills], key=lambda check: check.level.value)


def _double_blows(
    sheet: Sheet, first: Weapon, order: Order
) -> Iterator[tuple[Weapon, Target, Shot, int]]:
    """Yield the weapon, target, shot and off-hand penalty of each blow of a Double."""
    second = weapons.find_in_hand(sheet, order.second_weapon or first.key)
    if second.ranged:
        raise Refusal("melee_only")
    if first.line.spell and second.line.spell:
        raise Refusal("one_use", name=first.name)
    same = first.line.item is second.line.item
    if same and (first.attack.unbalanced or second.attack.unbalanced):
        raise Refusal("not_balanced", name=first.name)
    two_arms = first.attack.limb == second.attack.limb == "arm"
    yield first, order.targets[0], Shot(1, 0, 0), 0
    yield second, order.targets[-1], Shot(1, 0, 0), OFF_HAND if two_arms and not same else 0


def _spend_ammunition(
    scene: Scene, key: str, weapon: Weapon, order: Order
) -> tuple[Scene, list[Shot]]:
    """Take the rounds, or the thrown weapon, off the sheet, and return the shots."""
    sheet, line = scene.sheets[key], weapon.line
    suppressing = order.option == "suppression"
    if not weapon.ranged and not suppressing:
        return scene, [Shot(1, 0, 0)]
    counted = None if weapon.throws else line.rounds
    # What has no rounds to count, such as a breath of fire, never runs out.
    rounds = counted or Rounds(None, 0, ammunition.max_burst(weapon.attack))
    if suppressing:
        shots, left = ammunition.suppress(weapon.attack, rounds, len(order.targets))
    else:
        shots, left = ammunition.fire(weapon.attack, rounds, [t.rounds for t in order.targets])
    if len(shots) > 1 and order.maneuver == "attack":
        if (spent := current_turn(scene).spent) > ACTIONS_AFTER_A_SWEEP:
            raise Refusal("actions_spent", name=MANEUVERS["attack"].name, spent=spent)
        scene = scene.with_turn(actions=ACTIONS_AFTER_A_SWEEP)
    if line.item and weapon.throws:
        scene = scene.with_character(key, items.throw(sheet, line.item.key))
        return scene.log("throws", key, what=line.name), shots
    if line.item and counted:
        scene = scene.with_character(key, items.with_rounds(sheet, line.item, counted, left))
        scene = scene.log("fires", key, what=weapon.name, amount=rounds.ready - left.ready)
        scene = scene if left.ready else scene.log("runs_dry", key, what=weapon.name)
    return scene, shots


def _build_strike(
    scene: Scene, key: str, weapon: Weapon, target: Target, order: Order, before: Stance
) -> Strike:
    sheet, foe = scene.sheets[key], scene.sheets[target.key]
    line, attack, places = weapon.line, weapon.attack, foe.places
    too_far = line.range is not None and (target.distance or 0) > line.range
    if weapon.ranged and too_far:
        raise Refusal("out_of_range", name=weapon.name, range=line.range)
    # A body that has no such place is hit where the dice say.
    place = places[order.place].place if order.place in places else None
    if place is None and order.place not in ("", TORSO):
        raise Refusal("no_such_place", name=scene.name(target.key))

    assert line.level is not None
    skill = Check.against(weapon.name, line.level.value)
    check = checks.with_effects_apart(skill, sheet, "attacks", line.key).plus(
        _maneuver_modifier(order, weapon.ranged),
        *_stance_modifiers(scene, key, weapon, target.key, before),
        *([Part("place", place.penalty, place.name)] if place else []),
        scene.shock(key),
    )
    if weapon.ranged:
        check = check.plus(*optional_rules.range_and_size(sheet, target.distance, foe.size.value))
        cover = foe.workings.bonuses.to_attribute("cover")
        check = check.plus(*(part._replace(amount=-part.amount) for part in cover))
    cramped = effects.cramped_misfortune(attack, order.cramped and not line.unarmed)
    for_reach = _reach_misfortune(scene, key, weapon, target)
    check = check.with_misfortune(for_reach, Part("cramped", cramped))
    return Strike(
        attacker=key,
        target=target.key,
        name=weapon.name,
        attack=attack,
        check=check,
        damage=line.damage,
        item=line.item.key if line.item else "",
        place=place.id if place else "",
        distance=target.distance,
        strong=order.option == "strong",
        broken=weapon.broken,
        thrown=weapon.throws,
        halved=weapon.ranged and optional_rules.halves_damage(sheet, line, target.distance),
    )


def _maneuver_modifier(order: Order, ranged: bool) -> Part:
    in_melee, at_range = OPTION_MODIFIERS.get(order.option, (0, 0))
    return Part("maneuver", at_range if ranged else in_melee, MANEUVERS[order.maneuver].name)


def _stance_modifiers(
    scene: Scene, key: str, weapon: Weapon, foe: str, before: Stance
) -> Iterator[Part]:
    """Yield the modifiers for posture and Evaluate in melee, or for Aim at range."""
    if not weapon.ranged:
        posture = POSTURES[scene.play(key).posture]
        yield Part("posture", posture.melee_attack, posture.name)
        yield _evaluate_bonus(before, foe)
    elif (aim := before.aim) and (aim.foe, aim.weapon) == (foe, weapon.key):
        yield Part("accuracy", weapon.attack.accuracy or 0)
        yield Part("maneuver", aim.amount - 1, MANEUVERS["aim"].name)


def _evaluate_bonus(stance: Stance, foe: str) -> Part:
    focus = stance.evaluation
    amount = focus.amount if focus and focus.foe == foe else 0
    return Part("maneuver", amount, MANEUVERS["evaluate"].name)


def _reach_misfortune(scene: Scene, key: str, weapon: Weapon, target: Target) -> Part:
    """Return the misfortune dice for being too close or outreached.

    Being too close is one die, whether a typed distance or the reach rule says so.
    """
    sheet, attack, attacker = scene.sheets[key], weapon.attack, scene.combatant(key)
    if target.distance is not None and reach.range_misfortune(attack, target.distance):
        return Part("too_close", 1)
    if weapon.ranged or not sheet.terms.rules.reach_rule:
        return Part("too_close", 0)
    first_turn = attacker.turns <= attacker.met[target.key]
    own = weapons.reach_of(sheet, weapon.line)
    foes = weapons.longest_reach(scene.sheets[target.key])
    dice = reach.reach_misfortune(attack, own, foes, first_turn)
    return Part("outreached", dice) if first_turn else Part("too_close", dice)


def _engage(scene: Scene, key: str, foe: str) -> Scene:
    """Note the turn in which two combatants first meet in melee, for the reach rule.

    For the foe, that is the turn to come.
    """
    for one, other, to_come in ((key, foe, 0), (foe, key, 1)):
        combatant = scene.combatant(one)
        met = {other: combatant.turns + to_come, **combatant.met}
        scene = scene.with_combatant(one, met=met)
    return scene


def _log_reminders(scene: Scene, key: str, weapon: Weapon) -> Scene:
    """Log each property of a weapon that is left for the table to apply."""
    for each in weapon.attack.properties:
        if each.is_reminder:
            words = Text.joined(": ", [text for text in (each.name, each.description) if text])
            scene = scene.log("reminder", what=words, hidden=scene.hide_if_npc(key))
    return scene
