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
    lowest = line.curve.lowest if line.curve else 0
    return _buy_level(
        sheet, line, (lowest - 1 if line.bought_level is None else line.bought_level) + steps
    )


def set_level(sheet: Sheet, key: str, value: int) -> Character:
    line = rows.find(sheet.skills, key)
    if line.level and value == line.level.value:
        return sheet.character
    return _buy_level(sheet, line, value - (line.curve.origin if line.curve else 0))


def set_points(sheet: Sheet, key: str, value: int) -> Character:
    return rows.update(sheet, "skills", key, points=value)


def _buy_level(sheet: Sheet, line: SkillLine, bought_level: int) -> Character:
    """Set a skill's points to the cost of a level, or refuse one that is off its cost curve."""
    curve = line.curve
    if curve is None:
        raise Refusal("nothing_to_build_on", name=line.name)
    if curve.highest is not None and bought_level > curve.highest:
        raise Refusal("trait_too_high", name=line.name, maximum=curve.origin + curve.highest)
    if bought_level < curve.lowest and not curve.points(curve.lowest):
        raise BelowTable("at_default", level=curve.origin + curve.lowest)
    if bought_level < curve.lowest:
        relative = Text.format("{}{:+}", line.attribute, curve.lowest)
        raise BelowTable("skill_too_low", lowest=relative, level=curve.origin + curve.lowest)
    return set_points(sheet, line.key, curve.points(bought_level))


def pack(sheet: Sheet, key: str, container: str) -> Character:
    return rows.pack(sheet, "skills", key, container)
