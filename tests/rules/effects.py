"""Small effects, for the tests."""

from rules.character.effects import ActiveEffect
from rules.core.text import Text
from rules.entries.effects import Effect, Repeat
from tests.rules.sheets import to_attribute


def buff(name="Might", seconds=60, condition=None, active=None, **amounts):
    """Keywords are bonuses to attributes. `active` are the fields of its `ActiveEffect`."""
    bonuses = tuple(to_attribute(id, amount) for id, amount in amounts.items())
    effect = Effect(name=Text(name), bonuses=bonuses, seconds=seconds, condition=condition)
    return ActiveEffect(effect, **active or {})


def poison(amount="1", every=600, seconds=3600, name="Poison", **repeat):
    repeats = Repeat(amount=amount, every=every, **repeat)
    return ActiveEffect(Effect(name=Text(name), repeat=repeats, seconds=seconds))
