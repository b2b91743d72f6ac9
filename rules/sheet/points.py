"""Point totals by category."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass

from rules.character import Character
from rules.character.terms import Terms
from rules.core.figures import Figure, Part, Tally
from rules.core.text import Text
from rules.sheet.attributes import AttributeLine
from rules.sheet.containers import itemized_costs
from rules.sheet.creatures import CreatureTerms
from rules.sheet.skill_lines import SkillLine
from rules.sheet.traits import TraitLine
from rules.traits import TraitRow


@dataclass(frozen=True)
class Points:
    """A character's point budget, and what it is spent on."""

    budget: Figure[int]
    categories: Mapping[str, Figure[int]]
    # What each line costs, by its key.
    costs: Mapping[str, int]
    # Given back in play since the last approval, and not spendable until the next.
    withheld: int
    # What each trait costs, as a campaign's limits count them.
    trait_costs: tuple[int, ...] = ()
    # A creature has none: its `budget` is whatever it costs.
    has_budget: bool = True

    @property
    def spent(self) -> int:
        return sum(figure.value for figure in self.categories.values())

    @property
    def unspent(self) -> int:
        return self.budget.value - self.spent - self.withheld


def points(
    character: Character,
    terms: Terms,
    attributes: Mapping[str, AttributeLine],
    traits: Mapping[str, TraitLine],
    skills: Mapping[str, SkillLine],
) -> Points:
    """Total what a character has spent by category, with its budget and withheld refunds."""
    bought: dict[str, list[tuple[str, Text, int]]] = {
        "attributes": [(a.key, a.name, a.points.value) for a in attributes.values()],
        "advantages": [],
        "disadvantages": [],
        "quirks": [],
        "skills": [],
    }
    for line in traits.values():
        if line.counted:
            bought.setdefault(line.category, []).append((line.key, line.name, line.points.value))
    for skill in skills.values():
        category = "spells" if skill.row.entry.is_magic else "skills"
        bought.setdefault(category, []).append((skill.key, skill.name, skill.row.points))
    costs = {key: cost for lines in bought.values() for key, _, cost in lines if cost}
    categories = {category: _sum(lines) for category, lines in bought.items()}
    if isinstance(terms, CreatureTerms):
        spent = sum(figure.value for figure in categories.values())
        whole = Tally(Part("starting_points", spent)).rounded_down()
        return Points(whole, categories, costs, withheld=0, has_budget=False)
    approved = terms.approved_costs if character.in_play else None
    current, trait_costs = costs, {key: costs[key] for key in traits if key in costs}
    approved_traits = terms.approved.traits if terms.approved else {}
    if _has_container(character.build.traits, approved_traits):
        itemized = itemized_costs(character.build, traits, terms)
        trait_costs = itemized.for_limits
        if approved is not None and terms.approved:
            approved = _without(approved, approved_traits) | itemized.approved
            current = _without(costs, traits) | itemized.current
    withheld = 0 if approved is None else _refunded_points(approved, current)
    return Points(_budget(character, terms), categories, costs, withheld, (*trait_costs.values(),))


def _has_container(*lists: Mapping[str, TraitRow]) -> bool:
    """Return whether any trait is a container other than a plain group."""
    return any(
        row.entry.container not in (None, "group") for rows in lists for row in rows.values()
    )


def _without(costs: Mapping[str, int], keys: Container[str]) -> dict[str, int]:
    return {key: cost for key, cost in costs.items() if key not in keys}


def _budget(character: Character, terms: Terms) -> Figure[int]:
    """Sum the starting points and awards. In a campaign, only what that campaign gave counts."""
    ledger = character.ledger
    start = ledger.starting_points if terms.campaign is None else terms.rules.starting_points
    budget = Tally(Part("starting_points", start))
    for award in ledger.awards.values():
        if terms.campaign in (None, award.campaign):
            budget.add("award", award.points, Text(award.reason))
    return budget.rounded_down()


def _refunded_points(approved: Mapping[str, int], costs: Mapping[str, int]) -> int:
    """Sum how far each line's cost has fallen since it was approved."""
    return sum(max(approved.get(key, 0) - costs.get(key, 0), 0) for key in {*approved, *costs})


def _sum(lines: Iterable[tuple[str, Text, int]]) -> Figure[int]:
    return Tally(*(Part("purchase", cost, name) for _, name, cost in lines if cost)).rounded_down()
