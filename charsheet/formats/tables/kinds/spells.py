"""Spells. Costs and times stay as they are written, since many are no plain number."""

import re
from dataclasses import replace

from charsheet.formats.effect_notation import write_use
from charsheet.formats.tables.cells import items, skills
from charsheet.formats.tables.cells.facts import Facts, field_reader, list_reader
from charsheet.formats.tables.kinds.kind import Cell, Kind, apply_changes
from charsheet.formats.tables.kinds.skills import basis_cells
from rules.core import limits
from rules.core.text import NO_TEXT, Text
from rules.skills import Skill

_FACTS = ("casting_cost", "maintenance_cost", "casting_time", "duration", "spell_class", "resist")
_AS_WRITTEN = (*_FACTS, "power_source")


def _spell_cells(spell: Skill) -> dict[str, Cell]:
    return {
        "college": ", ".join(spell.colleges),
        **basis_cells(spell),
        **{name: spell.facts_by_name.get(name) for name in _FACTS},
        "power_source": spell.power_source,
        "use": write_use(spell.use),
    }


def _make_spell(old: Skill, facts: Facts) -> Skill:
    said = dict(facts.entry)
    if facts.name.endswith(("(VH)", "(MD)")) and facts.is_new:
        said.setdefault("difficulty", "VH")
    # 4/2 is to cast, and to maintain.
    both = re.fullmatch(r"(\d+) ?/ ?(\d+)", said.get("casting_cost", ""))
    if both and "maintenance_cost" not in facts.columns:
        said["casting_cost"], said["maintenance_cost"] = both.groups()
    listed = old.facts_by_name | {name: said.pop(name) for name in _FACTS if name in said}
    spell: Skill = apply_changes(old, said)
    if listed == old.facts_by_name:
        return spell
    return replace(spell, facts=tuple((name, fact) for name, fact in listed.items() if fact))


SPELL = Kind(
    tab=Text("Spells", "Hechizos"),
    blank=Skill(name=NO_TEXT, kind="spell", attribute="iq", difficulty="H"),
    readers={
        "college": list_reader("colleges"),
        "use": items.READERS["use"],
        **{name: skills.READERS[name] for name in ("attribute", "difficulty")},
        **{name: field_reader(name, lambda x: x[: limits.NAME_LENGTH], "") for name in _AS_WRITTEN},
    },
    cells=_spell_cells,
    make=_make_spell,
    aliases={"price": "casting_cost", "cost": "casting_cost"},
)
