"""What catalogue entries have in common, and the rows that hold a copy of one on a sheet."""

from dataclasses import dataclass
from typing import Annotated

from rules.bonuses import Bonus
from rules.limits import Name, Prose, Short
from rules.text import NO_TEXT, Text


@dataclass(frozen=True, kw_only=True)
class Entry:
    # Stable within its supplement. An entry made up on a sheet has none.
    id: Name = ""
    name: Text
    description: Text = NO_TEXT
    bonuses: Annotated[tuple[Bonus, ...], Short] = ()


@dataclass(frozen=True, kw_only=True)
class Row:
    # The id of the supplement that the entry was copied from.
    source: Name = ""
    # The key of the row that contains this one.
    parent: Name = ""
    position: int = 0
    notes: Prose = ""
