"""The attributes, skills, materials and units that an entry's form knows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from charsheet.supplements.models import Entry, Supplement
from charsheet.supplements.services.bundled import read_bundled
from rules.catalogue.supplements import Supplement as Outline
from rules.character import Ruleset
from rules.core.text import NO_TEXT, Text
from rules.entries.effects import Effect
from rules.skills import Skill
from rules.weapons.qualities import Material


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

    def material(self, name: Text) -> Material | None:
        return next((each for each in self.materials if name and each.name.matches(name)), None)

    @cached_property
    def materials(self) -> list[Material]:
        """Those of the supplement, or of a sheet's catalogues, and then the bundled ones."""
        own = [self.outline] if self.bilingual else [each.outline for each in self.catalogues]
        known = [material for each in (*own, *read_bundled()) for material in each.materials]
        return list(dict.fromkeys(known))

    @cached_property
    def skills(self) -> list[Skill]:
        entries = Entry.objects.filter(supplement__in=self.catalogues, kind="skills")
        return [entry.stored for entry in entries.order_by("pk")]

    @cached_property
    def effects(self) -> list[Effect]:
        """The supplement's own effects, and then those of the other catalogues."""
        entries = Entry.objects.filter(supplement__in=self.catalogues, kind="effects")
        found = entries.select_related("supplement").order_by("-pk")
        return [x.stored for x in sorted(found, key=lambda x: x.supplement.slug != self.outline.id)]
