"""What an undo keeps: the switches of automatic play, and changes by hand in mid-action."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from rules.combat.state.fight import Fight
from rules.combat.turns import turn_order
from rules.core.refusals import Refusal


def keep_switches(earlier: Fight, now: Fight) -> Fight:
    """Return an earlier state of a fight, with who plays and rolls for whom as it is set now."""
    latest = {each.key: each for each in (*earlier.combatants, *now.combatants)}
    combatants = tuple(
        replace(c, taken_over=latest[c.key].taken_over, auto_rolls=latest[c.key].auto_rolls)
        for c in earlier.combatants
    )
    return replace(earlier, combatants=combatants, keep_playing=now.keep_playing)


def replay_change(earlier: Fight, before: Fight, after: Fight) -> Fight:
    """Apply the change from `before` to `after` to an earlier state of the fight."""
    onto, old, new = ({c.key: c for c in each.combatants} for each in (earlier, before, after))
    earlier = turn_order.remove_combatants(earlier, onto.keys() - new.keys())
    combatants = (_merge(onto.get(key), old.get(key), new[key]) for key in new)
    # Steps that the change added or removed are at the front of the queue.
    waiting = max(len(earlier.steps) + len(after.steps) - len(before.steps), 0)
    called = after.steps[: max(len(after.steps) - len(before.steps), 0)]
    steps = (*called, *earlier.steps)
    return replace(earlier, combatants=tuple(combatants), steps=steps[len(steps) - waiting :])


def _merge(onto: Any, old: Any, new: Any) -> Any:
    """Apply the change from `old` to `new` to `onto`, field by field. Refuse a conflict."""
    if old == new:
        return onto
    if old == onto:
        return new
    three = (onto, old, new)
    if all(map(is_dataclass, three)):
        names = (each.name for each in fields(onto))
        return replace(onto, **{n: _merge(*(getattr(each, n) for each in three)) for n in names})
    if all(isinstance(each, Mapping) for each in three):
        merged = {key: _merge(*(each.get(key) for each in three)) for key in {**onto, **new}}
        return {key: value for key, value in merged.items() if value is not None}
    raise Refusal("changed_since")
