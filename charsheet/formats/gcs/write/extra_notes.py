"""Text for GCS's notes, about the facts that it has no key for."""

from collections.abc import Iterator
from typing import Any

from charsheet.formats.gcs.write.names import Names, figure
from charsheet.formats.gcs.write.weapons import EXPRESSED
from rules.character import Character
from rules.character.effects import visible
from rules.core.text import Text
from rules.sheet.items import ItemLine
from rules.traits import TraitRow

_INTEGRITY, _QUALITY = Text("Integrity", "Integridad"), Text("Quality", "Nivel")
_LENGTH, _AMMUNITION = Text("Length", "Longitud"), Text("Ammunition", "Munición")
_MONEY, _WOUNDS = Text("Money", "Dinero"), Text("Wounds", "Heridas")
_OTHER_LANGUAGE = {"en": "In Spanish", "es": "En inglés"}


def row_notes(line: Any, names: Names) -> str:
    """Return the lines to add to a row's notes: the player's own, and facts with no GCS key.

    A trait's own notes are left out, since they have a key in GCS.
    """
    row = line.row
    properties = (p for each in row.entry.attacks for p in each.properties if p.id not in EXPRESSED)
    facts = [*(_item_facts(line, names) if isinstance(line, ItemLine) else ())]
    facts += dict.fromkeys(names(each.name) for each in properties if each.id != "minimum_range")
    other = row.entry.name.read("en" if names.language == "es" else "es")
    if other != names(row.entry.name):
        facts.append(f"{_OTHER_LANGUAGE[names.language]}: {other}")
    return _join_lines("" if isinstance(row, TraitRow) else row.notes, "; ".join(facts))


def _item_facts(line: ItemLine, names: Names) -> Iterator[str]:
    item = line.item
    if item.quality:
        yield names(Text.format("{} {}", _QUALITY, item.quality).qualified(item.material))
    elif item.material:
        yield names(item.material)
    if item.integrity is not None:
        yield f"{names(_INTEGRITY)} {line.integrity}/{item.integrity}"
    if item.length:
        yield f"{names(_LENGTH)} {figure(item.length)} m"
    if item.ammunition:
        yield f"{names(_AMMUNITION)}: {names(item.ammunition)}"
    nearest = (p for x in item.attacks for p in x.properties if not x.ranged or x.range_per_st)
    yield from dict.fromkeys(names(each.name) for each in nearest if each.id == "minimum_range")


def sheet_notes(character: Character, names: Names) -> str:
    """Return a note of the character's money, wounds and effects."""
    play = character.play
    wounds = ", ".join(f"{names(each.name)} ({each.damage})" for each in play.wounds)
    return _join_lines(
        f"{names(_MONEY)}: {figure(play.money)}" if play.money else "",
        f"{names(_WOUNDS)}: {wounds}" if wounds else "",
        ", ".join(names(each.name) for _, each in visible(play.effects)),
    )


def _join_lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
