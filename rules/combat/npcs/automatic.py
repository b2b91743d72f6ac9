"""Automatic play: the rolls and the turns that a fight makes without waiting for anybody."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from rules.combat import moves
from rules.combat.npcs.turns import take_turn
from rules.combat.state.fight import AnyStep, AreaStep, AutoRoll, DefenseStep, RepeatStep, StepKind
from rules.combat.state.scene import Scene
from rules.combat.steps import answers, defenses, repeats
from rules.combat.steps.answers import Answer
from rules.combat.turns import sides
from rules.dice.rolls import Roller

# The request that lets each kind of a player's step be rolled for them.
_ASKED_BY: Mapping[StepKind, AutoRoll] = {
    "defense": "defense",
    "resist": "defense",
    "withstand": "defense",
    "dose": "damage",
    "place": "damage",
    "damage": "damage",
    "burn": "health",
    "repeat": "health",
    "resist_effect": "health",
    "stay_conscious": "health",
    "survive": "health",
    "knockdown": "health",
    "recover": "health",
    "keep_aim": "health",
    "keep_concentration": "health",
}


def play(scene: Scene, roller: Roller, take_turns: bool = False) -> Iterator[Scene]:
    """Yield the scene after each automatic move, until the fight waits for a person.

    Each holds only the events of its own move. NPCs take their turns too with `take_turns`, or
    while the fight is set to keep playing.
    """
    while is_due(scene, take_turns):
        scene = play_next(replace(scene, events=()), roller)
        yield scene


def is_due(scene: Scene, take_turns: bool = False) -> bool:
    """Return whether what the fight is waiting for is played automatically."""
    fight = scene.fight
    take_turns = take_turns or fight.keep_playing
    if fight.steps:
        return _rolls_itself(scene, fight.steps[0], take_turns)
    key = fight.awaited
    # A Wait is only ever triggered by hand, by a GM who has something in mind.
    if not take_turns or not key or fight.interruption or not scene.combatant(key).is_automatic:
        return False
    return bool(sides.standing(scene, npc=True) and sides.standing(scene, npc=False))


def play_next(scene: Scene, roller: Roller) -> Scene:
    """Make the waiting roll, or else the next move of the turn, whoever's it is."""
    if scene.fight.steps:
        return moves.answer(scene, _best_answer(scene), roller)
    return take_turn(scene, roller)


def request_for(scene: Scene, step: AnyStep) -> AutoRoll | None:
    """Return what a player has yet to ask for, to have steps like this one rolled for them."""
    own, request = scene.combatant(step.actor), _ASKED_BY.get(step.kind)
    return None if own.npc or request in own.auto_rolls else request


def _rolls_itself(scene: Scene, step: AnyStep, take_turns: bool) -> bool:
    own = scene.combatant(step.actor)
    # A GM who declared an Area attack by hand also says who is caught in it.
    if isinstance(step, AreaStep):
        return own.is_automatic and take_turns
    if isinstance(step, RepeatStep) and repeats.needs_no_dice(scene, step):
        return True
    return own.is_automatic or _ASKED_BY.get(step.kind) in own.auto_rolls


def _best_answer(scene: Scene) -> Answer:
    """Return the best defense, without a retreat, or an Area that catches only its target."""
    match answers.waiting_step(scene):
        case DefenseStep(strike=strike, tried=tried):
            offered = defenses.available(scene, strike, tried)
            best = max(offered, key=lambda key: offered[key].check.level.value, default="")
            return Answer(defense=best)
        case AreaStep(strike=strike):
            return Answer(distances={strike.target: Decimal(0)})
    return Answer()
