"""The supplement file, as docs/formats.md describes it."""

from collections import Counter
from collections.abc import Mapping

from charsheet.formats import values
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
    listed: list[Named] = [*read.entries, *read.materials, *read.properties]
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
        for index, entry in enumerate(listed)
    ]
    return Preview.of(into, rows)


def write_supplement(supplement: Supplement) -> bytes:
    return write_document(values.dump(supplement), FORMAT, VERSION)
