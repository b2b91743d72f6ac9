"""Keeping a GM's notes on a character from its new owner."""

from typing import Any

from django.utils.translation import gettext as _

from charsheet.campaigns.models import Campaign
from charsheet.characters import models
from charsheet.formats import values
from charsheet.formats.gcs import originals
from charsheet.wording.numbers import text
from rules.character import Character
from rules.sheet import Sheet

# No notes lie deeper in a character's document than a row's.
_DEEPEST = 4


def copy_to_gm_notes(campaign: Campaign, sheet: Sheet) -> None:
    """Add a sheet's notes, and its rows', to those of its locked campaign."""
    profile, lines = sheet.character.profile, sheet.rows.values()
    rows = (f"{text(line.name)}: {line.row.notes}" for line in lines if line.row.notes)
    if notes := "\n".join(filter(None, (profile.notes, *rows))):
        heading = _("Notes on %(name)s:") % {"name": profile.name}
        whole = f"{campaign.notes}\n\n{heading}\n{notes}".lstrip("\n")
        Campaign.objects.filter(pk=campaign.pk).update(notes=whole)


def without_notes(sheet: Sheet) -> Character:
    return values.load(Character, _blank_notes([], values.dump(sheet.character)))


def erase_from_history(record: models.Character) -> None:
    """Take the notes out of a character's changes and versions, which its owner can download."""
    changes, versions = list(record.changes.all()), list(record.versions.all())
    for edit in (edit for change in changes for edit in change.patch):
        for side in edit.keys() & {"before", "after"}:
            edit[side] = _blank_notes(edit["path"], edit[side])
    for version in versions:
        version.build = _blank_notes(["build"], version.build)
    record.changes.bulk_update(changes, ["patch"], batch_size=100)
    record.versions.bulk_update(versions, ["build"], batch_size=100)


def _blank_notes(path: list[str], value: Any) -> Any:
    """Return what is at `path` in a character's document, with no notes in it."""
    match path:
        case ["profile", "notes"] | ["build" | "wishes", _, _, "notes"]:
            return ""
        case ["kept"] if value:
            # The original of an imported GCS sheet has them too.
            original, loose = originals.load(value)
            rest = {key: each for key, each in (original or loose).items() if key != "notes"}
            return originals.dump(rest) if original else originals.as_json(rest)
    if isinstance(value, dict) and len(path) < _DEEPEST:
        return {key: _blank_notes([*path, key], each) for key, each in value.items()}
    return value
