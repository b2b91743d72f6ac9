"""A GCS library, read as entries for a preview."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from charsheet.formats import values
from charsheet.formats.decoding import read_json
from charsheet.formats.gcs.read import entries
from charsheet.formats.gcs.read.rows import read_answers
from charsheet.formats.gcs.read.settings import holds_rules
from charsheet.formats.gcs.read.sheets import is_template
from charsheet.formats.gcs.read.source import Source, refusing_bad_data, walk
from charsheet.formats.gcs.read.templates import read_template, template_id
from charsheet.formats.gcs.read.upgrade import upgrade
from charsheet.formats.gcs.spellings import LISTS as SHEET_LISTS
from charsheet.formats.gcs.spellings import Json
from charsheet.formats.preview import Preview, PreviewRow, Track, kind_of
from charsheet.formats.tables.grids import check_row_count
from rules.attributes.defaults import Default
from rules.catalogue.supplements import LISTS, Supplement
from rules.catalogue.translating import carry_translations
from rules.core.refusals import Refusal
from rules.entries import placeholders
from rules.skills import Skill

GENERAL_FROM_OPTIONAL = -2
_XML_LIBRARY = re.compile(r"<(advantage|skill|spell|equipment|(eqp_)?modifier|note)_list[ >]")
_READERS: dict[str, tuple[str, Callable[[Source], Json]]] = {
    **dict.fromkeys("tT", ("traits", entries.read_trait)),
    **dict.fromkeys("sqpr", ("skills", entries.read_skill)),
    **dict.fromkeys("eE", ("items", entries.read_item)),
    **dict.fromkeys("mf", ("modifiers", entries.read_modifier)),
}


class Library(NamedTuple):
    """The upgraded rows of a library file that are entries. A template is a library of one."""

    name: str
    rows: list[Json]
    # How many rows there are to read, with those inside others.
    size: int


def parse_library(text: str, name: str = "") -> Library | None:
    """Parse and upgrade a GCS library or template. Return None for any other file."""
    if _XML_LIBRARY.search(text[:1000]):
        raise Refusal("older_gcs")
    if not text.lstrip().startswith("{") or '"version"' not in text:
        return None
    document = read_json(text)
    if not isinstance(document, dict) or "version" not in document:
        return None
    if "profile" not in document and holds_rules(document):
        raise Refusal("gcs_rules")
    if "rows" not in document and not is_template(document):
        return None
    with refusing_bad_data("rows"):
        lists = (document.get(each) for each in ("rows", "advantages", *SHEET_LISTS))
        size = sum("children" not in row for rows in lists for row, _ in walk(rows))
        check_row_count(size)
        upgrade(document)
        if "rows" in document:
            return Library(name, list(_entry_rows(document["rows"])), size)
        return Library(name, [{**document, "id": template_id(document, name)}], size)


def read_libraries(
    libraries: Sequence[Library],
    supplement: Supplement,
    included: Mapping[int, bool],
    track: Track = iter,
) -> Preview:
    """Return a preview of importing the libraries into a supplement."""
    rows = [(x.name, number, row) for x in libraries for number, row in enumerate(x.rows, start=1)]
    check_row_count(len(rows))
    existing = {(type(each), each.id): each for each in supplement.entries}
    with_optional = {row.get("name") for *_, row in rows if row.get("optional_specialization")}
    previewed, seen = [], set()
    for index, (file, number, row) in enumerate(track(rows)):
        unsupported: list[Refusal] = []
        source = Source(row, unsupported)
        shown = PreviewRow(index=index, number=number, sheet=file, name=source.name)
        previewed.append(shown)
        if not included.get(index, True) or row["id"] in seen:
            shown.role = "skipped"
            continue
        seen.add(row["id"])
        try:
            if "version" in row:
                entry = read_template(row, file, unsupported)
            else:
                entry = _with_general_default(_entry(row, source), with_optional)
            shown.name, shown.kind = entry.title.read("en"), kind_of(entry)
            shown.replaces = existing.get((type(entry), entry.id))
            shown.entry = carry_translations(entry, shown.replaces) if shown.replaces else entry
        except Refusal as refusal:
            shown.add_remark("error", refusal)
        for each in {str(each): each for each in unsupported}.values():
            shown.add_remark("warning", each)
    return Preview.of(supplement, previewed)


def _entry_rows(rows: Any) -> Iterator[Json]:
    """Yield the rows that are entries: not containers that only sort, nor a meta-trait's parts."""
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
    with refusing_bad_data(source.name):
        data = _trait_tree(row, source) if kind == "traits" else read(source)
        if kind == "items":
            data["first_quantity"] = source.take("quantity") or 1
        if kind == "modifiers":
            data["enabled"] = True
        return placeholders.fill_blanks(values.load(LISTS[kind], data), read_answers(source))


def _trait_tree(row: Json, source: Source) -> Json:
    """Read a trait, with its starting level and control number and the traits inside it."""
    children = (Source(child, source.unsupported, source.name) for child in row.get("children", ()))
    return {
        **entries.read_trait(source),
        "first_level": entries.levels(source),
        "first_number": entries.control_number(source),
        "contents": [_trait_tree(child.data, child) for child in children],
    }


def _with_general_default(entry: Any, with_optional: set[Any]) -> Any:
    """Give a general skill a default from its optional specializations, if the files have any."""
    if isinstance(entry, Skill) and entry.name.en in with_optional and not entry.specialization:
        from_optional = Default(skill=entry.name, modifier=GENERAL_FROM_OPTIONAL)
        return replace(entry, defaults=(*entry.defaults, from_optional))
    return entry
