"""Keeping a GM's notes on a character from its new owner.

What GCS calls a row's notes is imported as its entry's description, so that counts as notes too.
"""

from collections.abc import Collection, Iterable, Iterator

from django.utils.translation import gettext as _

from charsheet.campaigns.models import Campaign
from charsheet.characters import models
from charsheet.formats import values
from charsheet.formats.gcs import originals
from charsheet.formats.patches import Document
from charsheet.sharing.services.past import Past, Place, rows_in, value_at
from charsheet.wording.numbers import text
from rules.character import ROW_TYPES, Character
from rules.entries import Entry
from rules.sheet import Sheet

# Where the original of a GCS sheet, row or modifier has them.
_GCS_NOTES = ("notes", "local_notes", "userdesc", "vtt_notes")


def copy_to_gm_notes(campaign: Campaign, sheet: Sheet) -> None:
    """Add a sheet's notes, and its rows', to those of its locked campaign."""
    profile = sheet.character.profile
    if notes := "\n".join(filter(None, (profile.notes, *_notes_of_rows(sheet)))):
        heading = _("Notes on %(name)s:") % {"name": profile.name}
        whole = f"{campaign.notes}\n\n{heading}\n{notes}".lstrip("\n")
        Campaign.objects.filter(pk=campaign.pk).update(notes=whole)


def _notes_of_rows(sheet: Sheet) -> Iterator[str]:
    imported = _imported(rows_in(values.dump(sheet.character)))
    for section in ROW_TYPES:
        for key, line in getattr(sheet, section).items():
            from_gcs = _gcs_notes(line.row.entry) if (section, key) in imported else ()
            for note in filter(None, (line.row.notes, *from_gcs)):
                yield f"{text(line.name)}: {note}"


def _gcs_notes(entry: Entry) -> Iterator[str]:
    for each in (entry, *entry.modifiers):
        original, loose = originals.load(each.kept)
        yield text(each.description)
        yield (original or loose).get("vtt_notes", "")


def without_notes(sheet: Sheet) -> Character:
    document = values.dump(sheet.character)
    _blank_notes(document, _imported(rows_in(document)))
    return values.load(Character, document)


def erase_from_history(record: models.Character, before: Sheet) -> None:
    """Take the notes out of the past of a character, which was `before` until it lost them."""
    past = Past(record)
    imported = _imported([*past.rows(), *rows_in(values.dump(before.character))])
    past.rewrite(lambda fragment: _blank_notes(fragment, imported))
    past.save()


def _imported(rows: Iterable[tuple[Place, Document]]) -> set[Place]:
    """Return the places of the rows that came with a GCS sheet, and from no supplement."""
    copies = list(rows)
    from_gcs = {place for place, row in copies if value_at(row, ["entry", "kept"])}
    return from_gcs - {place for place, row in copies if row.get("source")}


def _blank_notes(fragment: Document, imported: Collection[Place]) -> None:
    """Blank the notes in a character's document, or in a fragment of it."""
    rows = rows_in(fragment)
    for holder in (fragment.get("profile") or {}, *(row for _place, row in rows)):
        if holder.get("notes"):
            holder["notes"] = ""
    _strip_original(fragment)
    for entry in (row.get("entry") for place, row in rows if place in imported):
        for each in (entry, *(entry.get("modifiers") or ())) if entry else ():
            _strip_original(each)
            if each.get("description"):
                each["description"] = dict.fromkeys(each["description"], "")


def _strip_original(holder: Document) -> None:
    """Take the notes out of the GCS original that a sheet or an entry keeps for an export."""
    if holder.get("kept"):
        original, loose = originals.load(holder["kept"])
        rest = {key: each for key, each in (original or loose).items() if key not in _GCS_NOTES}
        holder["kept"] = originals.dump(rest) if original else originals.as_json(rest)
