"""What a catalogue entry would be on a sheet, before it is added."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.core.text import NO_TEXT, Text
from rules.entries import Entry, placeholders
from rules.entries.prerequisites import Prerequisite
from rules.sheet import Sheet
from rules.sheet.prerequisites import Checker
from rules.skills import Skill, SkillRow
from rules.traits import Trait


@dataclass(frozen=True)
class Preview:
    on_sheet: bool
    # Whether there is something to ask before it can be added.
    asks: bool
    # For a skill: its attribute, and its level with no points and with one.
    attribute: Text = NO_TEXT
    untrained: int | None = None
    first_level: int | None = None
    # The prerequisites that the sheet doesn't meet.
    missing: Prerequisite | None = None


def previews(sheet: Sheet, section: str, entries: Iterable[Entry]) -> list[Preview]:
    """Return a preview of each entry, as it would be in that section of the sheet."""
    rows = getattr(sheet.character.build, section).values()
    held = {spelling for row in rows for spelling in row.entry.title.spellings}
    checker = Checker(sheet)
    return [_preview(sheet, each, held, checker) for each in entries]


def _preview(sheet: Sheet, entry: Entry, held: set[str], checker: Checker) -> Preview:
    on_sheet = not held.isdisjoint(entry.title.spellings)
    asks, missing = bool(placeholders.find_blanks(entry)), checker.missing(entry.prerequisites)
    if not isinstance(entry, Skill):
        asks_detail = isinstance(entry, Trait) and (entry.asks_detail or on_sheet)
        return Preview(on_sheet, asks or asks_detail, missing=missing)
    line = sheet.try_skill(SkillRow(entry=entry, specialization=entry.specialization, points=0))
    untrained = line.level.value if line.level else None
    first = line.upgrade.level if line.upgrade and line.upgrade.points == 1 else None
    asks = asks or entry.needs_specialization
    return Preview(on_sheet, asks, line.attribute, untrained, first, missing)
