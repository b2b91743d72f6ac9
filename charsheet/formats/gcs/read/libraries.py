"""A GCS library, read as entries for the same preview as a weapon table."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from charsheet.formats import values
from charsheet.formats.decoding import read_json
from charsheet.formats.gcs.read import entries
from charsheet.formats.gcs.read.source import Json, Source, check_version, reading, walk
from charsheet.formats.tables.facts import Facts
from charsheet.formats.tables.lines import Line
from charsheet.formats.tables.rows import check_row_count
from charsheet.formats.tables.structure import Table
from charsheet.formats.tables.weapons import Reading
from rules import placeholders
from rules.defaults import Default
from rules.refusals import Refusal
from rules.skills import Skill
from rules.supplements import LISTS, Supplement

GENERAL_FROM_OPTIONAL = -2
_READERS: dict[str, tuple[str, Callable[[Source], Json]]] = {
    **dict.fromkeys("tT", ("traits", entries.trait)),
    **dict.fromkeys("sqpr", ("skills", entries.skill)),
    **dict.fromkeys("eE", ("items", entries.item)),
    **dict.fromkeys("mf", ("modifiers", entries.modifier)),
}


def library_in(text: str) -> Json | None:
    """None for a file that is something else."""
    if not text.lstrip().startswith("{") or '"rows"' not in text:
        return None
    document = read_json(text)
    if not isinstance(document, dict) or "version" not in document:
        return None
    check_version(document)
    return document


def read_library(document: Json, supplement: Supplement, included: Mapping[int, bool]) -> Reading:
    with reading("rows"):
        rows = list(_listed(document["rows"]))
    check_row_count(len(rows))
    existing = {(type(each), each.id): each for name in LISTS for each in getattr(supplement, name)}
    with_optional = {row.get("name") for row in rows if row.get("optional_specialization")}
    table, lines, seen = Table("", False, ()), [], set()
    for index, row in enumerate(rows):
        unsupported: list[Refusal] = []
        source = Source(row, unsupported)
        line = Line(index, index + 1, table, [], (), Facts(supplement, None), source.name)
        lines.append(line)
        if not included.get(index, True) or row["id"] in seen:
            line.role = "skipped"
            continue
        seen.add(row["id"])
        try:
            line.item = _with_general_default(_entry(row, source), with_optional)
            line.name = line.item.title.read("en")
            line.replaces = existing.get((type(line.item), line.item.id))
        except Refusal as refusal:
            line.remark("error", refusal)
        for each in unsupported:
            line.remark("warning", each)
    return Reading([], lines, [], [])


def _listed(rows: Any) -> Iterator[Json]:
    """A container that only sorts the library is no entry. One such as a meta-trait is."""
    bundles: set[int] = set()
    for row, parent in walk(rows):
        kind = row["id"][0]
        is_bundle = kind == "T" and row.get("container_type", "group") != "group"
        if is_bundle or id(parent) in bundles:
            bundles.add(id(row))
        real = is_bundle or (kind == "E" and (row.get("base_weight") or row.get("base_value")))
        if id(parent) not in bundles and kind in _READERS and (kind.islower() or real):
            yield row


def _entry(row: Json, source: Source) -> Any:
    kind, read = _READERS[row["id"][0]]
    with reading(source.name):
        answers = source.take("replacements", {})
        source.take("points")
        data = _with_contents(row, source) if kind == "traits" else read(source)
        if kind == "items":
            data["first_quantity"] = data["first_quantity"] or 1
        if kind == "modifiers":
            data["enabled"] = True
        return placeholders.filled(values.load(LISTS[kind], data), answers)


def _with_contents(row: Json, source: Source) -> Json:
    inner = [_with_contents(child, source.inner(child)) for child in row.get("children") or ()]
    return {**entries.trait(source), "contents": inner}


def _with_general_default(entry: Any, with_optional: set[Any]) -> Any:
    if isinstance(entry, Skill) and entry.name.en in with_optional and not entry.specialization:
        from_optional = Default(skill=entry.name, modifier=GENERAL_FROM_OPTIONAL)
        return replace(entry, defaults=(*entry.defaults, from_optional))
    return entry
