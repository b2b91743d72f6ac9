"""What kind of entry a table holds: by its heading, its tab, or its columns."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from charsheet.formats.tables.cells.weapon_skills import guess_skill
from charsheet.formats.tables.layout.columns import Columns
from charsheet.formats.tables.layout.structure import Table
from charsheet.formats.tables.vocabulary.fields import COMMON, IGNORED
from charsheet.formats.tables.vocabulary.kind_words import kind_in
from rules.core.text import fold

# The fields that only one kind has. Earlier kinds win a tie.
KIND_FIELDS = {
    "spell": ("college", "maintenance_cost", "casting_cost"),
    "weapon": ("damage",),
    "shield": ("shield_bonus",),
    "armor": ("dr", "armor_class"),
    "skill": ("difficulty", "attribute"),
    "trait": ("cost", "cost_per_level"),
}
_WEAPON_FIELDS = {
    *("damage", "quality", "material", "length", "max_range", "reach", "magazine", "ammunition"),
    *("accuracy", "rate_of_fire", "reload", "parry", "hands", "mode", "skill", "properties"),
}
# Gear may have any one of these too.
_GEAR_FIELDS = {"quality", "material", "length", "magazine", "properties", "skill", "mode"}
_POINTS = re.compile(r"^[-−–]\d|level|nivel|p(oi|u|o)nt|pts", re.IGNORECASE)


class TableKind(NamedTuple):
    kind: str
    # The heading, header or tab that named it.
    words: str = ""
    guessed: bool = False
    # Whether the user set it. Then it holds for every row.
    chosen: bool = False


def kind_of_table(table: Table, columns: Columns, ids: Mapping[str, set[str]]) -> TableKind:
    """Work out what kind of entry a table holds.

    `ids` are those that an export may have given its rows, each with the kinds that have it.
    """
    fields = columns.fields
    header = table.label(fields.index("name")) if table.header and "name" in fields else ""
    named = [TableKind(kind_in(each), each) for each in (table.title, header, table.tab)]
    # "Equipment" may stand over anything, so it comes last.
    named = sorted((each for each in named if each.kind), key=lambda each: each.kind == "gear")
    if "id" in fields and named:
        return named[0]
    own_ids = table.sample(fields.index("id")) if "id" in fields else ()
    if usual := Counter(kind for id in own_ids for kind in sorted(ids.get(id, ()))).most_common(1):
        return TableKind(usual[0][0])
    if _is_glossary(fields):
        return TableKind("translation", named[0].words if named else "")

    filled = {
        kind: max((len(table.sample(at)) for at, f in enumerate(fields) if f in signs), default=0)
        for kind, signs in KIND_FIELDS.items()
    }
    shown = max(filled, key=lambda kind: filled[kind]) if any(filled.values()) else ""
    if shown == "weapon" and kind_in(header) == "weapon":
        return TableKind("weapon", header)
    if kind_in(header) == "material" and "quality" in fields and not shown:
        return TableKind("material", header)
    is_usual = 2 * filled.get(shown, 0) > len(table.sample(fields.index("name")))
    for each in named:
        if _fits_columns(each.kind, shown, is_usual, fields):
            return each
    return TableKind(shown) if shown else _guess_kind(table, fields)


def _is_glossary(fields: list[str]) -> bool:
    """Return whether a table has names in two languages, and no id or statistics."""
    has_two_names = "name" in fields and bool({"name_en", "name_es"} & {*fields})
    return has_two_names and {*fields} <= {*COMMON, IGNORED} - {"id"}


def _fits_columns(kind: str, shown: str, is_usual: bool, fields: list[str]) -> bool:
    """Return whether the columns bear out the kind that a heading names.

    `shown` is the kind that the columns point to, and `is_usual` whether most rows fill them.
    """
    if kind == "gear":
        return not is_usual
    if kind == "material":
        return bool({"quality", "damage"} & {*fields}) and not {"weight", "price"} & {*fields}
    if kind in ("weapon", "armor", "skill", "property", "modifier"):
        return not is_usual or bool({*KIND_FIELDS.get(kind, ())} & {*fields})
    return kind not in ("template", "translation")


def _guess_kind(table: Table, fields: list[str]) -> TableKind:
    """Guess the kind of a table that neither a heading nor a telltale column settles."""
    if fold(table.label(fields.index("name"))) in ("calibre", "caliber"):
        return TableKind("ammunition", guessed=True)
    costs = table.sample(fields.index("price")) if "price" in fields else []
    if "weight" not in fields and any(map(_POINTS.search, costs)):
        return TableKind("trait", guessed=True)
    signs, names = _WEAPON_FIELDS & {*fields}, table.sample(fields.index("name"))
    sound_like_weapons = 2 * sum(bool(guess_skill(name)) for name in names) >= len(names)
    if len(signs) > 1 or (signs and sound_like_weapons):
        return TableKind("weapon")
    is_for_sale = "price" in fields or ("weight" in fields and not signs)
    is_gear = is_for_sale and signs <= _GEAR_FIELDS and not sound_like_weapons
    return TableKind("gear" if is_gear else "weapon", guessed=True)
