"""Weapons, which we call attacks."""

import re
from typing import Any

from charsheet.formats.gcs.read.criteria import defaults
from charsheet.formats.gcs.read.source import Json, Source, first_number, text
from rules.figures import plain
from rules.refusals import Refusal
from rules.weapons.damage import parse_damage

_SHOTS = re.compile(r"(?P<size>T|[\d,]*)[^(]*(?:\((?P<reload>\d+)i?\))?")


def attacks(source: Source) -> tuple[list[Json], int | None]:
    """And the size of the magazine, which for us belongs to the item."""
    read, magazines = [], []
    for data in source.take("weapons", ()):
        weapon = source.inner(data)
        attack, magazine = _attack(weapon)
        read.append(attack)
        magazines.append(magazine)
        source.absorb("weapons", weapon)
    return read, next(filter(None, magazines), None)


def _attack(weapon: Source) -> tuple[Json, int | None]:
    id, parry = weapon.take("id"), str(weapon.take("parry", ""))
    weapon.take("sv")
    attack = {
        "id": id,
        "ranged": id[0] == "W",
        "usage": text(weapon.take("usage")),
        "notes": weapon.take("usage_notes", ""),
        "hidden": weapon.take("hide", False),
        "defaults": defaults(weapon, weapon.take("defaults", ())),
        "minimum_st": _whole(weapon.take("strength")),
        "parry": _whole(parry),
        "block": _whole(weapon.take("block")),
        "balance": "fencing" if "F" in parry else "unbalanced" if "U" in parry else "balanced",
        "reach": weapon.take("reach", ""),
        **_damage(weapon),
    }
    if not attack["ranged"]:
        return attack, None
    # These are only read in part, so their text is kept too.
    written = {key: str(value) for key, value in weapon.rest().items()}
    longest = written.get("range", "").rpartition("/")[2]
    attack |= {"max_range": first_number(longest), "range_per_st": "x" in longest}
    attack["accuracy"] = _whole(written.get("accuracy"))
    shots = _SHOTS.match(written.get("shots", ""))
    size, reload = (shots["size"], shots["reload"]) if shots else ("", None)
    rate = max(_whole(each) or 0 for each in written.get("rate_of_fire", "").split("/"))
    properties: list[Json] = [{"id": "thrown"}] if size == "T" else []
    properties += [{"id": "burst", "number": rate}] if rate > 1 else []
    properties += [{"id": "reload", "number": int(reload)}] if reload and size != "T" else []
    return {**attack, "properties": properties}, _whole(size)


def _damage(weapon: Source) -> Json:
    data = weapon.take("damage", {})
    strength = data.get("st", "").removesuffix("_leveled").replace("none", "")
    read = {
        "damage_type": text(data.get("type")),
        "strength_per_level": data.get("leveled") or data.get("st", "").endswith("_leveled"),
        "damage_per_die": data.get("modifier_per_die", 0),
        "fragment_type": data.get("fragmentation_type", ""),
    }
    try:
        return read | {
            "damage": _notation(data.get("base"), strength, data.get("armor_divisor")),
            "damage_per_level": _notation(data.get("base_leveled"), "", None),
            "fragments": _notation(
                data.get("fragmentation"), "", data.get("fragmentation_armor_divisor")
            ),
        }
    except Refusal:
        weapon.set_aside("damage", data)
        # No figure is better than a wrong one, so the damage shows as it was written.
        written = (data.get(key) for key in ("st", "base", "type"))
        return {**read, "damage_type": text(" ".join(map(str, filter(None, written))))}


def _notation(base: Any, strength: str, divisor: Any) -> str:
    dice = re.sub(
        r"d6(?!\d)", "d", str(base or "").replace(" ", "").lower().replace("×", "x")
    ).removeprefix("+")
    if strength and dice:
        dice = dice if dice.startswith("-") else f"+{dice}"
    piercing = f"({plain(divisor)})" if divisor not in (None, 0, 1) else ""
    notation = strength + dice
    return str(parse_damage((notation or "0") + piercing)) if notation or piercing else ""


def _whole(written: Any) -> int | None:
    number = first_number(written)
    return None if number is None else int(number)
