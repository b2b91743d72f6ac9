"""The sheets that were used lately, so that a click need not load and work one out again.

Every change gives a character a new revision, so a sheet that is found here is never out of date,
whichever process made the change.
"""

from threading import Lock

from cachetools import LRUCache

from charsheet.characters.models import Character
from rules.sheet import Sheet

# About 25 MB.
MOST_LINES = 10_000
CHARACTERS_IN_A_LINE = 2_500


def _size_in_lines(entry: tuple[int, Sheet]) -> int:
    sheet = entry[1]
    prose = len(sheet.character.profile.notes) + len(sheet.character.profile.description)
    lines = len(sheet.attributes) + len(sheet.rows) + len(sheet.attacks)
    return min(lines + prose // CHARACTERS_IN_A_LINE + 1, MOST_LINES)


_sheets: LRUCache[int, tuple[int, Sheet]] = LRUCache(MOST_LINES, _size_in_lines)
_lock = Lock()


def recall(record: Character) -> Sheet | None:
    """Return the cached sheet of a record, if it is of the record's revision."""
    with _lock:
        revision, sheet = _sheets.get(record.pk, (None, None))
    return sheet if revision == record.revision else None


def remember(record: Character, sheet: Sheet) -> Sheet:
    with _lock:
        _sheets[record.pk] = (record.revision, sheet)
    return sheet
