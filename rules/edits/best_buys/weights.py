"""How much each skill and attribute matters to a character."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from rules.core.text import Text
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine

# The points in a character's skills count as so many rolls. So they decide while there are few.
ROLLS_FROM_POINTS = 10


def count_rolls(sheet: Sheet, rolled: Mapping[Text, int]) -> Counter[str]:
    """Count rolls by the key of their skill or attribute, given their names in the log.

    An attack counts for what it is rolled against. Any other roll, such as a Dodge, is left out.
    """
    counts = Counter[str]()
    if not rolled:
        return counts
    named = [
        *((line.name, _rolled_against(sheet, line)) for line in sheet.attacks.values()),
        *((line.name, key) for key, line in sheet.attributes.items()),
        *((line.name, key) for key, line in sheet.skills.items()),
    ]
    keys = {spelling: key for name, key in named if key for spelling in name.spellings}
    for name, times in rolled.items():
        if known := sorted(name.spellings & keys.keys()):
            counts[keys[known[0]]] += times
    return counts


def _rolled_against(sheet: Sheet, attack: AttackLine) -> str:
    """Return the key of the skill or attribute that gives an attack its level, or ""."""
    skills = sheet.workings.skills
    bases = (x for each in attack.attack.defaults if not each.defense for x in skills.bases(each))
    best = max(
        bases, key=lambda x: (x.tally.total + x.default.modifier, bool(x.line)), default=None
    )
    key = (best.line.key if best.line else best.default.attribute) if best else ""
    return key if key in sheet.skills or key in sheet.attributes else ""


def weigh(sheet: Sheet, rolls: Mapping[str, int]) -> dict[str, Fraction]:
    """Return the share of a character's rolls that each skill and attribute can expect, by key."""
    points = {key: line.row.points for key, line in sheet.skills.items() if line.row.points}
    spent = sum(points.values())
    expected = {key: Fraction(ROLLS_FROM_POINTS * each, spent) for key, each in points.items()}
    for key, times in rolls.items():
        expected[key] = expected.get(key, Fraction(0)) + times
    total = sum(rolls.values()) + (ROLLS_FROM_POINTS if spent else 0)
    return {key: each / total for key, each in expected.items() if each}
