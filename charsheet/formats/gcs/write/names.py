"""Writing names, numbers and weights as GCS needs them."""

from collections.abc import Iterable
from decimal import Decimal

from charsheet.formats.gcs.originals import PLACES
from charsheet.formats.gcs.spellings import Json
from rules.character import Build
from rules.core.figures import Number, plain_number
from rules.core.text import Text, fold
from rules.core.units import pounds


class Names:
    """A callable that gives a `Text` in the export's language.

    Here a name matches in either language, but in GCS only as it is written. So `respell` gives a
    name as the build's own row has it. Without a build, no name is respelt.
    """

    def __init__(self, language: str, build: Build | None = None) -> None:
        self.language = language
        build = build or Build()
        skills = build.skills.values()
        owners = (row.name for rows in (build.traits, build.items) for row in rows.values())
        specializations = (row.specialization for row in skills)
        self._written = {
            "skills": self._spellings((row.entry.name, row.entry.name) for row in skills),
            "specializations": self._spellings((name, name) for name in specializations),
            "traits": self._spellings((row.entry.name, row.name) for row in build.traits.values()),
            "items": self._spellings((row.entry.name, row.name) for row in build.items.values()),
            "weapons": self._spellings((name, name) for name in owners),
        }

    def __call__(self, text: Text) -> str:
        return text.read(self.language)

    def respell(self, kind: str, name: Text) -> str:
        """Return a name as the sheet's row of that kind and name is written, if it has one."""
        own, known = self(name), self._written.get(kind, {})
        found = next((known[x] for x in (fold(own), *sorted(name.spellings)) if x in known), own)
        return own if found.lower() == own.lower() else found

    def _spellings(self, names: Iterable[tuple[Text, Text]]) -> dict[str, str]:
        """Map each spelling of the first of a pair to the second, in the export's language."""
        return {each: self(written) for name, written in names for each in name.spellings}


def compact(data: Json, *even_if_empty: str) -> Json:
    """Drop empty, zero and false values, as GCS does. None always goes, as GCS refuses null."""
    return {k: v for k, v in data.items() if v or (k in even_if_empty and v is not None)}


def figure(number: Number) -> str:
    """Format a number to at most four places."""
    return plain_number(round(Decimal(number), PLACES))


def weight(kilograms: Number) -> str:
    """Format a weight in pounds, since Game Aid ignores the unit."""
    return f"{figure(pounds(Decimal(kilograms)))} lb"
