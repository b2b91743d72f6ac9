"""Any file that a supplement imports: tables, GCS libraries, a supplement, or a ZIP of those."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from charsheet.formats import archives, own_files, supplement_file
from charsheet.formats.decoding import ENCODINGS, check_size, read_text
from charsheet.formats.gcs.read.libraries import Library, parse_library, read_libraries
from charsheet.formats.preview import EMPTY_SUPPLEMENT, Choices, Preview, Remark, Track
from charsheet.formats.tables.grids import MAX_MEGABYTES, ORIGINALS_TAB, Grid, check_row_count
from charsheet.formats.tables.readers import read_grids
from charsheet.formats.tables.readers.workbooks import read_workbook
from charsheet.formats.tables.reading import read_tables
from rules.catalogue.supplements import Supplement
from rules.core.refusals import Refusal
from rules.core.text import list_first

NAMES_SHOWN = 10
_LIBRARY_EXTENSIONS = (".adq", ".adm", ".eqp", ".eqm", ".skl", ".spl", ".gct", ".json")
_TABLE_EXTENSIONS = (".csv", ".tsv", ".xlsx", ".ods", ".md", ".html", ".htm", ".txt", ".json")
_SUPPLEMENT = re.compile(rf'"format"\s*:\s*"{supplement_file.FORMAT}"')


class OpenedFile(NamedTuple):
    """What an uploaded file holds: tables, GCS libraries or a supplement."""

    grids: Sequence[Grid] = ()
    libraries: Sequence[Library] = ()
    # All of a supplement file, or what an exported workbook carries.
    supplement: Supplement | None = None
    assumed_encoding: str = ""
    remarks: Sequence[Remark] = ()


def open_file(content: bytes, encoding: str = "") -> OpenedFile:
    """Tell a file's format by its content, and parse it. Raise a Refusal if it is unreadable."""
    if archives.is_archive(content):
        return _open_archive(content, encoding)
    may_be_ours = supplement_file.FORMAT.encode() in content[:1000] or content.startswith(b"PK")
    check_size(content, own_files.MAX_MEGABYTES if may_be_ours else MAX_MEGABYTES)
    if (grids := read_workbook(content)) is not None:
        opened = _open_workbook(grids)
        # Only an export may be as large as a supplement's file.
        check_size(content, own_files.MAX_MEGABYTES if opened.supplement else MAX_MEGABYTES)
        return opened
    text, assumed = read_text(content, encoding)
    if text.lstrip().startswith("{") and _SUPPLEMENT.search(text):
        return OpenedFile(supplement=supplement_file.read_supplement(content))
    check_size(content, MAX_MEGABYTES)
    if library := parse_library(text):
        return OpenedFile(libraries=[library], assumed_encoding=assumed)
    return OpenedFile(read_grids(text), assumed_encoding=assumed)


def _open_workbook(grids: list[Grid]) -> OpenedFile:
    """Split a workbook into its tables and the supplement that an export hides in a tab."""
    shown = [grid for grid in grids if grid.tab != ORIGINALS_TAB]
    if not shown:
        raise Refusal("no_table")
    try:
        packed = "".join(row.cells[0] for x in grids if x.tab == ORIGINALS_TAB for row in x.rows)
        original = supplement_file.unpack_supplement(packed) if packed else None
        return OpenedFile(shown, supplement=original)
    except Refusal as refusal:
        return OpenedFile(shown, remarks=[Remark("warning", refusal)])


def _open_archive(archive: bytes, encoding: str) -> OpenedFile:
    """Open the GCS libraries in a ZIP or, if it has none, the tables.

    A file that can't be read is an error, which may be left out like a bad row.
    """
    check_size(archive, archives.MAX_MEGABYTES)
    libraries, remarks, others, rows = [], [], [], 0
    for name, content in archives.unpack(archive):
        library = None
        try:
            if name.lower().endswith(_LIBRARY_EXTENSIONS):
                check_size(content, MAX_MEGABYTES)
                library = parse_library(read_text(content).text, name)
        except Refusal as refusal:
            remarks.append(Remark("error", refusal, sheet=name))
            continue
        if library:
            libraries.append(library)
            check_row_count(rows := rows + library.size)
        else:
            others.append((name, content))
    # Beside libraries, a README is no table.
    tables = [] if libraries else [x for x in others if x[0].lower().endswith(_TABLE_EXTENSIONS)]
    if not (libraries or remarks or tables):
        raise Refusal("no_library")
    if left_out := [each[0][:80] for each in others if each not in tables]:
        names = list_first(left_out, NAMES_SHOWN)
        remarks.append(Remark("warning", Refusal("not_libraries", names=names)))
    opened = _open_tables(tables, encoding)
    return opened._replace(libraries=libraries, remarks=[*remarks, *opened.remarks])


def _open_tables(files: list[tuple[str, bytes]], encoding: str) -> OpenedFile:
    """Open several table files as if they were the tabs of one workbook."""
    if sum(len(content) for _, content in files) > MAX_MEGABYTES * 2**20:
        raise Refusal("file_too_large", megabytes=MAX_MEGABYTES)
    grids, remarks, assumed, rows = [], [], "", 0
    for name, content in files:
        try:
            opened = OpenedFile() if archives.is_archive(content) else open_file(content, encoding)
            if not opened.grids or opened.supplement:
                raise Refusal("import_alone")
        except Refusal as refusal:
            remarks.append(Remark("error", refusal, sheet=name))
            continue
        assumed, stem = assumed or opened.assumed_encoding, name.rpartition(".")[0]
        for grid in opened.grids:
            check_row_count(rows := rows + len(grid.rows[1:]))
            tab = grid.tab if grid.name or not grid.tab else f"{stem} {grid.tab}"
            grids.append(replace(grid, name=f"{name} {grid.name}".strip(), tab=tab or stem))
    return OpenedFile(grids, assumed_encoding=assumed, remarks=remarks)


def read_entries(
    content: bytes, supplement: Supplement, known: Supplement, choices: Choices, track: Track = iter
) -> Preview:
    """Return a preview of importing a file into `supplement`.

    `known` has the skills and materials that a table needn't explain.
    """
    opened = open_file(content, choices.encoding)
    if opened.grids:
        original = opened.supplement or EMPTY_SUPPLEMENT
        preview = read_tables(list(opened.grids), supplement, known, choices, original, track)
    elif opened.supplement:
        preview = supplement_file.preview_supplement(
            opened.supplement, supplement, choices.included
        )
    else:
        preview = read_libraries(opened.libraries, supplement, choices.included, track)
    preview.exported_from = opened.supplement
    preview.file_remarks += opened.remarks
    if (assumed := opened.assumed_encoding) and not choices.encoding:
        doubt = Refusal("encoding_assumed", encoding=ENCODINGS.get(assumed, assumed))
        preview.file_remarks.insert(0, Remark("warning", doubt))
    return preview
