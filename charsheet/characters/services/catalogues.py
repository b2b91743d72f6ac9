"""What a character may copy from, and what has changed there since it did."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from charsheet import access
from charsheet.characters import models
from charsheet.characters.forms.sections import SECTIONS
from charsheet.supplements.models import Entry, Supplement
from rules.character import Character
from rules.edits import rows
from rules.edits.updates import take_update
from rules.entries import Row
from rules.sheet import Sheet


class Update(NamedTuple):
    section: rows.Section
    key: str
    row: Row
    entry_pk: int


def offered(record: models.Character) -> QuerySet[Supplement]:
    return Supplement.objects.filter(
        access.supplements_to_build_from(record.owner_id, record.campaign_id, record.npc)
    )


def originals(copied: Sequence[tuple[str, str, Any]]) -> QuerySet[Entry]:
    """What these rows, each with its section and key, may have been copied from."""
    return Entry.objects.filter(
        supplement__slug__in={row.source for _, _, row in copied},
        # Without the kind, the index is no use and each supplement is read whole.
        kind__in={section for section, _, _ in copied},
        key__in={row.entry.id for _, _, row in copied},
    )


def updates_for(record: models.Character, character: Character) -> list[Update]:
    copied = [
        (section.name, key, row)
        for section in SECTIONS.values()
        for key, row in getattr(character.build, section.name).items()
        if row.source
    ]
    if not copied:
        return []
    entries = originals(copied).filter(supplement__in=offered(record))
    found = entries.values_list("supplement__slug", "kind", "key", "edition", "pk")
    current = {(slug, kind, key): (edition, pk) for slug, kind, key, edition, pk in found}
    return [
        Update(section, key, row, now[1])
        for section, key, row in copied
        if (now := current.get((row.source, section, row.entry.id))) and now[0] != row.edition
    ]


def taking(sheet: Sheet, updates: list[tuple[Update, Entry]]) -> Character:
    for update, entry in updates:
        sheet = sheet.after(
            take_update(sheet, update.section, update.key, entry.value, entry.edition)
        )
    return sheet.character
