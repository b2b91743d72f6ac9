"""What a catalogue entry would be on a sheet, before it is added."""

from dataclasses import dataclass

from rules.entries import Entry
from rules.sheet import Sheet
from rules.skills import Skill, SkillRow
from rules.text import NO_TEXT, Text


@dataclass(frozen=True)
class Preview:
    on_sheet: bool
    # For a skill: its attribute, and its level with no points and with one.
    attribute: Text = NO_TEXT
    untrained: int | None = None
    first_level: int | None = None


def preview(sheet: Sheet, entry: Entry) -> Preview:
    build = sheet.character.build
    rows = build.skills if isinstance(entry, Skill) else build.traits
    on_sheet = any(row.entry.name.means(entry.name) for row in rows.values())
    if not isinstance(entry, Skill):
        return Preview(on_sheet)
    line = sheet.try_skill(SkillRow(entry=entry, points=0))
    untrained = line.level.value if line.level else None
    return Preview(on_sheet, line.attribute, untrained, line.upgrade.level)
