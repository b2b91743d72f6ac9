"""Advantages, disadvantages and quirks, and the modifiers of traits and items."""

from dataclasses import replace
from decimal import Decimal

from charsheet.formats.tables.cells.facts import Facts, field_reader
from charsheet.formats.tables.cells.traits import READERS
from charsheet.formats.tables.kinds.kind import Cell, Kind, apply_changes
from charsheet.formats.tables.vocabulary.kind_words import DRAWBACKS, QUIRKS, kind_in, names_only
from rules.core import limits
from rules.core.adjustments import parse_adjustment
from rules.core.refusals import Refusal
from rules.core.text import NO_TEXT, Text
from rules.entries import EntryModifier
from rules.traits import QUIRK_COST, Trait

_CONTROLS = {
    "self_control": Text("Self-control", "Autocontrol"),
    "frequency": Text("Frequency", "Frecuencia"),
}
_MODIFIED = {"traits": Text("Traits", "Rasgos"), "items": Text("Gear", "Equipo")}


def _trait_cells(trait: Trait) -> dict[str, Cell]:
    return {
        "cost": trait.cost or None,
        "cost_per_level": trait.cost_per_level,
        "max_level": trait.max_level,
        "control": _CONTROLS.get(trait.control or ""),
    }


def _make_trait(old: Trait, facts: Facts) -> Trait:
    """Apply a row to a trait. Under a heading of disadvantages, positive costs turn negative."""
    said = dict(facts.entry)
    # Beside a number of levels, a plain cost is that of each.
    if said.pop("has_levels", False) and "cost_per_level" not in (*facts.columns, *said):
        cost = said.get("cost") or 0
        said |= {"cost": 0, "cost_per_level": Decimal(cost)} if cost else {}
    trait: Trait = apply_changes(old, said)
    costs = (trait.cost, trait.cost_per_level or 0)
    if not any(costs) and facts.is_new:
        if names_only(facts.kind_words, QUIRKS):
            return replace(trait, cost=QUIRK_COST)
        if "cost" not in facts.entry or "cost" in facts.blank:
            facts.warnings.append(Refusal("no_cost"))
    if names_only(facts.kind_words, DRAWBACKS) and min(costs) >= 0 and max(costs) > 0:
        facts.warnings.append(Refusal("cost_made_negative"))
        each_level = trait.cost_per_level and -trait.cost_per_level
        return replace(trait, cost=-trait.cost, cost_per_level=each_level)
    return trait


def _modifier_cells(modifier: EntryModifier) -> dict[str, Cell]:
    return {"applies_to": _MODIFIED[modifier.of], "cost": modifier.cost, "weight": modifier.weight}


def _check_adjustment(cell: str) -> str:
    """Return an adjustment such as +10% as it is written, or refuse it."""
    parse_adjustment(written := cell[: limits.NAME_LENGTH].replace("−", "-"))
    return written


TRAIT = Kind(
    tab=Text("Traits", "Rasgos"),
    blank=Trait(name=NO_TEXT),
    readers=READERS,
    cells=_trait_cells,
    make=_make_trait,
    aliases={"price": "cost", "quality": "max_level"},
)
MODIFIER = Kind(
    tab=Text("Modifiers", "Modificadores"),
    blank=EntryModifier(name=NO_TEXT),
    readers={
        "applies_to": field_reader(
            "of", lambda x: "traits" if kind_in(x) == "trait" else "items", EntryModifier.of
        ),
        "cost": field_reader("cost", _check_adjustment, ""),
        "weight": field_reader("weight", _check_adjustment, ""),
    },
    cells=_modifier_cells,
    aliases={"price": "cost"},
)
