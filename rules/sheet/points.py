"""Point totals by category."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.character import Character
from rules.figures import Figure, Part, Tally
from rules.sheet.attributes import AttributeLine
from rules.sheet.skills import SkillLine
from rules.sheet.traits import TraitLine
from rules.text import Text


@dataclass(frozen=True)
class Points:
    budget: Figure[int]
    categories: Mapping[str, Figure[int]]

    @property
    def spent(self) -> int:
        return sum(figure.value for figure in self.categories.values())

    @property
    def unspent(self) -> int:
        return self.budget.value - self.spent


def points(
    character: Character,
    attributes: Mapping[str, AttributeLine],
    traits: Mapping[str, TraitLine],
    skills: Mapping[str, SkillLine],
) -> Points:
    budget = Tally(Part("starting_points", character.ledger.starting_points))
    for award in character.ledger.awards.values():
        budget.add("award", award.points, Text(award.reason))

    categories = {"attributes": _sum((a.name, a.points.value) for a in attributes.values())}
    for category in ("advantages", "disadvantages", "quirks"):
        listed = (line for line in traits.values() if line.category == category)
        categories[category] = _sum((line.name, line.points.value) for line in listed)
    categories["skills"] = _sum((line.name, line.row.points) for line in skills.values())
    return Points(budget.rounded_down(), categories)


def _sum(costs: Iterable[tuple[Text, int]]) -> Figure[int]:
    return Tally(*(Part("purchase", cost, name) for name, cost in costs if cost)).rounded_down()
