"""Which rows are about one entry, and which entry of the supplement that is.

A row whose kind was only a guess takes the kind of what it is joined or matched with.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from charsheet.formats.ids import id_for
from charsheet.formats.preview import kind_of
from charsheet.formats.tables.cells.skills import REQUIRED
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.layout.lines import Line
from charsheet.formats.tables.layout.roles import attach_part
from rules.catalogue.references import Named
from rules.catalogue.supplements import Supplement
from rules.catalogue.templates.template import Template
from rules.core.refusals import Refusal
from rules.core.text import fold
from rules.gear import Item
from rules.skills import Skill
from rules.weapons.qualities import Material

# How many earlier rows of the same name a row is compared with.
_MOST_TRIED = 20


def id_of(entry: Named) -> str:
    """Return an entry's id. A material has none, so its English name gives one."""
    return id_for(entry.name.read("en")) if isinstance(entry, Material) else entry.id


def kinds_by_id(*supplements: Supplement) -> dict[str, set[str]]:
    """Map each id to the kinds of entry that have it. A skill and a weapon may share one."""
    kinds = defaultdict(set)
    for entry in (entry for each in supplements for entry in each.contents):
        kinds[id_of(entry)].add(kind_of(entry))
    return kinds


def entry_class(kind: str) -> type:
    return Template if kind == "template" else type(KINDS[kind].blank)


def join_namesakes(lines: list[Line]) -> None:
    """Join rows of one name from tables with different columns, and flag repeated rows."""
    namesakes: dict[tuple[type, str], list[Line]] = defaultdict(list)
    for line in (line for line in lines if line.role == "entry" and line.name and not line.id):
        earlier = namesakes[entry_class(line.kind), _match_key(line)]
        same_kind = [each for each in earlier[-_MOST_TRIED:] if each.kind == line.kind]
        if half := next((x for x in earlier[:_MOST_TRIED] if _is_other_half(x, line)), None):
            _join_rows(half, line)
        elif same_kind and line.cells == same_kind[-1].cells:
            line.role = "skipped"
            line.flag_name("warning", Refusal("repeated_row", row=same_kind[-1].number))
        else:
            if same_kind:
                line.flag_name("warning", Refusal("repeated_name", row=same_kind[-1].number))
            earlier.append(line)


def _match_key(line: Line) -> str:
    """Return a row's folded name, with its specialization if it is a skill."""
    special = line.cell("specialization") if line.kind == "skill" else ""
    special = "" if fold(special) in REQUIRED else special
    return fold(f"{line.name} ({special})" if special else line.name)


def _is_generic_item(line: Line) -> bool:
    """Return whether a row is an item of no sure kind: plain gear, or only guessed."""
    return entry_class(line.kind) is Item and (line.kind == "gear" or line.kind_guessed)


def _is_other_half(first: Line, line: Line) -> bool:
    """Return whether `line` gives more columns of `first`'s entry, from another table."""
    headers = [each.mapped.table.header for each in (first, *first.parts)]
    fits = first.kind == line.kind or _is_generic_item(first) or _is_generic_item(line)
    return fits and line.mapped.table.header not in headers


def _join_rows(first: Line, line: Line) -> None:
    """Make `line` a part of `first`: a further attack, if they are weapons of unequal damage."""
    if _is_generic_item(first) and not _is_generic_item(line):
        for each in (first, *first.parts):
            each.kind, each.kind_words = line.kind, line.kind_words
            each.kind_guessed, each.rival_kind = False, ""
    damages = {fold(each.cell("damage")) for each in (first, line)} - {""}
    attach_part(line, first, is_attack=first.kind == "weapon" and len(damages) > 1)
    line.flag_name("warning", Refusal("joined_with", row=first.number))


def match_entries(lines: list[Line], supplement: Supplement, original: Supplement) -> None:
    """Find the entry that each line updates: by the id of an export, or else by name.

    Sets `replaces`, `original` and `base`. No entry is updated twice.
    """
    held = {(type(each), id_of(each)): each for each in supplement.contents}
    exported = {(type(each), id_of(each)): each for each in original.contents}
    by_name: dict[tuple[type, str], list[Named]] = defaultdict(list)
    for entry in held.values():
        for spelling in getattr(entry, "title", entry.name).spellings:
            by_name[type(entry), spelling].append(entry)

    _drop_copied_ids(lines, {**exported, **held})
    for line in (line for line in lines if line.id):
        line.replaces = held.get((entry_class(line.kind), line.id))
        line.original = exported.get((entry_class(line.kind), line.id))
    claimed = {id(line.replaces) for line in lines}
    for exactly in (True, False):
        for line in (line for line in lines if not line.replaces):
            namesakes = by_name[entry_class(line.kind), _match_key(line)]
            free = (each for each in namesakes if id(each) not in claimed)
            line.replaces = next((x for x in free if _may_update(line, x, exactly)), None)
            claimed.add(id(line.replaces))
    for line in lines:
        line.base = _reconcile_kind(line, line.replaces or line.original)


def _drop_copied_ids(lines: Iterable[Line], entries: dict[tuple[type, str], Named]) -> None:
    """Where rows share an id, leave it only on the one with the entry's name, or on the first.

    A row that was copied to start a new entry still has the id of the first.
    """
    sharing: dict[tuple[type, str], list[Line]] = defaultdict(list)
    for line in (line for line in lines if line.id):
        sharing[entry_class(line.kind), line.id].append(line)
    for key, alike in sharing.items():
        spellings = entries[key].name.spellings if key in entries else frozenset()
        keeper = next((line for line in alike if fold(line.name) in spellings), alike[0])
        for line in (line for line in alike if line is not keeper):
            for each in (line, *line.parts):
                each.id = ""


def _may_update(line: Line, entry: Named, exactly: bool) -> bool:
    """Return whether a row may update its namesake. Unless `exactly`, items may differ in kind."""
    if exactly or not isinstance(entry, Item):
        return kind_of(entry) == line.kind
    return _is_generic_item(line) or _is_bare_item(entry)


def _is_bare_item(item: Item) -> bool:
    """Return whether an item has no bonus, material or damage, as armor imported as weapons."""
    return not (item.bonuses or item.material or item.damage)


def _reconcile_kind(line: Line, entry: Any) -> Any:
    """Return the entry converted to the row's kind, or give an unsure row the entry's kind."""
    if entry is None or kind_of(entry) == line.kind:
        return entry
    is_misfiled = isinstance(entry, Item) and entry.kind == "weapon" and _is_bare_item(entry)
    if line.kind_guessed or (_is_generic_item(line) and not line.id and not is_misfiled):
        for each in (line, *line.parts):
            each.kind, each.kind_guessed, each.rival_kind = kind_of(entry), False, ""
        return entry
    blank = KINDS[line.kind].blank
    if isinstance(entry, Skill):
        return replace(entry, kind=blank.kind, attribute=entry.attribute or blank.attribute)
    parts = ("hands", "attacks", "bonuses") if _is_bare_item(entry) else ()
    return replace(entry, kind=line.kind, **{name: getattr(blank, name) for name in parts})
