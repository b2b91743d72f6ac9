"""The attributes, skills, materials and units that an entry's form knows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from charsheet.supplements.models import Entry, Supplement
from rules.catalogue.supplements import Supplement as Outline
from rules.character import Ruleset
from rules.core.text import NO_TEXT, Text
from rules.skills import Skill


@dataclass
class Vocabulary:
    """What the words typed into an entry's form may refer to."""

    units: str
    catalogues: Iterable[Supplement]
    ruleset: Ruleset = Ruleset()  # noqa: RUF009
    outline: Outline = Outline(name=NO_TEXT)  # noqa: RUF009
    # A supplement's entries are written in both languages, a sheet's own in one.
    bilingual: bool = False

    def attribute_id(self, typed: str) -> str:
        """Return the id of the attribute with that name or id, or "" if there is none."""
        names = (
            (each.id, (each.name, each.full_name, Text(each.id)))
            for each in self.ruleset.definitions
        )
        return next(
            (id for id, known in names if typed and any(map(Text(typed).matches, known))), ""
        )

    @cached_property
    def skills(self) -> list[Skill]:
        entries = Entry.objects.filter(supplement__in=self.catalogues, kind="skills")
        return [entry.stored for entry in entries.order_by("pk")]
