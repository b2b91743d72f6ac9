"""Each trait's cost, and the bonuses that it grants."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from rules import traits
from rules.bonuses import Bonuses
from rules.dice import success_chance
from rules.figures import Figure, plain
from rules.text import Text
from rules.traits import Category, TraitRow


@dataclass(frozen=True)
class TraitLine:
    key: str
    row: TraitRow
    points: Figure[int]
    category: Category

    @property
    def name(self) -> Text:
        return self.row.name

    @property
    def leveled_name(self) -> Text:
        level = self.row.level
        return self.name if level is None else Text.format("{} {}", self.name, plain(level))

    @property
    def chance(self) -> Fraction | None:
        """Of resisting, or of the ally turning up."""
        return success_chance(self.row.control) if self.row.control else None


def trait_lines(rows: Mapping[str, TraitRow], bonuses: Bonuses) -> dict[str, TraitLine]:
    lines = {}
    for key, row in rows.items():
        points = traits.cost(row)
        # A trait that is switched off stays listed where its own cost puts it.
        listed = sum(part.amount for part in points.parts if part.code != "switched_off")
        line = lines[key] = TraitLine(key, row, points, traits.category(int(listed)))
        if row.enabled:
            bonuses.grant(row.entry.bonuses, line.leveled_name, row.level or 0)
    return lines
