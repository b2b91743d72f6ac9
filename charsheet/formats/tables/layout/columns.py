"""Which field each column feeds: by its header, by its cells, or as the user chose."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from charsheet.formats.tables.cells.skills import attribute_in, difficulty_in
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.layout.structure import Table
from charsheet.formats.tables.vocabulary import words
from charsheet.formats.tables.vocabulary.fields import COMMON, IGNORED, NOTES
from charsheet.formats.tables.vocabulary.headers import DICE, match_header
from charsheet.formats.tables.vocabulary.kind_words import kind_in
from rules.core.refusals import Refusal
from rules.core.text import fold

# The fields that several columns may feed.
MULTI_COLUMN = (NOTES, IGNORED, "properties", "mode")
_MAY_BE_NAMES = (NOTES, "skill", "ammunition", "material", "properties")
_REACH = re.compile(r"(c|[1-4])(\s?[,-]\s?[1-4])*\*?", re.IGNORECASE)
# Side by side, these are one field in two languages.
_TWINS = {
    "nombre": ("name", "name_es"),
    "arma": ("weapon", "name_es"),
    "objeto": ("item", "name_es"),
    "habilidad": ("skill", "name_es"),
    "hechizo": ("spell", "name_es"),
    "rasgo": ("trait", "name_es"),
    "ventaja": ("advantage", "name_es"),
    "descripcion": ("description", "notes_es"),
    "notas": ("notes", "notes_es"),
}


@dataclass
class Columns:
    """The field that each column of a table feeds."""

    fields: list[str]
    # The language of the name and notes columns, where others have them in the other language.
    language: str = ""
    # What was guessed, and the column that it is about.
    guesses: list[tuple[int, Refusal]] = field(default_factory=list)
    _by_kind: dict[str, dict[str, list[int]]] = field(default_factory=dict)

    def of_kind(self, kind: str) -> dict[str, list[int]]:
        """Return the columns of each field. One that means nothing to this kind goes to notes."""
        if kind not in self._by_kind:
            found: dict[str, list[int]] = defaultdict(list)
            for column, name in enumerate(self.fields):
                alias = KINDS[kind].aliases.get(name, name)
                meant = name if alias in self.fields else alias
                applies = meant in (*COMMON, IGNORED) or meant in KINDS[kind].readers
                found[meant if applies else NOTES].append(column)
            self._by_kind[kind] = dict(found)
        return self._by_kind[kind]


def map_columns(table: Table, chosen: Mapping[int, str], any_will_do: bool) -> Columns:
    """Give each column a field: as the user chose, by its header, or else by its cells.

    With `any_will_do` false, a table that shows no sign of entries gets no name column.
    """
    columns = Columns([NOTES] * table.width)
    for column, field_ in chosen.items():
        if column < table.width and (field_ in MULTI_COLUMN or field_ not in columns.fields):
            columns.fields[column] = field_
    claims = _header_claims(table)
    for _, column, field_ in claims:
        if column in chosen:
            continue
        if field_ in MULTI_COLUMN or field_ not in columns.fields:
            columns.fields[column] = field_
        elif (taken := columns.fields.index(field_)) not in chosen:
            labels = {"taken": table.label(taken), "other": table.label(column)}
            columns.guesses.append((column, Refusal("two_columns", **labels)))

    _find_name_column(columns, table, chosen)
    spoken_for = {*chosen, *(column for _, column, _ in claims)}
    free = [column for column in range(table.width) if column not in spoken_for]
    for field_, fits in _BY_CONTENT.items():
        if field_ != "name" or any_will_do or _ENTRY_SIGNS & {*columns.fields}:
            _guess_column(
                columns, field_, [at for at in free if _most_fit(table.sample(at), fits)], table
            )
    _detect_language(columns)
    return columns


def _header_claims(table: Table) -> list[tuple[int, int, str]]:
    """Return (rank, column, field) for each recognised header, the strongest match first."""
    headers = [fold(header) for header in table.header[: table.width]]
    twins = {es: (en, field_) for es, (en, field_) in _TWINS.items() if {es, en} <= {*headers}}
    paired = {
        **{es: field_ for es, (_, field_) in twins.items()},
        **{en: field_.removesuffix("_es") for en, field_ in twins.values()},
    }
    claims = []
    for column, header in enumerate(table.header[: table.width]):
        field_, rank = match_header(header)
        field_ = paired.get(headers[column], field_)
        if field_ and (corrected := _correct_field(field_, header, table.sample(column))):
            claims.append((rank, column, corrected))
    return sorted(claims)


def _correct_field(field: str, header: str, cells: list[str]) -> str | None:
    """Return the field that a column's cells show it to hold, or None if they belie its header.

    Some headers mean one thing in one game, and another in the next.
    """
    if field == "ammunition" and _most_fit(cells, _is_count):
        return "magazine"
    if field == "name" and kind_in(header) == "armor" and _most_fit(cells, _is_bonus):
        return "dr"
    if field == "max_range" and _most_fit(cells, words.is_mode):
        return "mode"
    if field == "max_range" and _most_fit(cells, _REACH.fullmatch) and "c" in fold("".join(cells)):
        return "reach"
    if field == "kind":
        return field if any(map(kind_in, cells)) and _is_kind_column(header, cells) else None
    needed = {"mode": words.is_mode, "attribute": attribute_in}.get(field)
    return None if needed and cells and not any(map(needed, cells)) else field


def _is_kind_column(header: str, cells: list[str]) -> bool:
    """Return whether a column gives kinds of entry: it is headed "Kind", or half its cells do.

    Among swords and axes, one "Shield" is a type of weapon.
    """
    return fold(header) == "kind" or 2 * sum(map(bool, map(kind_in, cells))) >= len(cells)


def _find_name_column(columns: Columns, table: Table, chosen: Mapping[int, str]) -> None:
    """If no column has the names, take the first one of words if it is headed like "Skill"."""
    if {"name", "name_en", "name_es"} & {*columns.fields}:
        return
    worded = (at for at in range(table.width) if _most_fit(table.sample(at), _is_words))
    first = next((at for at in worded if columns.fields[at] in _MAY_BE_NAMES), None)
    if first is not None and first not in chosen and kind_in(table.label(first)):
        columns.fields[first] = "name"


def _guess_column(columns: Columns, field: str, fitting: list[int], table: Table) -> None:
    """Give a field that has no column yet to the first unused one among `fitting`.

    Properties may take a column even if they have one.
    """
    unused = [column for column in fitting if columns.fields[column] == NOTES]
    taken = {*columns.fields} & ({"name", "name_en", "name_es"} if field == "name" else {field})
    if unused and (not taken or field == "properties"):
        columns.fields[unused[0]] = field
        if field in ("name", "damage"):
            guess = Refusal("column_guessed", column=table.label(unused[0]))
            columns.guesses.append((unused[0], guess))


def _detect_language(columns: Columns) -> None:
    """Work out the language of the name column. If there is none, use "Name in …" as it."""
    fields = columns.fields
    for language in ("en", "es"):
        if "name" not in fields and f"name_{language}" in fields:
            fields[fields.index(f"name_{language}")], columns.language = "name", language
    for own, other in (("en", "es"), ("es", "en")):
        if not columns.language and {f"name_{other}", f"notes_{other}"} & {*fields}:
            columns.language = own


def _is_count(cell: str) -> bool:
    return bool(re.fullmatch(r"(\d+|\d{1,3}[., ]\d{3})(\+\d)? ?(\(\d+i?\))?\**", cell))


def _is_bonus(cell: str) -> bool:
    return bool(re.match(r"\+?\d+\**$", cell))


def _is_words(cell: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", cell)) and not DICE.match(cell)


def _most_fit(cells: list[str], fits: Callable[[str], object]) -> bool:
    """Return whether more than 60% of the cells pass a test."""
    return sum(bool(fits(cell)) for cell in cells) > 0.6 * len(cells)


_ENTRY_SIGNS = {
    "damage",
    "dr",
    "armor_class",
    "difficulty",
    "casting_cost",
    "cost",
    "weight",
    "kind",
}
_BY_CONTENT: dict[str, Callable[[str], object]] = {
    "damage": lambda cell: DICE.match(cell.lstrip("+")),
    "mode": words.is_mode,
    "damage_type": words.is_damage_type,
    "difficulty": lambda cell: "/" in cell and attribute_in(cell) and difficulty_in(cell),
    "name": _is_words,
    "properties": words.has_property,
}
