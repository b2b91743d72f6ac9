"""Each attribute's value and cost, with formulas worked out in the order that they need."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import floor, trunc

from rules.attributes import STANDARD_NAMES, Attribute, Threshold
from rules.attributes.strength import OWN_STRENGTH
from rules.character import Character
from rules.core import formulas
from rules.core.figures import Figure, Number, Part, Tally, plain_number
from rules.core.formulas import Functions
from rules.core.refusals import Problem, Refusal
from rules.core.text import NO_TEXT, Text
from rules.entries.bonuses import Bonuses, Discount

GREATEST_DISCOUNT = 80
LONGEST_CHAIN = 20
DECIMALS = 10_000


@dataclass(frozen=True)
class AttributeLine:
    attribute: Attribute
    adjustment: Decimal
    score: Figure[Number]
    points: Figure[int]
    # Only a pool has these two.
    current: Figure[int] | None = None
    state: Threshold | None = None
    # Each of its thresholds, and the value that it begins at.
    thresholds: tuple[tuple[Threshold, int], ...] = ()

    @property
    def key(self) -> str:
        return self.attribute.id

    @property
    def name(self) -> Text:
        return self.attribute.name

    @property
    def value(self) -> Number:
        return self.score.value

    @property
    def share(self) -> Fraction:
        """How much of a pool is left, from 0 to 1."""
        left = max(self.current.value, 0) if self.current else 0
        if not left or self.value <= 0:
            return Fraction(0)
        return min(left / Fraction(self.value), Fraction(1))


class Attributes:
    """A character's attribute `lines`, and the `problems` met in their formulas.

    Under effects, `plain` is the same without them. It gives the costs, and the bases of the
    pools and of Basic Speed, which don't follow a passing change to ST, DX, IQ or HT.
    """

    def __init__(
        self,
        character: Character,
        bonuses: Bonuses,
        questions: Functions,
        plain: "Attributes | None" = None,
    ) -> None:
        self._plain = plain
        self._questions = questions
        size = Tally(Part("base", character.build.ruleset.size), *bonuses.to_attribute("sm"))
        self.size = size.rounded_down()
        self._character = character
        self._bonuses = bonuses
        self._definitions = {each.id: each for each in character.build.ruleset.definitions}
        self._scores: dict[str, Figure[Number]] = {}
        self._pending: list[str] = []
        self.problems: list[Problem] = []
        self.lines = {id: self._line(each) for id, each in self._definitions.items()}

    def name(self, id: str) -> Text:
        known = self._definitions.get(id)
        return known.name if known else STANDARD_NAMES.get(id, Text(id))

    def part(self, id: str) -> Part:
        """Return an attribute as the first part of another figure. A missing one counts as 0."""
        value = self.lines[id].value if id in self.lines else int(id) if _is_a_number(id) else 0
        return Part("attribute", value, self.name(id))

    def __contains__(self, id: str) -> bool:
        """Return whether a skill can be based on `id`: an attribute, or a number such as 10."""
        return id in self.lines or _is_a_number(id)

    def _line(self, attribute: Attribute) -> AttributeLine:
        adjustment = self._adjustment(attribute)
        score = self._score(attribute)
        points = self._cost(attribute, adjustment)
        if attribute.kind != "pool":
            return AttributeLine(attribute, adjustment, score, points)
        left = Tally(Part("attribute", score.value, attribute.name))
        left.add("lost", -self._character.play.damage.get(attribute.id, 0))
        starts = tuple((t, floor(self._evaluate(t.at, attribute))) for t in attribute.thresholds)
        state = next((threshold for threshold, at in starts if left.total <= at), None)
        current = left.rounded_down()
        return AttributeLine(attribute, adjustment, score, points, current, state, starts)

    def _cost(self, attribute: Attribute, adjustment: Decimal) -> Figure[int]:
        if self._plain:
            return self._plain.lines[attribute.id].points
        cost = Tally()
        each = Text(f"{plain_number(adjustment)} × {attribute.cost}")
        cost.add("levels", adjustment * attribute.cost, each)
        if percent := self._discount(attribute):
            cost.add("discount", -cost.total * Decimal(percent) / 100, Text(plain_number(percent)))
        return cost.rounded_up()

    def _discount(self, attribute: Attribute) -> Number:
        """Return the percentage off an attribute's cost, from bonuses and size."""
        granted = self._bonuses.of_kind(Discount)
        percent = sum(part.amount for bonus, part in granted if bonus.attribute == attribute.id)
        if attribute.id != "hp" or self._character.build.ruleset.progression != OWN_STRENGTH:
            percent += max(self.size.value, 0) * attribute.size_discount
        return min(max(percent, 0), GREATEST_DISCOUNT)

    def _adjustment(self, attribute: Attribute) -> Decimal:
        return self._character.build.adjustments.get(attribute.id, Decimal(0))

    def _score(self, attribute: Attribute) -> Figure[Number]:
        if attribute.id in self._scores:
            return self._scores[attribute.id]
        self._pending.append(attribute.id)
        tally = Tally(self._base(attribute))
        self._pending.remove(attribute.id)
        tally.add("bought", self._adjustment(attribute))
        bonus = Tally(*self._bonuses.to_attribute(attribute.id))
        is_whole = attribute.kind != "decimal"
        tally.extend(bonus.rounded_down().parts if is_whole else bonus.parts)
        self._scores[attribute.id] = tally.rounded_down() if is_whole else tally.exact()
        return self._scores[attribute.id]

    def _base(self, attribute: Attribute) -> Part:
        if self._plain and (attribute.kind == "pool" or attribute.id == "basic_speed"):
            return self._plain.lines[attribute.id].score.parts[0]
        value = self._evaluate(attribute.base, attribute)
        if "$" not in attribute.base:
            return Part("base", value, NO_TEXT)
        return Part("formula", value, self._readable(attribute.base))

    def _evaluate(self, formula: str, attribute: Attribute) -> Number:
        """Evaluate a formula. If it fails, record a problem and return 0."""
        try:
            value = formulas.evaluate(formula, self._resolve, self._questions)
        except Refusal as refusal:
            arguments = {"name": attribute.name, **refusal.arguments}
            self.problems.append(Problem(refusal.code, attribute.id, arguments))
            return 0
        if value.denominator == 1:
            return floor(value)
        return Decimal(trunc(value * DECIMALS)) / DECIMALS

    def _resolve(self, id: str) -> Fraction:
        """Return the value of an attribute that a formula refers to."""
        if id == "sm" and id not in self._definitions:
            return Fraction(self.size.value)
        if id not in self._definitions:
            raise Refusal("unknown_attribute", attribute=id)
        if id in self._pending or len(self._pending) > LONGEST_CHAIN:
            raise Refusal("circular_formula")
        return Fraction(self._score(self._definitions[id]).value)

    def _readable(self, formula: str) -> Text:
        """Return a formula for display, with attributes' names in place of their ids."""

        def spelled(language: str) -> str:
            named = formulas.REFERENCE.sub(lambda id: self.name(id[1]).read(language), formula)
            return named.replace("Math.", "")

        # The rounding that a whole attribute does anyway needs no mention.
        if formula.startswith("Math.floor(") and formula.count("(") == 1:
            formula = formula.removeprefix("Math.floor(").removesuffix(")")
        return Text(spelled("en"), spelled("es"))


def _is_a_number(id: str) -> bool:
    return id.isdecimal() and len(id) <= 4
