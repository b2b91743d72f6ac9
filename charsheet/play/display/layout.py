"""A sheet's lines, as the play view shows them."""

from functools import cached_property, partial

from charsheet.characters.display.layout import Layout
from rules.character.effects import CONDITIONS
from rules.character.postures import POSTURES
from rules.combat.rolls import checks
from rules.dice.rolls import Check
from rules.edits import spells
from rules.sheet.attributes import AttributeLine
from rules.sheet.items import ItemLine
from rules.sheet.skill_lines import SkillLine
from rules.sheet.traits import TraitLine
from rules.skills.spells import SpellStats


class PlayLayout(Layout):
    conditions = CONDITIONS
    postures = POSTURES

    @property
    def rolled_attributes(self) -> list[AttributeLine]:
        return checks.rollable_attributes(self.sheet)

    @property
    def defense_checks(self) -> list[tuple[str, str, Check]]:
        """The kind, URL path and check of Dodge and of the best Parry and Block."""
        best = [("dodge", ""), *((kind, line.key) for kind, line, _ in self.defenses)]
        check = partial(checks.defense_check, self.sheet)
        return [(kind, f"{kind}/{key}".rstrip("/"), check(kind, key)) for kind, key in best]

    @property
    def move(self) -> int:
        return POSTURES[self.sheet.character.play.posture].move(self.sheet.physique.move.value)

    @property
    def control_numbers(self) -> list[TraitLine]:
        """The active traits that have a self-control roll."""
        return [line for line in self.sheet.traits.values() if line.row.control and line.active]

    @property
    def gear(self) -> list[ItemLine]:
        return [line for key, line in self.sheet.items.items() if key not in self._run_out]

    @property
    def run_out(self) -> list[ItemLine]:
        """The empty stacks, which are folded away."""
        return [line for key, line in self.sheet.items.items() if key in self._run_out]

    @cached_property
    def _run_out(self) -> set[str]:
        lines = self.sheet.items.values()
        return {x.key for x in lines if not (x.count or x.state.thrown or x.item.container)}

    @cached_property
    def castable(self) -> list[tuple[SkillLine, Check, str]]:
        """The spells that can be cast, each with its check and its cost."""
        check = partial(checks.check_for, self.sheet, "spells")
        return [(line, check(line.key), _cost_text(line)) for line in self.spells if line.level]

    @cached_property
    def kept_up(self) -> list[tuple[str, SkillLine, spells.Payment, int | None]]:
        """The spells being kept up, each with its key, line, upkeep and time until that is due."""
        sheet = self.sheet
        return [
            (key, sheet.skills[each.spell], spells.payment(sheet, each.upkeep), each.seconds_left)
            for key, each in spells.kept_up(sheet).items()
        ]


def _cost_text(line: SkillLine) -> str:
    """Return a spell's cost after the discount for skill, or else as it is written."""
    listed = SpellStats.of(line.row.entry).cost
    written = line.row.entry.facts_by_name.get("casting_cost")
    return (written or "–") if listed is None else str(spells.discounted_cost(line, listed))
