"""The optional rules of a fight. Each does nothing until a campaign turns it on."""

from decimal import Decimal
from itertools import count, takewhile

from rules.core.figures import Part, plain_number
from rules.core.text import Text
from rules.dice.rolls import Check, Roll
from rules.edits import health
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine

# In metres. The pattern repeats at each ×10.
RANGE_STEPS = (2, 3, 5, 7, 10, 15)
MOST_SHOCK = 4
SHOCKED_ATTRIBUTES = ("dx", "iq")
KNOCKOUT_MARGIN = -5
REPEATED_PARRY, REPEATED_FENCING_PARRY = -4, -2
FRIGHT_CHECK = "fright_check"
HIGHEST_FRIGHT_CHECK = 13


def range_penalty(metres: Decimal) -> int:
    steps = (step * 10**power for power in count() for step in RANGE_STEPS)
    return -len(list(takewhile(lambda step: metres > step, steps)))


def range_and_size(sheet: Sheet, metres: Decimal | None, size: int) -> list[Part]:
    """Return a ranged attack's modifiers for distance and for its target's `size`."""
    if not sheet.terms.rules.range_rule:
        return []
    metres = metres or Decimal(0)
    return [Part("range", range_penalty(metres), Text(plain_number(metres))), Part("size", size)]


def halves_damage(sheet: Sheet, line: AttackLine, metres: Decimal | None) -> bool:
    if not (sheet.terms.rules.range_rule and line.half_range and metres):
        return False
    return metres >= line.half_range


def shock_penalty(sheet: Sheet, hp_lost: int) -> int:
    if not sheet.terms.rules.shock_rule:
        return 0
    return -min(hp_lost // max(health.max_hp(sheet) // 10, 1), MOST_SHOCK)


def feels_shock(sheet: Sheet, kind: str, key: str) -> bool:
    """Return whether shock lowers a roll: an attack, DX or IQ, or a skill based on either.

    `kind` and `key` are those of `checks.check_for`.
    """
    if kind in ("skills", "spells") and (line := sheet.skills.get(key)):
        is_technique = line.row.entry.kind in ("technique", "ritual")
        base = sheet.skills.get(line.leans_on or "", line) if is_technique else line
        return base.row.entry.attribute in SHOCKED_ATTRIBUTES
    return kind == "attacks" or (kind == "attributes" and key in SHOCKED_ATTRIBUTES)


def calls_for_knockdown(sheet: Sheet, injury: int) -> bool:
    return sheet.terms.rules.knockdown_rule and 2 * injury > health.max_hp(sheet)


def knocks_out(failed: Roll) -> bool:
    """Return whether a failed knockdown roll is bad enough to leave them unconscious."""
    return failed.margin <= KNOCKOUT_MARGIN or failed.outcome == "critical_failure"


def rolls_to_recover(sheet: Sheet) -> bool:
    """Return whether a combatant is stunned, and gets an HT roll to recover."""
    return sheet.terms.rules.knockdown_rule and "stunned" in sheet.character.play.effects


def repeated_parry_penalty(line: AttackLine) -> int:
    """Return what each earlier Parry with a weapon takes off the next."""
    return REPEATED_FENCING_PARRY if line.attack.fencing else REPEATED_PARRY


def is_fright_check(sheet: Sheet, key: str) -> bool:
    return sheet.terms.rules.fright_rule and key == FRIGHT_CHECK


def cap_fright_check(check: Check) -> Check:
    """Cap a Fright Check's level, after all its modifiers."""
    return check.plus(Part("fright", min(HIGHEST_FRIGHT_CHECK - check.level.value, 0)))
