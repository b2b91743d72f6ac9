"""The supplement file, as docs/formats.md describes it."""

import json
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Mapping
from zipfile import BadZipFile

from charsheet.formats import archives, values
from charsheet.formats.own_files import read_body, read_document, write_document
from charsheet.formats.preview import Preview, PreviewRow, kind_of
from rules.campaign import size_limits
from rules.catalogue.references import Named
from rules.catalogue.supplements import LISTS, Supplement
from rules.core.refusals import Refusal
from rules.weapons.qualities import Material

FORMAT = "charsheet-supplement"
VERSION = 1


def read_supplement(content: bytes) -> Supplement:
    supplement = values.load(Supplement, read_body(read_document(content), FORMAT, VERSION))
    if not supplement.name:
        raise Refusal("field_missing", field="name")
    size_limits.check_names(supplement)
    for template in supplement.templates:
        size_limits.check_template(template)
    for name in (*LISTS, "properties"):
        entries = getattr(supplement, name)
        ids = Counter(entry.id for entry in entries)
        for index, entry in enumerate(entries):
            if not entry.id or not entry.name:
                missing = "name" if entry.id else "id"
                raise Refusal("field_missing", field=f"{name}.{index}.{missing}")
            if ids[entry.id] > 1:
                raise Refusal("duplicate_id", field=name, id=entry.id)
    return supplement


def preview_supplement(read: Supplement, into: Supplement, included: Mapping[int, bool]) -> Preview:
    """Return a preview of merging the supplement `read` into another.

    An entry replaces the one with its id, and a material the one with its name.
    """
    held: dict[tuple[type, str], Named] = {(type(each), each.id): each for each in into.entries}
    held |= {(type(each), each.id): each for each in into.properties}
    rows = [
        PreviewRow(
            index=index,
            number=index + 1,
            name=entry.name.read("en"),
            kind=kind_of(entry),
            role="entry" if included.get(index, True) else "skipped",
            entry=entry,
            replaces=(
                into.material(entry.name)
                if isinstance(entry, Material)
                else held.get((type(entry), entry.id))
            ),
        )
        for index, entry in enumerate(read.contents)
    ]
    return Preview.of(into, rows)


def write_supplement(supplement: Supplement) -> bytes:
    return write_document(values.dump(supplement), FORMAT, VERSION)


def pack_supplement(supplement: Supplement) -> str:
    """Return a supplement's file as text that another file can carry: zipped, and in Base64."""
    # In ASCII, since other characters are normalised when a text is read.
    content = json.dumps({"format": FORMAT, "version": VERSION, **values.dump(supplement)})
    return b64encode(archives.pack([("supplement.json", content.encode())])).decode()


def unpack_supplement(packed: str) -> Supplement:
    try:
        return read_supplement(next(archives.unpack(b64decode(packed)))[1])
    except (ValueError, StopIteration, BadZipFile) as error:
        raise Refusal("originals_damaged") from error
