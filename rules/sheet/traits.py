"""Each trait's cost, and the bonuses that it grants."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from rules import traits
from rules.character import Build
from rules.core.criteria import NameIndex
from rules.core.figures import Figure, Part, Tally, plain_number
from rules.core.text import Text
from rules.dice import success_chance
from rules.entries import EntryModifier, RowTree, bonuses_of
from rules.entries.bonuses import Bonuses, TraitBonus
from rules.traits import TraitRow, self_control


@dataclass(frozen=True)
class TraitLine:
    key: str
    row: TraitRow
    depth: int
    # Off, if it or a container around it is switched off.
    active: bool
    # With any free levels.
    level: Decimal | None
    points: Figure[int]
    category: str
    # Whether its points go into the totals. A plain group's contents count in its place.
    counted: bool

    @property
    def name(self) -> Text:
        return self.row.name

    @property
    def leveled_name(self) -> Text:
        if self.level is None:
            return self.name
        return Text.format("{} {}", self.name, plain_number(self.level))

    @property
    def own_points(self) -> int:
        """Its cost, less what its contents cost on their own lines."""
        inner = sum(part.amount for part in self.points.parts if part.code == "purchase")
        return self.points.value - int(inner)

    @property
    def chance(self) -> Fraction | None:
        """The chance of making its control roll: of resisting, or of the ally turning up."""
        return success_chance(self.row.control) if self.row.control else None


def trait_lines(build: Build, effects: Bonuses | None = None) -> dict[str, TraitLine]:
    """Return a line for each trait, with each container before its contents."""
    rows, nest = build.traits, RowTree(build.traits)

    def lines_of(
        key: str, depth: int, active: bool, counted: bool, inherited: tuple[EntryModifier, ...]
    ) -> list[TraitLine]:
        row = rows[key]
        active, container = active and row.enabled, row.entry.container
        passed_on = (*row.entry.active_modifiers, *inherited)
        inner_counted = counted and container in ("group", None)
        inner: list[TraitLine] = []
        for child in nest.children(key):
            inner += lines_of(child, depth + 1, active, inner_counted, passed_on)
        if container:
            cost = _container_cost(row, [line for line in inner if line.depth == depth + 1])
        else:
            cost = traits.cost(row, inherited, build.ruleset.multiplicative_modifiers)
        # A trait that is switched off stays listed where its own cost puts it.
        is_a_category = container in ("ancestry", "attributes")
        category = str(container) if is_a_category else traits.category(cost.value)
        points = Tally(*cost.parts)
        points.adjust_to("switched_off", cost.value if active else 0)
        counted = counted and container != "group"
        line = TraitLine(key, row, depth, active, row.level, points.rounded_up(), category, counted)
        return [line, *inner]

    lines = {line.key: line for key in nest.top for line in lines_of(key, 0, True, True, ())}
    return _with_free_levels(lines, effects or Bonuses())


def trait_bonuses(lines: Mapping[str, TraitLine]) -> Bonuses:
    bonuses = Bonuses()
    for line in lines.values():
        if line.active and (line.row.entry.bonuses or line.row.entry.modifiers):
            entry = line.row.entry
            granting = replace(entry, bonuses=()) if entry.container else entry
            bonuses.merge(bonuses_of(granting, line.leveled_name, line.level))
        if line.active and (effect := line.row.entry.control_effect) and line.row.control:
            bonuses.grant(self_control.bonuses(effect, line.row.control, line.name), line.name)
    return bonuses


def _container_cost(row: TraitRow, contents: list[TraitLine]) -> Figure[int]:
    tally = Tally(*(Part("purchase", line.points.value, line.name) for line in contents))
    if row.entry.container == "alternatives":
        costs = [line.points.value for line in contents]
        tally.add("alternatives", -traits.alternatives_discount(costs, row.entry.round_down))
    return tally.rounded_up()


def _with_free_levels(lines: dict[str, TraitLine], effects: Bonuses) -> dict[str, TraitLine]:
    """Add the levels that traits and effects grant to traits, in place, and return `lines`."""
    own = (bonus for line in lines.values() for bonus in line.row.entry.bonuses)
    if not effects.of_kind(TraitBonus) and not any(isinstance(b, TraitBonus) for b in own):
        return lines
    keys = NameIndex((line.row.entry.name, key) for key, line in lines.items())
    for bonus, part in trait_bonuses(lines).merge(effects).of_kind(TraitBonus):
        for key in keys.matching(bonus.name):
            line = lines[key]
            if bonus.tags.accepts_tags(line.row.entry.tags) and line.level is not None:
                lines[key] = replace(line, level=max(line.level + part.amount, Decimal(0)))
    return lines
