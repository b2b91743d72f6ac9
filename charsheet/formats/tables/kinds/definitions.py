"""Effects, materials and weapon properties, which a supplement defines for its entries to name."""

from dataclasses import replace

from charsheet.formats import effect_notation as notation
from charsheet.formats.tables.cells.facts import Facts, field_reader
from charsheet.formats.tables.cells.items import QUALITY
from charsheet.formats.tables.kinds.kind import Kind, apply_changes
from charsheet.formats.tables.vocabulary import words
from rules.core.durations import duration_text
from rules.core.refusals import Refusal
from rules.core.text import NO_TEXT, Text, fold
from rules.entries.effects import Effect
from rules.weapons.properties import PropertyDefinition
from rules.weapons.qualities import Material


def _make_material(old: Material, facts: Facts) -> Material:
    if not facts.entry.get("quality", not facts.is_new):
        raise Refusal("material_without_quality")
    return apply_changes(old, facts.entry)  # type: ignore[no-any-return]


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
MATERIAL = Kind(
    tab=Text("Materials", "Materiales"),
    blank=Material(NO_TEXT, 1),
    readers={"quality": QUALITY},
    cells=lambda material: {"quality": material.quality},
    make=_make_material,
    aliases={"damage": "quality"},
)
PROPERTY = Kind(
    tab=Text("Properties", "Propiedades"),
    blank=PropertyDefinition("", NO_TEXT),
    readers={"takes_number": field_reader("takes_number", lambda x: fold(x) in words.YES, False)},
    cells=lambda own: {"takes_number": Text("yes", "sí") if own.takes_number else None},
)
