"""Names in one language. Here a name matches in either, but in GCS only as it is written."""

from collections.abc import Iterable
from decimal import Decimal

from charsheet.formats.gcs.originals import PLACES
from charsheet.formats.gcs.spellings import Json
from rules.character import Build
from rules.core.figures import Number, plain
from rules.core.text import Text, fold
from rules.core.units import pounds


class Names:
    def __init__(self, language: str, build: Build | None = None) -> None:
        """Without a build, no name is respelt."""
        self.language = language
        build = build or Build()
        skills = build.skills.values()
        owners = (row.name for rows in (build.traits, build.items) for row in rows.values())
        self._written = {
            "skills": self._spellings((row.entry.name, row.entry.name) for row in skills),
            "specializations": self._spellings(
                (x.specialization, x.specialization) for x in skills
            ),
            "traits": self._spellings((row.entry.name, row.name) for row in build.traits.values()),
            "items": self._spellings((row.entry.name, row.name) for row in build.items.values()),
            "weapons": self._spellings((name, name) for name in owners),
        }

    def __call__(self, text: Text) -> str:
        return text.read(self.language)

    def among(self, kind: str, name: Text) -> str:
        """As the sheet's own row of that name is written, if it has one."""
        own, known = self(name), self._written.get(kind, {})
        found = next((known[x] for x in (fold(own), *sorted(name.spellings)) if x in known), own)
        return own if found.lower() == own.lower() else found

    def _spellings(self, names: Iterable[tuple[Text, Text]]) -> dict[str, str]:
        return {each: self(written) for name, written in names for each in name.spellings}


def present(data: Json, *even_if_empty: str) -> Json:
    """GCS leaves out what is empty, zero or false, and refuses a null."""
    return {k: v for k, v in data.items() if v or (k in even_if_empty and v is not None)}


def figure(number: Number) -> str:
    return plain(round(Decimal(number), PLACES))


def weight(kilograms: Number) -> str:
    """In pounds, since Game Aid ignores the unit."""
    return f"{figure(pounds(Decimal(kilograms)))} lb"
