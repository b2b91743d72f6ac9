"""The kind of each row, decided from all the evidence: its cells, its name and its headings."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from charsheet.formats.tables.cells.armor import places_in, places_in_name
from charsheet.formats.tables.cells.weapon_skills import guess_skill
from charsheet.formats.tables.layout.lines import Line, Verdict
from charsheet.formats.tables.layout.structure import Table
from charsheet.formats.tables.vocabulary.fields import COMMON, IGNORED
from charsheet.formats.tables.vocabulary.kind_words import AMMUNITION, SHIELD, kind_in
from rules.core.text import fold
from rules.gear import KINDS as ITEM_KINDS

# The fields that only one kind has. Earlier kinds win a tie.
_TELLTALES = {
    "spell": ("college", "maintenance_cost", "casting_cost"),
    "weapon": ("damage",),
    "shield": ("shield_bonus",),
    "armor": ("dr", "armor_class"),
    "skill": ("difficulty", "attribute"),
    "trait": ("cost", "cost_per_level"),
}
# Gear may have any one of the first.
_WEAK_SIGNS = {"quality", "material", "length", "magazine", "properties", "skill", "mode"}
_WEAPON_SIGNS = _WEAK_SIGNS | {
    *("damage", "max_range", "reach", "ammunition", "accuracy", "rate_of_fire", "reload"),
    *("parry", "hands"),
}
_LEARNED = ("skill", "technique", "spell", "trait")
_POINTS = re.compile(r"^[-−–]\d|level|nivel|p(oi|u|o)nt|pts", re.IGNORECASE)
_BUNDLE = re.compile(r"s,? \(?x?\d+\)?$")
_SHIELD_FIGURE = re.compile(r"\b(db|bd|gdc)\b", re.IGNORECASE)


def kind_of_table(table: Table, fields: list[str], ids: Mapping[str, set[str]]) -> Verdict:
    """Return what a table's headings and columns say of its rows.

    `ids` are those that an export may have given its rows, each with the kinds that have it.
    """
    header = table.label(fields.index("name")) if table.header else ""
    named = [Verdict(kind_in(x), x) for x in (table.title, header, table.tab) if kind_in(x)]
    # "Equipment" may stand over anything, so it comes last.
    named.sort(key=lambda each: each.kind == "gear")
    own_ids = table.sample(fields.index("id")) if "id" in fields else ()
    by_id = Counter(kind for id in own_ids for kind in sorted(ids.get(id, ())))
    if "id" in fields and (named or by_id):
        return named[0] if named else Verdict(by_id.most_common(1)[0][0])
    if {"name_en", "name_es"} & {*fields} and {*fields} <= {*COMMON, IGNORED} - {"id"}:
        return Verdict("translation", named[0].words if named else "")

    filled = {
        kind: max((len(table.sample(at)) for at, f in enumerate(fields) if f in signs), default=0)
        for kind, signs in _TELLTALES.items()
    }
    shown = max(filled, key=filled.__getitem__) if any(filled.values()) else ""
    if kind_in(header) == (shown or ("material" if "quality" in fields else None)):
        return Verdict(kind_in(header), header)
    is_usual = 2 * filled.get(shown, 0) > len(table.sample(fields.index("name")))
    found = Verdict(shown) if shown else _guess_kind(table, fields)
    for each in (each for each in named if _fits_columns(each.kind, is_usual, fields)):
        # Under "Weapons", a list with nothing of a weapon in it may be of their trappings.
        is_bare = each.kind == "weapon" and each.words != header and found.kind == "gear"
        return each._replace(rival="gear" if is_bare else "")
    rival = next((x.kind for x in named if x.kind in _TELLTALES and x.kind != found.kind), "")
    # With no other column of protection, that of armor is taken for a shield's.
    if (found.kind, rival) == ("shield", "armor"):
        return Verdict("armor", rival="shield")
    return found._replace(rival=rival)


def _fits_columns(kind: str, is_usual: bool, fields: list[str]) -> bool:
    """Return whether the columns bear out the kind that a heading names.

    `is_usual` is whether most rows fill a column that only one kind has.
    """
    if kind == "material":
        return bool({"quality", "damage"} & {*fields}) and not {"weight", "price"} & {*fields}
    if kind in ("gear", "weapon", "armor", "skill", "property", "modifier", "effect"):
        return not is_usual or bool({*_TELLTALES.get(kind, ())} & {*fields})
    return kind not in ("template", "translation")


def _guess_kind(table: Table, fields: list[str]) -> Verdict:
    """Guess the kind of a table that no telltale column settles."""
    if fold(table.label(fields.index("name"))) in ("calibre", "caliber"):
        return Verdict("ammunition", guessed=True)
    if {"does", "duration"} <= {*fields} and not {"price", "weight"} & {*fields}:
        return Verdict("effect")
    costs = table.sample(fields.index("price")) if "price" in fields else []
    has_modifiers = "modifier" in map(kind_in, table.header)
    if "weight" not in fields and (has_modifiers or any(map(_POINTS.search, costs))):
        return Verdict("trait", guessed=True)
    signs, names = _WEAPON_SIGNS & {*fields}, table.sample(fields.index("name"))
    sound_like_weapons = 2 * sum(bool(guess_skill(name)) for name in names) >= len(names)
    if len(signs) > 1 or (signs and sound_like_weapons):
        return Verdict("weapon")
    if "places" in fields and not signs:
        return Verdict("armor", guessed=True)
    is_for_sale = "price" in fields or ("weight" in fields and not signs)
    is_gear = is_for_sale and signs <= _WEAK_SIGNS and not sound_like_weapons
    return Verdict("gear" if is_gear else "weapon", guessed=True)


def kind_of_section(heading: Line) -> Verdict:
    """Return what a heading among a table's rows says of those under it.

    Among skills, "Weapons" heads more skills. Only a table of items has items of any kind.
    """
    kind, of_table = kind_in(heading.name), heading.mapped.kind
    fits = any({kind, of_table.kind} <= {*family} for family in (ITEM_KINDS, _LEARNED))
    return Verdict(kind, heading.name) if fits else of_table


def kind_of_row(line: Line, around: Verdict, chosen: str | None) -> Verdict:
    """Decide a row's kind. `around` is what its section says, and `chosen` what the user does.

    The strongest evidence wins. If weaker evidence disagrees, the verdict names it as a rival.
    """
    written, layout = line.cell("kind"), line.mapped.layout
    if chosen := chosen or layout.kind:
        return Verdict(chosen, written if kind_in(written) == chosen else around.words)
    if around.kind == "translation":
        return around._replace(words=written or around.words)
    said = "" if kind_in(written) in ("template", "translation") else kind_in(written)
    around = Verdict(said, written) if said else around
    clue = "" if line.id else next(_clues(line, around), "")
    if clue in ("", around.kind):
        return around
    # "Armor" and "Gear" take in narrower kinds. Otherwise a kind cell outweighs the other cells.
    if said and said != "gear" and (said, clue) != ("armor", "shield"):
        return around._replace(rival=clue)
    return Verdict(clue, guessed=True, rival=around.kind)


def _clues(line: Line, around: Verdict) -> Iterator[str]:
    """Yield the kinds that a row's own cells point to, the strongest evidence first."""
    name, fields = line.cell("name"), line.mapped.columns.fields
    filled = [kind for kind, signs in _TELLTALES.items() if line.cell(signs[0]).strip("+0")]
    if around.kind == "ammunition" and around.kind != line.mapped.kind.kind:
        # Where a section of ammunition ends is often shown only by an indent.
        is_in_it = AMMUNITION.search(fold(name)) and "weapon" not in filled
        yield "ammunition" if is_in_it else line.mapped.kind.kind
    if around.kind not in ("weapon", "armor", "gear", "skill"):
        return
    # A skill has no place among items, but any of them may be among the others.
    filled = [kind for kind in filled if kind in (*ITEM_KINDS, "skill")]
    if around.kind in filled and around.kind != "armor":
        yield around.kind
    is_worn = set(places_in(line.cell("places"))) - {"arm", "hand"}
    is_said = _SHIELD_FIGURE.search(line.cell("dr")) or SHIELD.search(fold(line.cell("places")))
    is_harmless = around.kind == "weapon" and "damage" in fields and not line.cell("material")
    may_be_shield = (is_harmless or around.kind == "armor" or "armor" in filled) and not is_worn
    if is_said or (may_be_shield and SHIELD.search(fold(name))):
        yield "shield"
    if around.kind == "armor" and ("dr" not in fields or (around.words and filled != ["shield"])):
        yield "shield" if {"shield", "armor"} <= {*filled} else "armor"
    yield from filled
    if is_harmless and not filled and AMMUNITION.search(fold(name)) and _BUNDLE.search(name):
        yield "ammunition"
    if is_harmless and places_in_name(name) and not guess_skill(name):
        yield "armor"
    if "damage" in fields and "dr" in fields and not around.words and not guess_skill(name):
        yield "gear"
