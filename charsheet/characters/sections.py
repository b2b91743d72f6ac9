"""The lists of a sheet that are filled from catalogues, and what serves each."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from charsheet.characters.forms import RowForm, SkillRowForm, TraitRowForm
from charsheet.supplements.forms.entries import EntryForm
from charsheet.supplements.forms.skills import SkillForm
from charsheet.supplements.forms.traits import TraitForm
from rules.edits import rows
from rules.skills import SkillRow
from rules.traits import TraitRow


@dataclass(frozen=True)
class Section:
    name: rows.Section
    row: Any
    entry_form: type[EntryForm]
    row_form: type[RowForm]
    define_label: object


SECTIONS: dict[str, Section] = {
    section.name: section
    for section in (
        Section("skills", SkillRow, SkillForm, SkillRowForm, _("Define your own skill")),
        Section("traits", TraitRow, TraitForm, TraitRowForm, _("Define your own trait")),
    )
}


class SectionConverter:
    regex = "|".join(SECTIONS)

    def to_python(self, name: str) -> Section:
        return SECTIONS[name]

    def to_url(self, section: Section | str) -> str:
        return section if isinstance(section, str) else section.name
