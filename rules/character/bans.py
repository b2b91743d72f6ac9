"""What a campaign bans, and what it requires of every character."""

from dataclasses import dataclass
from typing import Annotated

from rules.character import Section
from rules.core.limits import Name, Short
from rules.core.text import Text, fingerprint, fold
from rules.entries import Entry


@dataclass(frozen=True)
class NamedEntry:
    """A catalogue entry that a campaign bans or requires."""

    section: Section
    name: Text
    # Its supplement's id and its own, by which a copy is known under another name.
    source: Name = ""
    id: Name = ""

    @property
    def key(self) -> str:
        """What stands for it in a form or a waiver."""
        return fingerprint(f"{self.section}:{fold(self.name.read('en'))}")

    def matches(self, section: str, source: str, entry: Entry, name: Text) -> bool:
        """Return whether an entry, which a sheet calls `name`, is this one or has its name.

        So Guns is every specialization of Guns, from any supplement or file.
        """
        is_copy = bool(self.id) and (self.source, self.id) == (source, entry.id)
        names = (entry.name, entry.title, name)
        return section == self.section and (is_copy or any(map(self.name.matches, names)))


@dataclass(frozen=True)
class Bans:
    """The entries that a campaign bans, one by one and by tag."""

    entries: Annotated[tuple[NamedEntry, ...], Short] = ()
    tags: Annotated[tuple[Name, ...], Short] = ()

    def __bool__(self) -> bool:
        return bool(self.entries or self.tags)

    def cover(self, section: str, source: str, entry: Entry, name: Text | None = None) -> bool:
        """Return whether an entry of that section and supplement is banned."""
        if any(each.matches(section, source, entry, name or entry.name) for each in self.entries):
            return True
        return not set(map(fold, self.tags)).isdisjoint(map(fold, entry.tags))


NO_BANS = Bans()
