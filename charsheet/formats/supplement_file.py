"""The supplement file, as docs/formats.md describes it."""

from collections import Counter

from charsheet.formats import values
from charsheet.formats.own_files import body_of, read_document, write_document
from rules import size
from rules.refusals import Refusal
from rules.supplements import LISTS, Supplement

FORMAT = "charsheet-supplement"
VERSION = 1


def read_supplement(content: bytes) -> Supplement:
    supplement = values.load(Supplement, body_of(read_document(content), FORMAT, VERSION))
    if not supplement.name:
        raise Refusal("field_missing", field="name")
    size.check_names(supplement)
    for template in supplement.templates:
        size.check_template(template)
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


def write_supplement(supplement: Supplement) -> bytes:
    return write_document(values.dump(supplement), FORMAT, VERSION)
