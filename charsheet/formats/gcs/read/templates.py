"""Reading a GCS template (.gct)."""

from dataclasses import replace

from charsheet.formats import values
from charsheet.formats.gcs.read.criteria import bound
from charsheet.formats.gcs.read.settings import read_body
from charsheet.formats.gcs.read.sheets import read_profile, read_rows
from charsheet.formats.gcs.read.source import Source, name_of, refusing_bad_data, text, walk
from charsheet.formats.gcs.spellings import LISTS, Json
from charsheet.formats.ids import id_for
from rules.campaign import size_limits
from rules.catalogue.templates.template import Template
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import fingerprint


def read_template(document: Json, file: str, unsupported: list[Refusal]) -> Template:
    """Read an upgraded template. It is named after its file, or else its first row."""
    with refusing_bad_data(file):
        listed = [row for name in LISTS for row, _ in walk(document.get(name))]
        name = file.rpartition(".")[0] or name_of(listed[0] if listed else {})
        source = Source(document, unsupported, name[:80])
        rows, body = read_rows(source), source.take("body_type")
        data = {
            "id": str(source.take("id", ""))[: limits.NAME_LENGTH],
            "name": text(name[: limits.NAME_LENGTH]),
            "choices": {row["id"]: choice for row in listed if (choice := _choice(row))},
            # As in GCS, whatever the file says.
            "in_use": list(rows["items"]),
            "notes": text(read_profile(Source({}, []), source.take("notes"))["notes"]),
            "body": body and read_body(body, source),
        }
        source.finish()
    template = replace(values.load(Template, data), **rows)
    size_limits.check_template(template)
    return template


def template_id(document: Json, file: str) -> str:
    """Return an id made from the file's name and the template's GCS id.

    A template that was saved under a new name keeps its id in GCS, but is another one.
    """
    return f"{id_for(file.rpartition('.')[0])}-{fingerprint(str(document.get('id')))[:6]}"


def _choice(row: Json) -> Json | None:
    """Read a container's "pick so many" rule, if it has one."""
    picker = row.get("template_picker", {})
    is_one = row["id"][0] in "TSP" and picker.get("type") in ("count", "points")
    return {"by": picker["type"], "bound": bound(picker.get("qualifier"))} if is_one else None
