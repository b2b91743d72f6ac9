"""Whether a file is a character, or something for a supplement."""

from typing import Literal

from charsheet.formats import character_file, supplement_file
from charsheet.formats.gcs.read.sheets import is_template
from charsheet.formats.own_files import read_document
from rules.core.refusals import Refusal

_TABLES = (".csv", ".tsv", ".xlsx", ".ods", ".md", ".html", ".htm")


def kind_of_file(name: str, content: bytes) -> Literal["character", "entries", ""]:
    """Tell by its content whether a file is a character or supplement entries, or return "".

    The name counts only if the file is no JSON object, to choose the reader that will try it.
    """
    try:
        document = read_document(content)
    except Refusal:
        if name.lower().endswith(".gcs"):
            return "character"
        return "entries" if name.lower().endswith(_TABLES) else ""
    if document.get("format") == character_file.FORMAT:
        return "character"
    if document.get("format") == supplement_file.FORMAT:
        return "entries"
    if "version" not in document:
        return ""
    if "rows" in document or is_template(document):
        return "entries"
    return "character" if "profile" in document else ""
