"""The party board: a column of cells for each character, and the matrix of their skills."""

from collections.abc import Hashable, Iterable, Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from charsheet.characters import store
from charsheet.characters.display.layout import Layout
from charsheet.characters.display.review_status import review_state
from charsheet.characters.models import Character
from charsheet.ui.jinja import render_row
from charsheet.wording.numbers import text
from rules.core.text import Text, fold
from rules.sheet import Sheet
from rules.sheet.skill_matrix import skill_matrix
from rules.skills import SkillRow

ROWS = (
    *("problems", "points", "money", "attributes", "pools"),
    *("load", "defenses", "dr", "attacks", "disadvantages"),
)
CACHED_COLUMNS = 512
CACHED_MATRICES = 32


class Column(NamedTuple):
    record: Character
    review: str
    # By the name of their row.
    cells: dict[str, SafeString]


class SkillCells(NamedTuple):
    name: Text
    cells: SafeString


_columns: LRUCache[Hashable, tuple[str, dict[str, SafeString]]] = LRUCache(CACHED_COLUMNS)
_matrices: LRUCache[Hashable, list[SkillCells]] = LRUCache(CACHED_MATRICES)
_lock = Lock()


def render_board(
    party: Sequence[Character], units: str, also: Sequence[SkillRow]
) -> tuple[list[Column], list[SkillCells]]:
    """Return the columns, and the rows of skills by name, with those in `also` that nobody has.

    Both are cached by revision, and sheets are opened only for what is missing: a large party's
    would not all stay in memory.
    """
    keys = {each: (each.pk, each.revision, get_language(), units) for each in party}
    whole = tuple(keys.values())
    with _lock:
        drawn = {each: _columns.get(key) for each, key in keys.items()}
        matrix = None if also else _matrices.get(whole)
    sheets = store.load_sheets([each for each in party if matrix is None or not drawn[each]])
    columns = {each: drawn[each] or _render_column(each, sheets[each.pk], units) for each in party}
    if matrix is None:
        matrix = _render_matrix([sheets[each.pk] for each in party], also)
    with _lock:
        _columns.update({keys[each]: column for each, column in columns.items()})
        if not also:
            _matrices[whole] = matrix
    return [Column(each, *column) for each, column in columns.items()], matrix


def _render_column(
    record: Character, sheet: Sheet, units: str
) -> tuple[str, dict[str, SafeString]]:
    context = {"sheet": sheet, "lines": Layout(sheet), "units": units}
    cells = {row: render_to_string(f"party/board_cells.html#{row}", context) for row in ROWS}
    return review_state(record, sheet), cells


def _render_matrix(sheets: list[Sheet], also: Iterable[SkillRow]) -> list[SkillCells]:
    language = get_language()
    rows = sorted(skill_matrix(sheets, also), key=lambda row: fold(text(row.name)))
    return [
        SkillCells(
            row.name,
            SafeString("".join(render_row("party/cell.html", language, cell=x) for x in row.cells)),
        )
        for row in rows
    ]
