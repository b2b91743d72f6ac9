"""A sheet's lines, grouped and sorted as the pages show them."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from charsheet.ui.numbers import text
from rules.figures import Figure
from rules.sheet import Sheet
from rules.sheet.attacks import AttackLine
from rules.sheet.attributes import AttributeLine
from rules.sheet.protection import PlaceLine
from rules.sheet.skills import SkillLine
from rules.sheet.traits import TraitLine
from rules.text import fold

Line = TypeVar("Line", SkillLine, TraitLine)


class Segment(NamedTuple):
    """A stretch of the spending bar, in whole thousandths of its width."""

    category: str
    start: int
    width: int


class Layout:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    @property
    def attributes(self) -> dict[str, list[AttributeLine]]:
        groups: dict[str, list[AttributeLine]] = {"primary": [], "secondary": [], "minor": []}
        for line in self.sheet.attributes.values():
            groups[line.attribute.group].append(line)
        return groups

    @property
    def pools(self) -> list[AttributeLine]:
        return [line for line in self.sheet.attributes.values() if line.current]

    @property
    def headline_attributes(self) -> list[AttributeLine]:
        """Those that no other figure on the board stands for."""
        groups = self.attributes
        secondary = (a for a in groups["secondary"] if not a.current and a.key != "basic_move")
        return [*groups["primary"], *secondary]

    @property
    def disadvantages(self) -> list[TraitLine]:
        lines = self.sheet.traits.values()
        return _alphabetical(x for x in lines if x.category == "disadvantages" and x.row.enabled)

    @property
    def main_attacks(self) -> list[AttackLine]:
        """What is in hand comes first."""
        return (sorted(self.attacks, key=lambda line: not line.ready) or self.unarmed[:1])[:3]

    @property
    def minor_keys(self) -> list[str]:
        return [line.key for line in self.attributes["minor"]]

    @property
    def notable_minor_attributes(self) -> list[AttributeLine]:
        """Those that differ from their base."""
        return [line for line in self.attributes["minor"] if len(line.score.parts) > 1]

    @property
    def skills(self) -> list[SkillLine]:
        return _alphabetical(self.sheet.skills.values())

    @property
    def traits(self) -> list[dict[str, Any]]:
        lines = _alphabetical(self.sheet.traits.values())
        return [
            {"category": category, "points": total, "lines": listed}
            for category, total in self.sheet.points.categories.items()
            if (listed := [line for line in lines if line.category == category])
        ]

    @property
    def attacks(self) -> list[AttackLine]:
        """Those within reach, or lying where they were thrown."""
        return [
            line
            for line in self.sheet.attacks.values()
            if not line.unarmed and (not line.item or line.item.at_hand or line.item.state.thrown)
        ]

    @property
    def unarmed(self) -> list[AttackLine]:
        return [line for line in self.sheet.attacks.values() if line.unarmed]

    @property
    def defenses(self) -> list[tuple[str, AttackLine, Figure[int]]]:
        best = {"parry": self.sheet.parry, "block": self.sheet.block}
        return [(kind, line, getattr(line, kind)) for kind, line in best.items() if line]

    @property
    def protected_places(self) -> list[PlaceLine]:
        return [line for line in self.sheet.places.values() if line.dr.value or line.extras]

    @property
    def spending(self) -> list[Segment]:
        points = self.sheet.points
        spent = {name: total.value for name, total in points.categories.items() if total.value > 0}
        whole = sum(spent.values()) + max(points.unspent, 0)
        segments, start = [], 0
        for category, amount in spent.items():
            segments.append(Segment(category, start, 1000 * amount // whole))
            start += segments[-1].width
        return segments


def _alphabetical(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: fold(text(line.name)))
