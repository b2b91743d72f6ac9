"""What catalogue entries have in common, and the rows that hold a copy of one on a sheet."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from rules import limits
from rules.bonuses import Bonus
from rules.limits import Name, Prose, Short
from rules.text import NO_TEXT, Text
from rules.weapons.attacks import Attack


@dataclass(frozen=True, kw_only=True)
class Entry:
    # Stable within its supplement. An entry made up on a sheet has none.
    id: Name = ""
    name: Text
    description: Text = NO_TEXT
    bonuses: Annotated[tuple[Bonus, ...], Short] = ()
    attacks: Annotated[tuple[Attack, ...], Short] = ()


@dataclass(frozen=True, kw_only=True)
class Row:
    # The id of the supplement that the entry was copied from.
    source: Name = ""
    # Tells whether the supplement's entry has changed since, whatever was done to this copy.
    edition: Name = ""
    # The key of the row that contains this one.
    parent: Name = ""
    position: int = 0
    notes: Prose = ""


class Nest:
    """Rows by what contains them, in order.

    A row whose container is gone, or lies inside it, or too deep, stands at the top.
    """

    def __init__(self, rows: Mapping[str, Row]) -> None:
        self._children: dict[str, list[str]] = defaultdict(list)
        for key in sorted(rows, key=lambda key: rows[key].position):
            self._children[rows[key].parent if _reaches_top(rows, key) else ""].append(key)

    @property
    def top(self) -> list[str]:
        return self._children[""]

    def children(self, key: str) -> list[str]:
        return self._children.get(key, [])

    def with_contents(self, key: str) -> list[str]:
        return [
            key,
            *(inner for child in self.children(key) for inner in self.with_contents(child)),
        ]


def _reaches_top(rows: Mapping[str, Row], key: str) -> bool:
    if rows[key].parent not in rows:
        return False
    for _ in range(limits.NESTING):
        key = rows[key].parent
        if rows[key].parent not in rows:
            return True
    return False
