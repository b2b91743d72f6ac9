"""Suggested picks that meet a template's choices, as a player would make them.

Each way to take an option has a drawback, and the picks with the least drawback win. So it takes
options as they are listed if it can, prefers several modest ones to one dear one, and avoids those
that need an answer or a prerequisite, or that the character already has.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from rules.catalogue.templates.picks import Picks, Plan, amount_of, variants_of
from rules.catalogue.templates.template import Template
from rules.entries import placeholders
from rules.sheet import Sheet
from rules.skills import SkillRow
from rules.traits import QUIRK_COST, TraitRow
from rules.traits.copies import HeldTraits, Traits

# The weight of each drawback.
ADJUSTED = 0.1
WRONG_SIGN = 10.0
ALREADY_HELD = UNMET_INSIDE = 5.0
NEEDS_ANSWER, HAS_PREREQUISITE = 0.5, 0.3
EACH_PICK, EACH_PLACE = 0.05, 0.002
USUAL_POINTS = (1, 2, 4, 8, 12, 16, 20, 24)
MAX_LEVELS = 8
# Past so many steps, it settles for what it has found.
MAX_STEPS = 1_500_000


class Candidate(NamedTuple):
    """One way to take an option."""

    key: str
    worth: int
    drawback: float
    picks: Picks


# For each total that can be reached: its least drawback, and the ways that reach it.
Totals = dict[int, tuple[float, tuple[Candidate, ...]]]


class Suggester:
    """A search for the picks that meet a template's choices with the least drawback.

    `traits` are those that the character has. `room` is how many more points of disadvantages its
    campaign allows. `drawbacks` are added to those of some options, by key.
    """

    def __init__(
        self,
        template: Template,
        traits: Traits | None = None,
        room: int | None = None,
        drawbacks: Mapping[str, float] | None = None,
    ) -> None:
        self.template, self.room, self.drawbacks, self.steps = template, room, drawbacks or {}, 0
        self._answers: dict[str, Picks] = {}
        self._suggested: dict[str, Picks] = {}
        self._held, self._repeats = HeldTraits(traits or {}), set[str]()
        self._names = {each for row in (traits or {}).values() for each in _spellings(row)}
        self._avoid(Plan(template, Picks()), template.top)

    @classmethod
    def for_sheet(
        cls, template: Template, sheet: Sheet, drawbacks: Mapping[str, float] | None = None
    ) -> "Suggester":
        room, plan = sheet.terms.rules.disadvantage_limit, Plan(template, Picks())
        if room is not None:
            given = (plan.cost(key) for key in plan.walk() if not template.children(key))
            room += sum(cost for cost in (*sheet.points.trait_costs, *given) if cost < QUIRK_COST)
        return cls(template, sheet.character.build.traits, room, drawbacks)

    def fill_choices(self, picks: Picks) -> Picks:
        """Return the picks with a suggestion for every choice that is still open."""
        taken, amounts, variants = dict(picks.taken), dict(picks.amounts), dict(picks.variants)
        plan = Plan(self.template, replace(picks, taken=taken, amounts=amounts, variants=variants))
        for key in plan.choices:
            self._avoid(plan, plan.taken(key))
        # The walk goes on into each option as it is taken.
        for key in plan.walk():
            if key in self.template.choices and key not in taken:
                suggested = self.choice(key)
                taken.update(suggested.taken)
                amounts.update(suggested.amounts)
                variants.update(suggested.variants)
                self._avoid(plan, plan.taken(key))
        return plan.picks

    def _avoid(self, plan: Plan, keys: list[str]) -> None:
        """Make later suggestions avoid these rows, and all that comes with them."""
        for key in plan.given(keys):
            self._names.update(_spellings(row := plan.row(key)))
            if isinstance(row, TraitRow):
                self._held.add(key, row, self.template.traits)

    def _options(self, choice: str) -> list[str]:
        """Return a choice's options, less second copies, and note the traits that are repeats."""
        traits, plan = self.template.traits, Plan(self.template, Picks(), self._repeats)
        options, earlier = self.template.children(choice), HeldTraits({})
        for key in (key for key in plan.given(options) if key in traits):
            if self._held.find(traits[key], traits) or earlier.find(traits[key], traits):
                self._repeats.add(key)
            elif key in options and not variants_of(traits[key]):
                earlier.add(key, traits[key], traits)
        return [key for key in options if not plan.is_second_copy(key)]

    def with_nested_picks(self, picks: Picks, key: str) -> Picks:
        """Add suggestions for the choices inside a choice's options, so that each has a cost."""
        inner = reduce(or_, map(self._nested_picks, self.template.children(key)), Picks())
        return replace(inner | picks, answers=picks.answers)

    def choice(self, key: str) -> Picks:
        """Return the suggested picks for one choice, cached.

        They assume the suggestions for the choices inside it, but don't include them.
        """
        if key not in self._answers:
            self._answers[key] = self._solve(key)
        return self._answers[key]

    def _solve(self, key: str) -> Picks:
        choice = self.template.choices[key]
        if choice.bound.compare == "any":
            return Picks({key: ()})
        wanted = int(choice.bound.number) + (choice.bound.compare == "is_not")
        totals = self._totals(key, wanted, adjusting=False)
        if choice.by == "points" and not any(map(choice.bound.accepts, totals)):
            adjusted = self._totals(key, wanted, adjusting=True)
            totals = adjusted if any(map(choice.bound.accepts, adjusted)) else totals

        def rank(total: int) -> tuple[bool, bool, int, float]:
            is_over_the_limit = self.room is not None and total < min(-self.room, 0)
            is_met = choice.bound.accepts(total)
            return not is_met, is_met and is_over_the_limit, abs(total - wanted), totals[total][0]

        _, ways = totals[min(totals, key=rank)]
        return reduce(or_, (way.picks for way in ways), Picks({key: tuple(x.key for x in ways)}))

    def _nested_picks(self, key: str) -> Picks:
        """Return the suggestions for a row, if it is a choice, and for all choices within it."""
        if key not in self._suggested:
            own = self.choice(key) if key in self.template.choices else Picks()
            inner = map(self._nested_picks, self.template.children(key))
            self._suggested[key] = reduce(or_, inner, own)
        return self._suggested[key]

    def _totals(self, key: str, wanted: int, adjusting: bool) -> Totals:
        """Find the totals that a choice's options can reach, each with its least drawback."""
        totals: Totals = {0: (0.0, ())}
        for place, option in enumerate(self._options(key)):
            ways = list(self._candidates(key, option, wanted, adjusting))
            self.steps += len(ways) * len(totals)
            if self.steps > MAX_STEPS:
                break
            for total, (drawback, chosen) in list(totals.items()):
                for way in ways:
                    reached, more = total + way.worth, drawback + way.drawback + place * EACH_PLACE
                    is_near = abs(reached) <= 2 * abs(wanted) + 20 or not total
                    if is_near and (reached not in totals or more < totals[reached][0]):
                        totals[reached] = more, (*chosen, way)
        return totals

    def _candidates(
        self, choice: str, key: str, wanted: int, adjusting: bool
    ) -> Iterator[Candidate]:
        """Yield each way to take an option, with what it counts for and its drawback."""
        row, inside = self.template.rows[key], self._nested_picks(key)
        plan = Plan(self.template, inside, self._repeats)
        drawback = (
            EACH_PICK
            + self.drawbacks.get(key, 0)
            + ALREADY_HELD * (not self._names.isdisjoint(_spellings(row)))
            + UNMET_INSIDE * any(not plan.is_met(x) for x in plan.walk([key]) if x in inside.taken)
            + NEEDS_ANSWER * bool(placeholders.find_blanks(row.name) or variants_of(row))
            + HAS_PREREQUISITE * any(each.has for each in row.entry.prerequisites)
        )
        if self.template.choices[choice].by == "count":
            yield Candidate(key, 1, drawback, Picks())
            return
        for picks, change in ((Picks(), 0.0), *(_adjusted_picks(key, row) if adjusting else ())):
            if cost := Plan(self.template, inside | picks, self._repeats).cost(key):
                share = (cost / (wanted or 1)) ** 2 / 2
                wrong_sign = WRONG_SIGN * (cost * wanted < 0)
                yield Candidate(key, cost, drawback + change + share + wrong_sign, picks)


def _spellings(row: Any) -> Collection[str]:
    """Return the spellings of a trait's or a skill's name.

    Gear has none, since a second item is as good as the first.
    """
    return row.name.spellings if isinstance(row, TraitRow | SkillRow) else ()


def _adjusted_picks(key: str, row: Any) -> Iterator[tuple[Picks, float]]:
    """Yield the other points, levels and variants that a row can take, each with a drawback."""
    if isinstance(row, SkillRow) and amount_of(row) is not None:
        yield from ((Picks(amounts={key: Decimal(each)}), ADJUSTED) for each in USUAL_POINTS)
        # Points between two levels buy nothing, but may be all that makes up the sum.
        yield Picks(amounts={key: Decimal(3)}), WRONG_SIGN
    elif amount_of(row) is not None:
        levels = range(1, min(row.entry.max_level or MAX_LEVELS, MAX_LEVELS) + 1)
        yield from ((Picks(amounts={key: Decimal(each)}), ADJUSTED) for each in levels)
    for at in list(variants_of(row))[:MAX_LEVELS]:
        yield Picks(variants={key: at}), ADJUSTED
