"""Raising and lowering skills, techniques and spells."""

from rules.character import Character
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits import rows
from rules.sheet import Sheet
from rules.sheet.skill_lines import SkillLine
from rules.skills import BelowTable


def step(sheet: Sheet, key: str, steps: int) -> Character:
    """Raise a skill by some levels, or lower it if `steps` is negative."""
    line = rows.find(sheet.skills, key)
    lowest = line.ladder.lowest if line.ladder else 0
    return _buy(sheet, line, (lowest - 1 if line.rung is None else line.rung) + steps)


def set_level(sheet: Sheet, key: str, value: int) -> Character:
    line = rows.find(sheet.skills, key)
    if line.level and value == line.level.value:
        return sheet.character
    return _buy(sheet, line, value - (line.ladder.origin if line.ladder else 0))


def set_points(sheet: Sheet, key: str, value: int) -> Character:
    return rows.update(sheet, "skills", key, points=value)


def _buy(sheet: Sheet, line: SkillLine, rung: int) -> Character:
    """Set a skill's points to the cost of a rung, or refuse one that is off its cost curve."""
    ladder = line.ladder
    if ladder is None:
        raise Refusal("nothing_to_build_on", name=line.name)
    if ladder.highest is not None and rung > ladder.highest:
        raise Refusal("trait_too_high", name=line.name, maximum=ladder.origin + ladder.highest)
    if rung < ladder.lowest and not ladder.points(ladder.lowest):
        raise BelowTable("at_default", level=ladder.origin + ladder.lowest)
    if rung < ladder.lowest:
        relative = Text.format("{}{:+}", line.attribute, ladder.lowest)
        raise BelowTable("skill_too_low", lowest=relative, level=ladder.origin + ladder.lowest)
    return set_points(sheet, line.key, ladder.points(rung))


def pack(sheet: Sheet, key: str, container: str) -> Character:
    return rows.pack(sheet, "skills", key, container)
