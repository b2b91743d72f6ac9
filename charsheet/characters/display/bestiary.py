"""The bestiary's creatures as the rows of a sortable table."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from charsheet.characters.services.bestiary import Creature, sheets_of
from charsheet.wording.numbers import text
from rules.combat.npcs.creatures import Summary, summarize

# The columns that the table can be sorted by, each with its heading and its sort key.
ORDERS: dict[str, tuple[Any, Callable[[Summary], Any]]] = {
    "points": (_("Points"), lambda each: each.points),
    "hp": (_("HP"), lambda each: each.hp),
    "dr": (_("DR"), lambda each: each.dr),
    "attack": (_("Best attack"), lambda each: each.threat),
}


class CreatureRow(NamedTuple):
    creature: Creature
    figures: Summary

    @property
    def attack(self) -> str:
        """The best attack's name, level and damage, or "" if there is none."""
        line = self.figures.best_attack
        if not line or not line.level or not line.damage:
            return ""
        return f"{text(line.name)} {line.level.value}, {line.damage}"


def creature_rows(creatures: Sequence[Creature]) -> list[CreatureRow]:
    return list(map(CreatureRow, creatures, map(summarize, sheets_of(creatures))))


def sort_creatures(order: str, creatures: Sequence[Creature]) -> list[Creature]:
    """Sort by a key of `ORDERS`: highest first, or lowest first if it starts with "-"."""
    figure = ORDERS[order.removeprefix("-")][1]
    rows = sorted(
        creature_rows(creatures), key=lambda row: figure(row.figures), reverse=order[0] != "-"
    )
    return [row.creature for row in rows]
