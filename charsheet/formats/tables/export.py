"""A supplement as a workbook that imports again, and its weapons as CSV."""

import csv
import re
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from typing import Any
from zipfile import BadZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font

from charsheet.formats import archives
from charsheet.formats.preview import kind_of
from charsheet.formats.supplement_file import read_supplement, write_supplement
from charsheet.formats.tables.fields import FIELDS, NOTES
from charsheet.formats.tables.headers import field_of
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.kinds.kind import Cell
from charsheet.formats.tables.kinds.weapons import further_attack_cells
from charsheet.formats.tables.lines import unguarded
from charsheet.formats.tables.matching import everything_in, id_of
from charsheet.formats.tables.rows import MAX_CELL, ORIGINALS_TAB, Exact, Grid, column_letter
from rules.figures import plain
from rules.references import Named
from rules.refusals import Refusal
from rules.supplements import Supplement
from rules.templates.template import Template
from rules.text import Text
from rules.weapons.qualities import Material

_UNITS = {"weight": " (kg)", "length": " (m)", "max_range": " (m)"}
_WIDE = ("name", "name_en", "name_es", NOTES, "properties", "places", "defaults", "skill")


def exported_cells(entry: Named) -> dict[str, Cell]:
    """All but its name, notes and id."""
    tags: dict[str, Cell] = {"tags": ", ".join(entry.tags)} if hasattr(entry, "tags") else {}
    return KINDS[kind_of(entry)].cells(entry) | tags


def says(cell: str, exported: Cell) -> bool:
    """Whether a cell is still as it was exported, in either language."""
    if isinstance(exported, Text):
        return says(cell, exported.read("en")) or says(cell, exported.read("es"))
    if exported is None or isinstance(exported, str):
        return _tidy(exported or "") in (_tidy(cell), _tidy(unguarded(cell)))
    figures = (Exact.of(float(exported)), _csv_cell(exported, "."))
    return cell.replace(",", ".") in figures and not getattr(cell, "unit", "")


def _tidy(text: str) -> list[list[str]]:
    """Spreadsheets differ in the spaces that they keep."""
    return [line.split() for line in _storable(text).strip().splitlines()]


def _storable(text: str) -> str:
    return str(ILLEGAL_CHARACTERS_RE.sub("", text))[:MAX_CELL]


def write_csv(supplement: Supplement, language: str, linked: bool = True) -> bytes:
    """As Excel expects it in that language. With no tab of materials, each has its quality."""
    separator, mark = (";", ",") if language == "es" else (",", ".")
    weapons = (supplement.complete(item) for item in supplement.items if item.kind == "weapon")
    table = _rows("weapon", weapons, language, linked)
    rows = ([_csv_cell(cell, mark) for cell in row] for row in table)
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Any, mark: str) -> str:
    if isinstance(cell, str):
        return _storable(f"'{cell}" if re.match(r"\s*[=+\-@']", cell) else cell)
    digits = "" if cell is None else plain(cell)
    # With three decimals it could be read as thousands.
    return (f"{digits}0" if re.search(r"\.\d{3}$", digits) else digits).replace(".", mark)


def write_xlsx(supplement: Supplement, language: str, linked: bool = True) -> bytes:
    """A tab for each kind. Rows are `linked` to their entries by an id, and by a hidden tab."""
    by_kind: dict[str, list[Named]] = defaultdict(list)
    for entry in everything_in(supplement):
        by_kind[kind_of(entry)].append(entry)
    workbook = Workbook(write_only=True)
    for name, kind in KINDS.items():
        if kind.blank or by_kind[name]:
            entries = (_with_definitions(supplement, each) for each in by_kind[name])
            _fill(
                workbook.create_sheet(kind.tab.read(language)),
                _rows(name, entries, language, linked),
            )
    if linked:
        _add_originals(workbook, supplement)
    saved = BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def _add_originals(workbook: Workbook, supplement: Supplement) -> None:
    """So that what has no column, such as a prerequisite, also comes into a new supplement."""
    hidden = workbook.create_sheet(ORIGINALS_TAB)
    hidden.sheet_state = "hidden"
    packed = b64encode(archives.pack([("supplement.json", write_supplement(supplement))])).decode()
    for at in range(0, len(packed), MAX_CELL // 2):
        hidden.append([f"#{packed[at : at + MAX_CELL // 2]}"])


def original_in(grid: Grid) -> Supplement:
    """The supplement as it was exported, from the hidden tab."""
    try:
        packed = b64decode("".join(row.cells[0] for row in grid.rows))
        return read_supplement(next(archives.unpack(packed))[1])
    except (ValueError, StopIteration, BadZipFile) as error:
        raise Refusal("originals_damaged") from error


def _with_definitions(supplement: Supplement, entry: Any) -> Any:
    return supplement.with_definitions(entry) if hasattr(entry, "attacks") else entry


def _fill(sheet: Any, rows: Iterator[list[Any]]) -> None:
    headers = next(rows)
    for column, header in enumerate(headers):
        is_wide = field_of(header) in _WIDE
        sheet.column_dimensions[column_letter(column)].width = 30 if is_wide else len(header) + 6
    sheet.freeze_panes = "B2"
    sheet.append([_text_cell(sheet, header, bold=True) for header in headers])
    for row in rows:
        sheet.append([_text_cell(sheet, x) if isinstance(x, str) else x for x in row])


def _text_cell(sheet: Any, text: str, bold: bool = False) -> Any:
    if not text:
        return None
    cell = WriteOnlyCell(sheet, _storable(text))
    # openpyxl takes text that starts with = for a formula.
    cell.data_type = "s"
    if bold:
        cell.font = Font(bold=True)
    return cell


def _rows(kind: str, entries: Iterable[Any], language: str, linked: bool) -> Iterator[list[Any]]:
    def read(cells: dict[str, Cell]) -> list[Any]:
        row = map(cells.get, fields)
        return [cell.read(language) if isinstance(cell, Text) else cell for cell in row]

    blank = KINDS[kind].blank or Template(name=Text())
    fields = [field for field in _cells(blank, language) if linked or field != "id"]
    yield [FIELDS[field].header.read(language) + _UNITS.get(field, "") for field in fields]
    for entry in entries:
        yield read(_cells(entry, language))
        for number, attack in enumerate(entry.attacks[1:] if kind == "weapon" else (), start=2):
            yield read({**further_attack_cells(entry, attack), "id": f"{entry.id} #{number}"})


def _cells(entry: Named, language: str) -> dict[str, Cell]:
    other = "en" if language == "es" else "es"
    cells: dict[str, Cell] = {"name": entry.name, **KINDS[kind_of(entry)].cells(entry)}
    if isinstance(entry, Material):
        return {**cells, f"name_{other}": getattr(entry.name, other), "id": id_of(entry)}
    return {
        **cells,
        NOTES: entry.description,
        f"name_{other}": getattr(entry.name, other),
        f"notes_{other}": getattr(entry.description, other),
        **exported_cells(entry),
        "id": entry.id,
    }
