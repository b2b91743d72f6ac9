"""Effects."""

from dataclasses import replace

from charsheet.formats import effect_notation as notation
from charsheet.formats.tables.cells.facts import Facts, field_reader
from charsheet.formats.tables.kinds.kind import Kind
from rules.core.durations import duration_text
from rules.core.text import Text
from rules.entries.effects import Effect


def _make_effect(old: Effect, facts: Facts) -> Effect:
    """Apply a row to an effect, keeping the bonuses that no cell can show."""
    if new := facts.entry.pop("does", None):
        bonuses = (*new.bonuses, *(x for x in old.bonuses if not notation.write_bonus(x)))
        old = replace(old, bonuses=bonuses, condition=new.condition, repeat=new.repeat)
        facts.entry |= {"seconds": new.seconds} if new.seconds else {}
    return replace(old, **facts.entry)


EFFECT = Kind(
    tab=Text("Effects", "Efectos"),
    blank=notation.NO_EFFECT,
    readers={
        "does": field_reader("does", notation.read_effect, notation.NO_EFFECT),
        "duration": field_reader("seconds", notation.read_duration, None),
    },
    cells=lambda effect: {
        "does": notation.write_effect(replace(effect, seconds=None)),
        "duration": effect.seconds and duration_text(effect.seconds),
    },
    make=_make_effect,
    aliases={"use": "does"},
)
