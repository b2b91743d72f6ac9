"""Materials and weapon properties, which a supplement defines for its weapons."""

from charsheet.formats.tables.cells.facts import Facts, field_reader
from charsheet.formats.tables.cells.items import QUALITY
from charsheet.formats.tables.kinds.kind import Kind, apply_changes
from charsheet.formats.tables.vocabulary import words
from rules.core.refusals import Refusal
from rules.core.text import NO_TEXT, Text, fold
from rules.weapons.properties import PropertyDefinition
from rules.weapons.qualities import Material


def _make_material(old: Material, facts: Facts) -> Material:
    if not facts.entry.get("quality", not facts.is_new):
        raise Refusal("material_without_quality")
    return apply_changes(old, facts.entry)  # type: ignore[no-any-return]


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
