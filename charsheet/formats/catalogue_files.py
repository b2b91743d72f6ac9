"""Any file that a supplement imports entries from: a table, or a GCS library."""

from collections.abc import Sequence
from typing import NamedTuple

from charsheet.formats.decoding import ENCODINGS, check_size, read_text
from charsheet.formats.gcs.read.libraries import library_in, read_library
from charsheet.formats.gcs.read.source import Json
from charsheet.formats.tables.lines import Remark
from charsheet.formats.tables.readers import read_grids, read_workbook
from charsheet.formats.tables.rows import MAX_MEGABYTES, Grid
from charsheet.formats.tables.weapons import Choices, Reading, read_weapons
from rules.refusals import Refusal
from rules.skills import Skill
from rules.supplements import Supplement


class Opened(NamedTuple):
    """One of `grids` and `library` holds the file."""

    grids: list[Grid]
    library: Json | None = None
    assumed_encoding: str = ""


def open_file(content: bytes, encoding: str = "") -> Opened:
    """Raises a Refusal if the file as a whole can't be read."""
    check_size(content, MAX_MEGABYTES)
    if (grids := read_workbook(content)) is not None:
        return Opened(grids)
    text, assumed = read_text(content, encoding)
    library = library_in(text)
    return Opened([] if library else read_grids(text), library, assumed)


def read_entries(
    content: bytes, supplement: Supplement, skills: Sequence[Skill], choices: Choices
) -> Reading:
    grids, library, assumed = open_file(content, choices.encoding)
    if library:
        reading = read_library(library, supplement, choices.included)
    else:
        reading = read_weapons(grids, supplement, skills, choices)
    if assumed and not choices.encoding:
        doubt = Refusal("encoding_assumed", encoding=ENCODINGS.get(assumed, assumed))
        reading.table_remarks.insert(0, Remark("warning", doubt))
    return reading
