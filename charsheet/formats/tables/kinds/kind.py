"""`Kind`: how one kind of entry is read from a table and written to one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from charsheet.formats.tables.cells.facts import Facts, Reader
from rules.core.text import Text

Cell = str | int | Decimal | Text | None


def apply_changes(old: Any, changes: Mapping[str, Any]) -> Any:
    """Return a copy of `old` with `changes`, skipping a text that agrees in either language.

    A table is in one language, and must not wipe out the other.
    """
    differing = {name: x for name, x in changes.items() if not _agrees(x, getattr(old, name, None))}
    return replace(old, **differing) if differing else old


def _agrees(new: Any, old: Any) -> bool:
    if not (isinstance(new, Text) and isinstance(old, Text)):
        return False
    if new.is_translated or old.is_translated:
        return new.matches(old)
    return new.read("en") == old.read("en")


@dataclass(frozen=True, kw_only=True)
class Kind:
    """How one kind of entry is read from a row, and exported to one."""

    # The name of its tab in an export.
    tab: Text
    # What a new entry starts from. None if a table can't make one.
    blank: Any
    readers: Mapping[str, Reader] = field(default_factory=dict)
    # An entry's cells in an export, by field, after its name.
    cells: Callable[[Any], dict[str, Cell]] = lambda entry: {}
    # From the entry as it was to the entry with the row's facts. It may raise a Refusal.
    make: Callable[[Any, Facts], Any] = lambda old, facts: apply_changes(old, facts.entry)
    # What a header means for this kind, where it usually means something else.
    aliases: Mapping[str, str] = field(default_factory=dict)
