"""Raising and lowering skills."""

from rules import skills
from rules.character import Character
from rules.edits import rows
from rules.sheet import Sheet
from rules.sheet.skills import SkillLine
from rules.skills import BelowTable
from rules.text import Text


def step(sheet: Sheet, key: str, steps: int) -> Character:
    line = rows.find(sheet.skills, key)
    if line.table_level is None:
        current = skills.lowest_level(line.row.entry.difficulty) - 1
    else:
        current = line.table_level
    return _buy(sheet, line, current + steps)


def set_level(sheet: Sheet, key: str, value: int) -> Character:
    line = rows.find(sheet.skills, key)
    if line.level and value == line.level.value:
        return sheet.character
    return _buy(sheet, line, value - line.origin)


def set_points(sheet: Sheet, key: str, value: int) -> Character:
    return rows.update(sheet, "skills", key, points=value)


def _buy(sheet: Sheet, line: SkillLine, table_level: int) -> Character:
    difficulty = line.row.entry.difficulty
    lowest = skills.lowest_level(difficulty)
    if table_level < lowest:
        relative = Text.format("{}{:+}", line.attribute, lowest)
        raise BelowTable("skill_too_low", lowest=relative, level=line.origin + lowest)
    return set_points(sheet, line.key, skills.cost(difficulty, table_level))
