"""A sheet's lines, as the play view shows them."""

from charsheet.characters.display.layout import Layout
from rules.combat import checks
from rules.combat.postures import POSTURES
from rules.combat.rolls import Check
from rules.combat.wounds import CONDITIONS
from rules.sheet.attributes import AttributeLine
from rules.sheet.items import ItemLine
from rules.sheet.traits import TraitLine


class PlayLayout(Layout):
    conditions = CONDITIONS
    postures = POSTURES

    @property
    def rolled_attributes(self) -> list[AttributeLine]:
        return checks.rollable_attributes(self.sheet)

    @property
    def defense_checks(self) -> list[tuple[str, str, Check]]:
        """Each with the path of its roll."""
        best = [("dodge", ""), *((kind, line.key) for kind, line, _ in self.defenses)]
        return [
            (kind, f"{kind}/{key}".rstrip("/"), checks.defense(self.sheet, kind, key))
            for kind, key in best
        ]

    @property
    def move(self) -> int:
        return POSTURES[self.sheet.character.play.posture].move(self.sheet.physique.move.value)

    @property
    def control_numbers(self) -> list[TraitLine]:
        return [line for line in self.sheet.traits.values() if line.row.control and line.active]

    @property
    def gear(self) -> list[ItemLine]:
        """What can be wielded, or can wear out."""
        lines = self.sheet.items.values()
        return [x for x in lines if x.item.integrity or (x.item.attacks and x.item.hands)]
