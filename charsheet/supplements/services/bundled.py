"""The supplements that come with Charsheet."""

from dataclasses import replace
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings

from charsheet.core.idempotency import atomic
from charsheet.formats import values
from charsheet.formats.archetypes import read_archetypes
from charsheet.formats.supplement_file import read_supplement
from charsheet.supplements import store
from charsheet.supplements.models import Supplement
from charsheet.supplements.store.indexing import edition_of
from rules.catalogue import supplements
from rules.gear import ItemRow
from rules.skills import SkillRow
from rules.traits import TraitRow

# Where an archetype finds the entries that its own supplement lacks.
FALLBACK_SUPPLEMENTS = ("core", "medieval")
_ROW_TYPES: dict[str, Any] = {"traits": TraitRow, "skills": SkillRow, "items": ItemRow}


@atomic()
def load_bundled() -> None:
    """Store all the bundled supplements again, if a release changed any of their files.

    All, because the archetypes of one hold copies of another's entries.
    """
    stored = [*_bundled_files("supplement.json"), *_bundled_files("archetypes.json")]
    digest = sha256(b"".join(map(Path.read_bytes, stored))).hexdigest()
    if Supplement.objects.filter(digest=digest).count() == len(_bundled_files("supplement.json")):
        return
    for supplement in read_bundled():
        slug = supplement.id
        record = Supplement.objects.filter(slug=slug).first() or Supplement(slug=slug)
        record.digest = digest
        store.replace_rows(record, store.Rows.of(_with_archetypes(supplement)))


@cache
def read_bundled() -> tuple[supplements.Supplement, ...]:
    """Read the bundled supplements from their files, with no database and no archetypes."""
    return tuple(read_supplement(path.read_bytes()) for path in _bundled_files("supplement.json"))


def _with_archetypes(supplement: supplements.Supplement) -> supplements.Supplement:
    """Return the supplement with the templates of its archetypes.json, if it has one."""
    for path in settings.BUNDLED_SUPPLEMENTS.glob(f"{supplement.id}/archetypes.json"):
        templates = read_archetypes(path.read_bytes(), partial(bundled_row, supplement.id))
        supplement = replace(supplement, templates=templates)
    return supplement


def bundled_row(slug: str, section: str, id: str) -> Any:
    """Return a new sheet row of a bundled entry, for an archetype or a creature.

    The entry is looked for in the supplement `slug`, and then in FALLBACK_SUPPLEMENTS.
    """
    bundled = {each.id: each for each in read_bundled()}
    for supplement in (bundled[each] for each in (slug, *FALLBACK_SUPPLEMENTS)):
        for entry in (supplement.complete(x) for x in getattr(supplement, section) if x.id == id):
            edition = edition_of(values.dump(entry))
            return replace(_ROW_TYPES[section].first(entry), source=supplement.id, edition=edition)
    raise LookupError(f"A file of {slug} names {id}, which is not among the {section}.")


def _bundled_files(name: str) -> list[Path]:
    return sorted(settings.BUNDLED_SUPPLEMENTS.glob(f"*/{name}"))
