"""A character's key figures, each beside the range of the rest of its party."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.core.figures import Number
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine

# A figure is far outside a range when it is this much past its end, and this share of that end.
FAR_STEPS, FAR_SHARE = 3, Fraction(1, 4)


@dataclass(frozen=True)
class Comparison:
    """One figure of a character, and the lowest and highest that the others have, if any has it."""

    value: Fraction
    range: tuple[Fraction, Fraction] | None

    @property
    def is_far_above(self) -> bool:
        return self.range is not None and self.value - self.range[1] >= _margin(self.range[1])

    @property
    def is_far_below(self) -> bool:
        return self.range is not None and self.range[0] - self.value >= _margin(self.range[0])


def _margin(end: Fraction) -> Fraction:
    return max(Fraction(FAR_STEPS), abs(end) * FAR_SHARE)


def compare_with_party(sheet: Sheet, others: Sequence[Sheet]) -> dict[str, Comparison]:
    """Compare each key figure with the others'. A sheet with nothing bought yet is left out."""
    party = [key_figures(each) for each in others if each.points.costs]
    compared = {}
    for key, value in key_figures(sheet).items():
        theirs = [each[key] for each in party if key in each]
        compared[key] = Comparison(value, (min(theirs), max(theirs)) if theirs else None)
    return compared


def key_figures(sheet: Sheet) -> dict[str, Fraction]:
    """Return the attributes by their ids, and then those of "about-dodge" and the like it has."""
    sheet = sheet.without_effects
    attacks, torso = best_attacks(sheet), sheet.places.get("torso")
    parry, block = sheet.parry and sheet.parry.parry, sheet.block and sheet.block.block
    skills = (x.level.value for x in sheet.skills.values() if x.level)
    attributes = (x for x in sheet.attributes.values() if x.attribute.group != "minor")
    figures: dict[str, Number | Fraction | None] = {
        **{line.key: line.value for line in attributes},
        "about-dodge": sheet.physique.dodge.value,
        "about-parry": parry.value if parry else None,
        "about-block": block.value if block else None,
        "about-dr": torso.dr.value if torso else None,
        "about-attack": max((x.level.value for x in attacks if x.level), default=None),
        "about-damage": max((x.damage.dice.mean for x in attacks if x.damage), default=None),
        "about-skill": max(skills, default=None),
    }
    return {key: Fraction(value) for key, value in figures.items() if value is not None}


def best_attacks(sheet: Sheet) -> list[AttackLine]:
    """Return its attacks, in hand or not, by average damage times the chance to hit."""

    def worth(line: AttackLine) -> Fraction:
        return (line.chance or Fraction()) * (line.damage.dice.mean if line.damage else 0)

    usable = (x for x in sheet.attacks.values() if x.active and x.level and not x.attack.hidden)
    return sorted(usable, key=worth, reverse=True)
