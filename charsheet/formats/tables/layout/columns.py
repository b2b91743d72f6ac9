"""Which field each column feeds: by its header, by its cells, or as the user chose."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from charsheet.formats.effect_notation import starts_a_use
from charsheet.formats.tables.cells.armor import places_in
from charsheet.formats.tables.cells.skills import attribute_in, difficulty_in
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.layout.structure import Table
from charsheet.formats.tables.vocabulary import words
from charsheet.formats.tables.vocabulary.fields import COMMON, IGNORED, NOTES
from charsheet.formats.tables.vocabulary.headers import DICE, field_of, language_of, match_header
from charsheet.formats.tables.vocabulary.kind_words import kind_in
from rules.core.refusals import Refusal
from rules.core.text import fold

# The fields that several columns may feed.
MULTI_COLUMN = (NOTES, IGNORED, "properties", "mode")
_ENTRY_SIGNS = {"damage", "dr", "armor_class", "difficulty", "casting_cost", "cost", "weight"}
_FIGURE = re.compile(r"[+-]?\d+([/-]\d+)?( ?%)?\**")
_LETTERS = re.compile(r"[^\W\d]{3}.*")
_COUNT = re.compile(r"(\d+|\d{1,3}[., ]\d{3})(\+\d)? ?(\(\d+i?\))?\**")
_REACH = re.compile(r"(c|[1-4])(\s?[,-]\s?[1-4])*\*?", re.IGNORECASE)
# Headers that other games use for something else than a quality.
LEVELS = ("nivel", "level", "niv", "nv", "lvl", "tier")
_USES = ("use", "uso", "effect", "efecto")
_DAMAGE_HEADER = re.compile(r"at(aq|tack|k|q)|dan[oi]|damage|dmg|power|poder|potencia")
_DEFENSE_HEADER = re.compile(
    r"defe[ns]|prote[cg]|armou?r|armadura|blindaje|resist|absor|soak|mitiga|stopping"
    r"|(?<![a-z])([ek]?ac|ca|pd|dp|dr|rd|dt|res)(?![a-z])"
)


@dataclass
class Columns:
    """The field that each column of a table feeds."""

    fields: list[str]
    # The language of the name and notes columns, where others have them in the other language.
    language: str = ""
    # What was guessed, and the column that it is about.
    guesses: list[tuple[int, Refusal]] = field(default_factory=list)
    # Columns of levels that are no weapon's quality.
    plain_levels: set[int] = field(default_factory=set)
    _by_kind: dict[str, dict[str, list[int]]] = field(default_factory=dict)

    def of_kind(self, kind: str) -> dict[str, list[int]]:
        """Return the columns of each field. One that means nothing to this kind goes to notes."""
        if kind not in self._by_kind:
            found: dict[str, list[int]] = defaultdict(list)
            for column, name in enumerate(self.fields):
                alias = KINDS[kind].aliases.get(name, name)
                meant = name if alias in self.fields or alias in found else alias
                applies = meant in (*COMMON, IGNORED) or meant in KINDS[kind].readers
                applies &= meant != "quality" or column not in self.plain_levels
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
    for _, column, field_ in (claim for claim in claims if claim[1] not in chosen):
        if field_ in MULTI_COLUMN or field_ not in columns.fields:
            columns.fields[column] = field_
        elif (taken := columns.fields.index(field_)) not in chosen:
            labels = {"taken": table.label(taken), "other": table.label(column)}
            columns.guesses.append((column, Refusal("two_columns", **labels)))

    _find_name_column(columns, table, chosen)
    spoken_for = {*chosen, *(column for _, column, _ in claims)}
    samples = {at: table.sample(at) for at in range(table.width) if at not in spoken_for}
    figures = [at for at in samples if _most_fit(samples[at], _FIGURE.fullmatch)]
    if not {"damage", "dr"} & {*columns.fields}:
        headed = [at for at in figures if _DEFENSE_HEADER.search(fold(table.label(at)))]
        _guess_column(columns, "armor_class", headed, table)
    for field_, fits in _BY_CONTENT.items():
        if field_ != "name" or any_will_do or {"kind", *_ENTRY_SIGNS} & {*columns.fields}:
            fitting = [at for at in samples if _most_fit(samples[at], fits)]
            _guess_column(columns, field_, fitting, table)
    if "quality" in columns.fields and (level := columns.fields.index("quality")) not in chosen:
        columns.plain_levels = {level} if _is_plain_level(table, columns.fields, figures) else set()
    _detect_language(columns)
    return columns


def _header_claims(table: Table) -> list[tuple[int, int, str]]:
    """Return (rank, column, field) for each recognised header, the strongest match first."""
    claims, headers = [], table.header[: table.width]
    said = {(field_of(each) or kind_in(each), language_of(each)) for each in headers}
    has_names = "name" in map(field_of, headers)
    for column, header in enumerate(headers):
        field_, rank = match_header(header)
        meaning = field_ or kind_in(header)
        # "Name" beside "Nombre" is one field in two languages.
        if {(meaning, "en"), (meaning, "es")} <= said and language_of(header):
            names = "name" if meaning in ("skill", "trait") and not has_names else meaning
            suffix = "_es" if language_of(header) == "es" else ""
            field_ = names + suffix if names in ("name", NOTES) else field_
        if field_ and (corrected := _correct_field(field_, header, table.sample(column))):
            claims.append((rank, column, corrected))
    return sorted(claims)


def _is_plain_level(table: Table, fields: list[str], figures: list[int]) -> bool:
    """Return whether a column of levels gives no dice: one is past 5, or damage is elsewhere.

    `figures` are the columns of figures that no header explains.
    """
    column = fields.index("quality")
    if fold(table.label(column)).strip(".") not in LEVELS or "id" in fields:
        return False
    levels = (re.match(r"\d{1,9}", "".join(row.cells[column : column + 1])) for row in table.rows)
    has_damage = "damage" in fields and bool(table.sample(fields.index("damage")))
    rivals = has_damage or any(_DAMAGE_HEADER.search(fold(table.label(x))) for x in figures)
    # Beside a material, it is this game's own column.
    return any(x and not 0 < int(x[0]) < 6 for x in levels) or (rivals and "material" not in fields)


def _correct_field(field: str, header: str, cells: list[str]) -> str | None:
    """Return the field that a column's cells show it to hold, or None if they belie its header.

    Some headers mean one thing in one game, and another in the next.
    """
    if field == "ammunition" and _most_fit(cells, _COUNT.fullmatch):
        return "magazine"
    if field == "name" and _most_fit(cells, _FIGURE.fullmatch) and kind_in(header) == "armor":
        return "dr"
    if field == "dr" and kind_in(header) and _most_fit(cells, _LETTERS.fullmatch):
        return None
    if field == "max_range" and _most_fit(cells, words.is_mode):
        return "mode"
    if field == "max_range" and _most_fit(cells, _REACH.fullmatch) and "c" in fold("".join(cells)):
        return "reach"
    if field in ("mode", NOTES) and fold(header) in _USES and _most_fit(cells, starts_a_use):
        return "use"
    if field == "kind":
        # Among swords and axes, one "Shield" is a type of weapon.
        needed_kinds = 1 if fold(header) == "kind" else max(len(cells) / 2, 1)
        return field if sum(map(bool, map(kind_in, cells))) >= needed_kinds else None
    needed = {"mode": words.is_mode, "attribute": attribute_in}.get(field)
    return None if needed and cells and not any(map(needed, cells)) else field


def _find_name_column(columns: Columns, table: Table, chosen: Mapping[int, str]) -> None:
    """If no column has the names, take the first one of words if it is headed like "Skill"."""
    if {"name", "name_en", "name_es"} & {*columns.fields}:
        return
    # Beside an item's figures, "Skill" is what the item is used with.
    of_items = {"damage", "weight", "max_range", "quality", "magazine"} & {*columns.fields}
    may_be_names = (NOTES, "ammunition", "material", *(() if of_items else ("skill", "properties")))
    worded = (at for at in range(table.width) if _most_fit(table.sample(at), _is_words))
    first = next((at for at in worded if columns.fields[at] in may_be_names), None)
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


def _is_words(cell: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", cell)) and not DICE.match(cell)


def _most_fit(cells: list[str], fits: Callable[[str], object]) -> bool:
    """Return whether more than 60% of the cells pass a test."""
    return sum(bool(fits(cell)) for cell in cells) > 0.6 * len(cells)


_BY_CONTENT: dict[str, Callable[[str], object]] = {
    "damage": lambda cell: DICE.match(cell.lstrip("+")),
    "mode": words.is_mode,
    "damage_type": words.is_damage_type,
    "difficulty": lambda cell: "/" in cell and attribute_in(cell) and difficulty_in(cell),
    "name": _is_words,
    "places": places_in,
    "properties": words.has_property,
}
