"""Any file that a supplement imports entries from: a table, a GCS library, or a ZIP of those."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from charsheet.formats import archives
from charsheet.formats.decoding import ENCODINGS, check_size, read_text
from charsheet.formats.gcs.read.libraries import Library, library_in, read_libraries
from charsheet.formats.tables.lines import Remark
from charsheet.formats.tables.readers import read_grids, read_workbook
from charsheet.formats.tables.reading import Choices, Reading, read_weapons
from charsheet.formats.tables.rows import MAX_MEGABYTES, Grid, check_row_count
from rules.refusals import Refusal
from rules.skills import Skill
from rules.supplements import Supplement

Track = Callable[[Sequence[Any]], Iterable[Any]]
NAMES_SHOWN = 10
_LIBRARY_EXTENSIONS = (".adq", ".adm", ".eqp", ".eqm", ".skl", ".spl", ".gct", ".json")


class Opened(NamedTuple):
    """One of `grids` and `libraries` holds the file."""

    grids: list[Grid]
    libraries: Sequence[Library] = ()
    assumed_encoding: str = ""
    # About the files of an archive.
    remarks: Sequence[Remark] = ()


def open_file(content: bytes, encoding: str = "") -> Opened:
    """Raises a Refusal if the file as a whole can't be read."""
    if archives.is_archive(content):
        return _libraries_in(content)
    check_size(content, MAX_MEGABYTES)
    if (grids := read_workbook(content)) is not None:
        return Opened(grids)
    text, assumed = read_text(content, encoding)
    library = library_in(text)
    return Opened([], [library], assumed) if library else Opened(read_grids(text), (), assumed)


def _libraries_in(archive: bytes) -> Opened:
    """A library that can't be read is an error, which may be left out like a bad row."""
    check_size(archive, archives.MAX_MEGABYTES)
    libraries, remarks, others, rows = [], [], [], 0
    for name, content in archives.unpack(archive):
        library = None
        try:
            if name.lower().endswith(_LIBRARY_EXTENSIONS):
                check_size(content, MAX_MEGABYTES)
                library = library_in(read_text(content).text, name)
        except Refusal as refusal:
            remarks.append(Remark("error", refusal, sheet=name))
            continue
        if library:
            libraries.append(library)
            check_row_count(rows := rows + library.size)
        else:
            others.append(name[:80])
    if not libraries and not remarks:
        raise Refusal("no_library")
    if others:
        names = ", ".join(others[:NAMES_SHOWN]) + "…" * (len(others) > NAMES_SHOWN)
        remarks.append(Remark("warning", Refusal("not_libraries", names=names)))
    return Opened([], libraries, remarks=remarks)


def read_entries(
    content: bytes,
    supplement: Supplement,
    skills: Sequence[Skill],
    choices: Choices,
    track: Track = iter,
) -> Reading:
    grids, libraries, assumed, remarks = open_file(content, choices.encoding)
    if libraries or remarks:
        reading = read_libraries(libraries, supplement, choices.included, track)
        reading.table_remarks += remarks
    else:
        reading = read_weapons(grids, supplement, skills, choices)
    if assumed and not choices.encoding:
        doubt = Refusal("encoding_assumed", encoding=ENCODINGS.get(assumed, assumed))
        reading.table_remarks.insert(0, Remark("warning", doubt))
    return reading
