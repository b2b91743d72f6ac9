"""A computed sheet as plain data, for `manage.py compute`."""

from collections.abc import Mapping
from typing import Any

from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine
from rules.sheet.skill_lines import SkillLine


def sheet_results(sheet: Sheet, ids: Mapping[str, str] | None = None) -> dict[str, Any]:
    """Return a sheet's figures. Rows and attacks go by their keys, or by a file's `ids`."""
    by_key, ids = _results_by_key(sheet), ids or {}
    for section in ("traits", "skills", "spells", "equipment"):
        by_key[section] = _by_id(by_key[section], ids)
    own = {key: ids.get(x.attack.id, x.attack.id) for key, x in sheet.attacks.items()}
    weapons = {key: _weapon(line) for key, line in sheet.attacks.items()}
    return {**by_key, "weapons": _by_id(weapons, {**own, **ids})}


def _by_id(rows: Mapping[str, Any], ids: Mapping[str, str]) -> dict[str, Any]:
    """Put each row under its id. One with no id, or with that of an earlier row, keeps its key."""
    found: dict[str, Any] = {}
    for key, row in rows.items():
        id = ids.get(key)
        found[id if id and id not in found else key] = row
    return found


def _results_by_key(sheet: Sheet) -> dict[str, Any]:
    body, points = sheet.physique, sheet.points
    learned = [line for line in sheet.skills.values() if line.row.entry.kind != "group"]
    return {
        "name": sheet.character.profile.name,
        "points": {
            "budget": points.budget.value,
            "spent": points.spent,
            "unspent": points.unspent,
            **{category: total.value for category, total in points.categories.items()},
        },
        "attributes": {
            key: {"name": _name(line), "value": line.value, "points": line.points.value}
            | ({"current": line.current.value} if line.current else {})
            for key, line in sheet.attributes.items()
        },
        "traits": {
            key: {"name": _name(line), "points": line.points.value}
            for key, line in sheet.traits.items()
        },
        "skills": {line.key: _skill(line) for line in learned if not line.row.entry.is_magic},
        "spells": {line.key: _skill(line) for line in learned if line.row.entry.is_magic},
        "equipment": {
            key: {"name": _name(line), "weight_kg": line.weight.value, "value": line.value.value}
            for key, line in sheet.items.items()
        },
        "dr": {id: line.dr.value for id, line in sheet.places.items()},
        "basic_lift_kg": body.basic_lift,
        "load_kg": body.load.value,
        "encumbrance": body.encumbrance,
        "move": [step.move for step in body.steps],
        "dodge": [step.dodge for step in body.steps],
        "thrust": body.thrust.short,
        "swing": body.swing.short,
    }


def _name(line: Any) -> str:
    return str(line.name.read("en"))


def _skill(line: SkillLine) -> dict[str, Any]:
    level = line.level.value if line.level else None
    return {"name": _name(line), "level": level, "points": line.row.points}


def damage_text(line: AttackLine, kind: str) -> str:
    """Return an attack's damage, of a type, as GCS writes it: 2d+1(2) cut [1d cut]."""
    attack = line.attack
    fragments = f"{line.fragments} {attack.fragment_type}".strip()
    damage = (
        str(line.damage or "0").removeprefix("0"),
        kind.strip(),
        f"[{fragments}]" if line.fragments else "",
    )
    return " ".join(filter(None, damage))


def _weapon(line: AttackLine) -> dict[str, Any]:
    attack = line.attack
    weapon: dict[str, Any] = {
        "name": _name(line),
        "level": line.level.value if line.level else None,
        "damage": damage_text(line, attack.damage_type.read("en")),
    }
    if attack.parry is not None:
        weapon["parry"] = f"{line.parry.value if line.parry else 0}{attack.parry_mark}"
    if attack.block is not None:
        weapon["block"] = str(line.block.value if line.block else 0)
    if line.range is not None:
        weapon["range_m"] = line.range
    return weapon
