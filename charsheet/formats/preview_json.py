"""A preview as `import_supplement --json` prints it. See docs/supplements.md."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from charsheet.formats.preview import Preview, PreviewRow, kind_of
from charsheet.formats.tables.layout.lines import Line
from rules.catalogue.supplements import Supplement
from rules.core.refusals import Refusal
from rules.core.text import fold
from rules.gear import Item
from rules.skills import Skill
from rules.traits import Trait, initial_cost
from rules.weapons.attacks import Attack
from rules.weapons.properties import UNIVERSAL
from rules.weapons.qualities import Material


def preview_as_json(preview: Preview, explain: Callable[[Refusal], str]) -> dict[str, Any]:
    rows = [row for row in preview.rows if row.is_imported]
    return {
        "weapons": [_weapon(x, preview.after) for x in rows if kind_of(x.entry) == "weapon"],
        "entries": [_entry(x) for x in rows if kind_of(x.entry) != "weapon"],
        "problems": remarks_as_json(preview, explain),
    }


def remarks_as_json(preview: Preview, explain: Callable[[Refusal], str]) -> list[dict[str, Any]]:
    return [
        {
            "row": remark.row,
            "column": remark.column,
            "severity": remark.severity,
            "message": explain(remark.reason),
            **({"sheet": remark.sheet} if remark.sheet else {}),
        }
        for remark in preview.remarks
    ]


def _weapon(row: PreviewRow, supplement: Supplement) -> dict[str, Any]:
    item = row.entry
    attack = item.attacks[0] if item.attacks else Attack()
    damage, kind = attack.base_damage(supplement.complete(item).quality), attack.damage_type
    lines = [each for each in (row, *row.parts) if isinstance(each, Line)]
    in_spanish = kind.es and any(fold(kind.es) in fold(" ".join(each.cells)) for each in lines)
    numbers = {p.id: True if p.number is None else _number(p.number) for p in attack.properties}
    return {
        "name": item.name.read("en"),
        "damage": damage.dice_alone if damage else None,
        "damage_type": kind.read("es" if in_spanish else "en") or None,
        "armor_divisor": _number(damage.armor_divisor) if damage else None,
        "weight_kg": _number(item.weight),
        "length_m": _number(item.length),
        "max_range_m": None if attack.range_per_st else _number(attack.max_range),
        "integrity": item.integrity,
        "magazine": item.magazine,
        "price": _number(item.price),
        "properties": {id: number for id, number in numbers.items() if id in UNIVERSAL},
        "own_properties": {id: number for id, number in numbers.items() if id not in UNIVERSAL},
    }


def _entry(row: PreviewRow) -> dict[str, Any]:
    entry, kind = row.entry, kind_of(row.entry)
    name = getattr(entry, "title", entry.name).read("en")
    found: dict[str, Any] = {"name": name, "kind": "skill" if kind == "technique" else kind}
    match entry:
        case Item():
            found |= {"weight_kg": _number(entry.weight), "price": _number(entry.price)}
            found |= _protection(entry, row)
        case Skill():
            found |= {"attribute": entry.attribute or None, "difficulty": entry.difficulty}
            if entry.is_magic:
                cost = entry.facts_by_name.get("casting_cost", "")
                found["cost"] = int(cost) if cost.isdecimal() else cost or None
        case Trait():
            found |= {"cost": initial_cost(entry), "cost_per_level": _number(entry.cost_per_level)}
        case Material():
            found["quality"] = entry.quality
    return found


def _protection(item: Item, row: PreviewRow) -> dict[str, Any]:
    """Return the figures that only a shield or a piece of armor has."""
    if item.kind == "shield":
        return {"shield_bonus": _number(item.shield_bonus), "integrity": item.integrity}
    if item.kind != "armor":
        return {}
    # As the table names them: its torso takes in the vitals.
    named = row.facts.entry.get("places") if isinstance(row, Line) else None
    places = list(named or item.covers)
    return {"dr": _number(item.dr), "places": places, "integrity": item.integrity}


def _number(figure: Decimal | None) -> int | float | None:
    if figure is None:
        return None
    return float(figure) if figure % 1 else int(figure)
