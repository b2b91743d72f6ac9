"""Every move that can be made in a fight. Each leaves it waiting for somebody."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal

from rules.campaign import validation
from rules.character import Character
from rules.combat.moves import declaring
from rules.combat.state.events import Event
from rules.combat.state.fight import DamageStep, DefenseStep
from rules.combat.state.scene import Scene
from rules.combat.steps import answers, casting, defenses, harm
from rules.combat.steps.answers import Answer
from rules.combat.turns import actions, turn_order
from rules.combat.turns.orders import Order
from rules.core.refusals import Refusal
from rules.dice.rolls import Roller
from rules.sheet import Sheet
from rules.sheet.differences import differences

# The steps that are rolled along with the declaration, which saves a tap.
ROLLED_ON_DECLARING = ("strike", "feint", "cast")
# These come with the start of a turn, and are no part of the action before.
OPEN_A_TURN = ("burn", "repeat", "resist_effect", "stay_conscious")


def act(scene: Scene, order: Order, given: Answer, roller: Roller) -> Scene:
    """Declare a maneuver, make its first roll if that comes at once, and advance the fight."""
    scene = declaring.declare(scene, order)
    if rolls_at_once(scene):
        scene = answers.resolve_step(scene, given, roller)
    return turn_order.advance(scene)


def rolls_at_once(declared: Scene) -> bool:
    """Return whether a declared maneuver's first step is rolled along with the declaration."""
    return any(step.kind in ROLLED_ON_DECLARING for step in declared.fight.steps[:1])


def is_mid_action(scene: Scene) -> bool:
    """Return whether the fight waits for a roll that is part of an action already begun."""
    return any(step.kind not in OPEN_A_TURN for step in scene.fight.steps[:1])


def answer(scene: Scene, given: Answer, roller: Roller) -> Scene:
    """Resolve the waiting step, and advance the fight."""
    return turn_order.advance(answers.resolve_step(scene, given, roller))


def skip(scene: Scene) -> Scene:
    """Drop the waiting step unrolled, and advance the fight."""
    return turn_order.advance(answers.drop_step(scene).log("skipped"))


def allow_any_defense(scene: Scene) -> Scene:
    """Let the waiting defender Parry or Block at range, and retreat while lying down."""
    step = answers.waiting_step(scene)
    if not isinstance(step, DefenseStep) or not defenses.gm_can_allow_more(scene, step):
        raise Refusal("fight_moved_on")
    allowed = replace(step, strike=replace(step.strike, any_defense=True))
    return answers.drop_step(scene).push(allowed).log("allowed_any_defense", step.actor)


def multiply_injury(scene: Scene, multiplier: Decimal) -> Scene:
    """Set the waiting hit's injury multiplier, for a vulnerable or hard-to-hurt target."""
    step = answers.waiting_step(scene)
    if not isinstance(step, DamageStep):
        raise Refusal("fight_moved_on")
    multiplied = replace(step, strike=replace(step.strike, multiplier=multiplier))
    return answers.drop_step(scene).push(multiplied)


def reload(scene: Scene, item: str) -> Scene:
    return turn_order.advance(actions.reload(scene, item))


def put_out_fire(scene: Scene) -> Scene:
    return turn_order.advance(actions.put_out_fire(scene))


def pay_upkeep(scene: Scene, key: str, with_hp: bool) -> Scene:
    return turn_order.advance(casting.pay_upkeep(scene, key, with_hp))


def edit_combatant(
    scene: Scene, key: str, change: Callable[[Sheet], Character], told: Sequence[Event] = ()
) -> Scene:
    """Change a combatant's sheet, and queue or cancel the rolls that their HP call for.

    `told` are the events of the roll that made the change. Without any, it was made by hand.
    """
    before = scene.sheets[scene.combatant(key).key]
    scene = scene.with_character(key, change(before))
    after = scene.sheets[key]
    validation.check(before, after)
    if told:
        scene = scene.log_events(told, key)
    elif scene.fight.round and after is not before:
        changed = tuple(differences(before, after))
        scene = scene.log("edited", key, differences=changed, hidden=scene.hide_if_npc(key))
    return turn_order.advance(harm.update_injury_rolls(scene, key, before))


def edit_combatants(
    scene: Scene, keys: Sequence[str], change: Callable[[Sheet], Character], told: Sequence[Event]
) -> Scene:
    """Make one change to several combatants' sheets. It is `told` once the fight has begun."""
    if scene.fight.round:
        scene = scene.log_events(told, *(scene.combatant(key).key for key in keys))
    for key in keys:
        before = scene.sheets[scene.combatant(key).key]
        scene = harm.update_injury_rolls(scene.with_character(key, change(before)), key, before)
    return turn_order.advance(scene)
