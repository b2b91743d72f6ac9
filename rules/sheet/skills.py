"""Each skill's level, and what the next one costs and buys."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor

from rules import skills
from rules.bonuses import Bonuses
from rules.defaults import HIGHEST_DEFAULTING_ATTRIBUTE, Default
from rules.dice import success_chance
from rules.figures import Figure, Part, Tally
from rules.sheet.attributes import Attributes
from rules.skills import Skill, SkillRow
from rules.text import Text


@dataclass(frozen=True)
class Upgrade:
    points: int
    level: int

    @property
    def chance(self) -> Fraction:
        return success_chance(self.level)


@dataclass(frozen=True)
class SkillLine:
    key: str
    row: SkillRow
    name: Text
    attribute: Text
    # None for an untrained skill that has no default.
    level: Figure[int] | None
    # The level less the attribute, bonuses included.
    relative_level: int | None
    # The row of the cost table that the points reach, and the points past it.
    table_level: int | None
    spare_points: int
    upgrade: Upgrade
    # What the level would be at row 0 of the cost table.
    origin: int

    @property
    def chance(self) -> Fraction | None:
        return success_chance(self.level.value) if self.level else None

    @property
    def relative(self) -> Text:
        if self.relative_level is None:
            return Text("–")
        return Text.format("{}{:+}", self.attribute, self.relative_level)


def skill_line(key: str, row: SkillRow, attributes: Attributes, bonuses: Bonuses) -> SkillLine:
    skill = row.entry
    attribute = attributes.part(skill.attribute)
    bonus = bonuses.to_skill(skill.name, row.specialization)
    origin = floor(attribute.amount + sum(part.amount for part in bonus))

    tally = _best_default(skill, attributes)
    table_level, spare, next_level = None, 0, skills.lowest_level(skill.difficulty)
    if row.points:
        table_level = skills.relative_level(skill.difficulty, row.points)
        spare = row.points - skills.cost(skill.difficulty, table_level)
        next_level = table_level + 1
        trained = Tally(attribute, Part("training", table_level, Text(str(row.points))))
        if tally is None or trained.total >= tally.total:
            tally = trained
    if tally:
        tally.extend(bonus)
    level = tally.rounded_down() if tally else None

    return SkillLine(
        key=key,
        row=row,
        name=row.name,
        attribute=attribute.detail,
        level=level,
        relative_level=level.value - floor(attribute.amount) if level else None,
        table_level=table_level,
        spare_points=spare,
        upgrade=Upgrade(
            skills.cost(skill.difficulty, next_level) - row.points, origin + next_level
        ),
        origin=origin,
    )


def attribute_default(default: Default, attributes: Attributes) -> Tally:
    tally = Tally(attributes.part(default.attribute))
    tally.become("default_cap", min(tally.total, HIGHEST_DEFAULTING_ATTRIBUTE))
    tally.add("untrained", default.modifier)
    return tally


def _best_default(skill: Skill, attributes: Attributes) -> Tally | None:
    candidates = (attribute_default(each, attributes) for each in skill.defaults if each.attribute)
    return max(candidates, key=lambda tally: tally.total, default=None)
