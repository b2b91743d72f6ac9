"""Adding rows to one of a build's lists, so that nothing in it is there twice."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from rules.skills import SkillRow
from rules.traits import TraitRow
from rules.traits.copies import HeldTraits, place_of


class MergingList:
    """A list of rows, in which adding a duplicate raises the first one's points or levels."""

    def __init__(self, rows: Any) -> None:
        self.rows = dict(rows)
        self.last = max((row.position for row in rows.values()), default=0)
        self.known = {same: key for key, row in rows.items() for same in _identities(row)}
        self.traits = HeldTraits({k: x for k, x in rows.items() if isinstance(x, TraitRow)})

    def add(self, key: str, row: Any) -> None:
        self.last += 1
        row = replace(row, position=self.last)
        same = next((self.known[each] for each in _identities(row) if each in self.known), None)
        if isinstance(row, TraitRow) and (same := same or self.traits.find(row, self.rows)):
            self.rows[same] = self._joined(self.rows[same], row)
        elif same:
            self.rows[same] = replace(self.rows[same], points=self.rows[same].points + row.points)
        else:
            self.rows[key] = row
            self.known |= dict.fromkeys(_identities(row), key)
            if isinstance(row, TraitRow):
                self.traits.add(key, row, self.rows)

    def drop_empty_groups(self, keys: list[str]) -> None:
        """Remove those of the groups `keys` that hold nothing. Outer ones are listed first."""
        groups = set(keys)
        filled = {row.parent for key, row in self.rows.items() if key not in groups}
        for key in reversed(keys):
            if key in filled:
                filled.add(self.rows[key].parent)
            else:
                del self.rows[key]

    def _joined(self, old: TraitRow, new: TraitRow) -> TraitRow:
        """Return one trait with the levels of both, and the greater cost before any levels.

        It stands outside an ancestry if either did, since it must outlast that ancestry.
        """
        joined = new if abs(Decimal(new.entry.cost)) > abs(Decimal(old.entry.cost)) else old
        moves_out = place_of(old, self.rows) != "loose" and place_of(new, self.rows) == "loose"
        home = new if moves_out else old
        levels = joined.levels if joined.level is None else old.levels + new.levels
        levels = min(levels, Decimal(joined.entry.max_level or levels))
        return replace(joined, levels=levels, parent=home.parent, position=home.position)


def _identities(row: Any) -> list[object]:
    """Return what tells a row for a duplicate: a skill's name, or a trait's catalogue entry."""
    if row.entry.container:
        return []
    if isinstance(row, SkillRow):
        entry, names = row.entry, row.entry.name.spellings
        family = entry.is_magic, entry.kind == "technique" and entry.defaults
        return [(x, y, family) for x in sorted(names) for y in sorted(row.specialization.spellings)]
    is_listed = isinstance(row, TraitRow) and row.source
    return [(row.source, row.entry.id, row.name, row.parent)] if is_listed else []
