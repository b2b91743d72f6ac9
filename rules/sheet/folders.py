"""Telling a folder, which only holds other rows, from an entry in its own right."""

from rules.entries import Entry
from rules.gear import Item
from rules.skills import Skill
from rules.traits import Trait

_ONLY_SHOWN = ("id", "name", "description", "tags", "facts", "kept")


def is_folder(entry: Entry) -> bool:
    """Return whether an entry only groups others, and changes no figure by itself."""
    if entry.bonuses or entry.attacks or entry.active_modifiers:
        return False
    match entry:
        case Trait():
            return entry.container == "group"
        case Item():
            shown = {name: getattr(entry, name) for name in _ONLY_SHOWN}
            return entry == Item(**shown, container=True)
    return isinstance(entry, Skill) and entry.container
