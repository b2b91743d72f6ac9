"""From a row, and the rows that are parts of it, to an entry."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from charsheet.formats.ids import id_for
from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.entries.line_cells import read_cells
from charsheet.formats.tables.entries.matching import id_of
from charsheet.formats.tables.entries.names_and_notes import with_description, with_name
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.layout.lines import Line
from rules.catalogue.supplements import Supplement
from rules.core.refusals import Refusal
from rules.core.text import NO_TEXT, fold
from rules.weapons.properties import UNIVERSAL, PropertyDefinition

# The ids in use, by the type of entry.
TakenIds = dict[type, set[str]]


def taken_ids(supplement: Supplement, lines: list[Line]) -> TakenIds:
    taken: TakenIds = defaultdict(set, {PropertyDefinition: set(UNIVERSAL)})
    for entry in (*supplement.contents, *(line.base for line in lines if line.base)):
        taken[type(entry)].add(id_of(entry))
    return taken


def read_entry(
    line: Line, new_facts: Callable[..., Facts], taken: TakenIds, skill: str | None
) -> None:
    """Build `line.entry` from a row and its parts. `skill` is the choice made in the preview."""
    kind, base = KINDS[line.kind], line.base
    if base is None and kind.blank is None:
        line.flag_name("error", Refusal("template_from_table"))
        return
    halves = [line, *(part for part in line.parts if part.attack is None)]
    facts = new_facts(
        name=line.name,
        language=line.mapped.language,
        kind_words=line.kind_words,
        is_new=base is None,
        is_exported=bool(line.id and base),
        columns={field for each in halves for field in each.positions},
    )
    filled: dict[str, str] = {}
    for each in halves:
        each.facts = facts
        read_cells(each, filled)
    if base and not line.id and "damage" in facts.attack and line.mapped.has_typed_damage:
        facts.attack.setdefault("damage_type", NO_TEXT)
    attacks = [part for part in line.parts if part.attack is not None]
    for part in attacks:
        _read_attack(part, line, base, new_facts)
    facts.skill = facts.skill if skill is None else skill

    named = with_name(line.base or _new_entry(line, taken), line)
    if "damage" in facts.attack and not line.id:
        # A further attack with no name of its own came from a damage cell, and goes with it.
        kept = (x for at, x in enumerate(named.attacks) if at <= len(attacks) or x.usage)
        named = replace(named, attacks=tuple(kept))
    try:
        line.entry = with_description(kind.make(named, facts), line)
    except Refusal as refusal:
        line.add_remark("error", refusal)
    for each in (line, *attacks):
        for warning in each.facts.warnings:
            each.add_remark("warning", warning)
    if facts.is_exported and line.entry == base:
        _flag_idle_edits([each for each in (line, *line.parts) if each.id and not each.remarks])


def _flag_idle_edits(lines: list[Line]) -> None:
    """Say so of each edited cell of an export that changes nothing, such as an emptied Hands."""
    for line in lines:
        for field in line.facts.read - {"name", "quality"}:
            for column in {*line.positions[field]} - line.untouched:
                line.flag_cell(column, "warning", Refusal("edit_changes_nothing"))


def _read_attack(part: Line, line: Line, base: Any, new_facts: Callable[..., Facts]) -> None:
    """Read the row of a further attack, and add its facts to those of its weapon's `line`."""
    place = part.attack or 0
    if line.facts.is_exported and not part.id:
        # A row that was added to an export is a new attack, but only the first time.
        usages = [fold(each.usage.read("en")) or "or" for each in base.attacks]
        own = "or" if fold(part.name) in ("", "o") else fold(part.name)
        place = next((at for at, each in enumerate(usages) if at and each == own), len(usages))
    is_exported = bool(part.id and line.facts.is_exported and 0 < place < len(base.attacks))
    part.facts = new_facts(name=part.name, language=part.mapped.language, is_exported=is_exported)
    part.facts.columns = set(part.positions)
    read_cells(part, {})
    is_joined = part.mapped is not line.mapped and part.name == line.name
    if not is_joined and part.name and part.untouched.isdisjoint(part.positions["name"]):
        part.facts.read.add("name")
    if is_joined:
        said = {name: value for name, value in line.facts.entry.items() if value is not None}
        line.facts.entry = {**line.facts.entry, **part.facts.entry, **said}
    line.facts.attacks.append((place, part.facts))


def _new_entry(line: Line, taken: TakenIds) -> Any:
    """Return a blank entry of the row's kind, with a fresh id, which is added to `taken`."""
    blank = KINDS[line.kind].blank
    if not hasattr(blank, "id"):
        return blank
    name, ids = f"{line.name} {line.cell('specialization')}".strip(), taken[type(blank)]
    id = id_for(name if id_for(name) not in ids else f"{name} {line.number}", ids)
    ids.add(id)
    return replace(blank, id=id)
