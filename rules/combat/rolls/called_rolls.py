"""One roll that is asked of several characters, whose sheets need not have the skill."""

from dataclasses import dataclass

from rules.combat.rolls import checks, optional_rules
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.dice.rolls import Check
from rules.sheet import Sheet
from rules.skills import SkillRow


@dataclass(frozen=True)
class Demand:
    """What is to be rolled: a skill, or else the attribute with this id."""

    name: Text
    attribute: str = ""
    skill: SkillRow | None = None
    modifier: int = 0
    misfortune: int = 0

    def is_fright_for(self, sheet: Sheet) -> bool:
        return optional_rules.is_fright_check(sheet, self.attribute)

    def check_for(self, sheet: Sheet) -> Check | None:
        """Return a sheet's check, or None if it has no level to roll against."""
        try:
            check = (
                checks.skill_check(sheet, self.skill)
                if self.skill
                else checks.attribute_check(sheet, self.attribute)
            ).adjusted(self.modifier, self.misfortune)
        except Refusal:
            return None
        return optional_rules.cap_fright_check(check) if self.is_fright_for(sheet) else check
