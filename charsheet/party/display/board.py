"""A character's cells on the party board."""

from collections.abc import Hashable
from threading import Lock

from cachetools import LRUCache, cached
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from charsheet.characters.display.layout import Layout
from charsheet.characters.models import Character
from rules.sheet import Sheet

ROWS = (
    *("problems", "points", "money", "attributes", "pools"),
    *("load", "defenses", "dr", "attacks", "disadvantages"),
)
CACHED_COLUMNS = 256


def _cache_key(record: Character, sheet: Sheet, units: str) -> Hashable:
    return record.pk, record.revision, get_language(), units


@cached(LRUCache(CACHED_COLUMNS), key=_cache_key, lock=Lock())
def render_column(record: Character, sheet: Sheet, units: str) -> dict[str, SafeString]:
    """Render a character's cells on the board, by the name of their row.

    They are cached: a change to one character redraws the whole board, but only its cells are new.
    """
    context = {"sheet": sheet, "lines": Layout(sheet), "units": units}
    return {row: render_to_string(f"party/board_cells.html#{row}", context) for row in ROWS}
