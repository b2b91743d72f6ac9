"""A sheet's sections (skills, traits, items), each with its row type and its form."""

from dataclasses import dataclass
from typing import Any

from charsheet.characters.forms.rows import ItemRowForm, RowForm, SkillRowForm, TraitRowForm
from charsheet.supplements.forms.shelves import SHELVES, Shelf
from rules import character
from rules.gear import ItemRow
from rules.skills import SkillRow
from rules.traits import TraitRow


@dataclass(frozen=True)
class Section:
    name: character.Section
    row: Any
    row_form: type[RowForm]

    @property
    def shelves(self) -> dict[str, Shelf]:
        """The kinds of catalogue entry that go in this section, by name.

        Gear leads the items, since Enter takes the first for a name that no catalogue has.
        """
        names = sorted(SHELVES, key=lambda name: name != "gear")
        return {name: SHELVES[name] for name in names if SHELVES[name].kind == self.name}


SECTIONS: dict[str, Section] = {
    section.name: section
    for section in (
        Section("skills", SkillRow, SkillRowForm),
        Section("traits", TraitRow, TraitRowForm),
        Section("items", ItemRow, ItemRowForm),
    )
}


class SectionConverter:
    """The URL converter between a section's name and its `Section`."""

    regex = "|".join(SECTIONS)

    def to_python(self, name: str) -> Section:
        return SECTIONS[name]

    def to_url(self, section: Section | str) -> str:
        return section if isinstance(section, str) else section.name
