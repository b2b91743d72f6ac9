"""Reading weapons, which we call attacks."""

import re
from decimal import Decimal
from functools import partial
from typing import Any

from charsheet.formats.gcs.read.criteria import read_defaults
from charsheet.formats.gcs.read.source import Source, first_number, text
from charsheet.formats.gcs.spellings import RECOIL, Json
from rules.core.figures import plain_number
from rules.core.refusals import Refusal
from rules.core.units import METRES_IN
from rules.weapons.attacks import balance_of
from rules.weapons.damage import parse_damage

_SHOTS = re.compile(r"(?P<size>T|[\d,]*)[^(]*(?:\((?P<reload>\d{1,6})i?\))?", re.IGNORECASE)
# What a ranged weapon's figures may say beyond the number that is applied: the key, a pattern
# that finds it, and the report.
_NOT_APPLIED = (
    ("shots", r"^(?!1 ?\().*\(\d+ ?i\)", partial(Refusal, "gcs_reload_by_round")),
    ("shots", r"\d ?\+ ?[1-9]", partial(Refusal, "gcs_chamber")),
    ("shots", r"\d ?[x×] ?\d", partial(Refusal, "gcs_shot_duration")),
    ("rate_of_fire", r"\d ?[x×] ?\d", partial(Refusal, "gcs_projectiles")),
    ("rate_of_fire", r"[!#/]", partial(Refusal, "gcs_fire_modes")),
    ("accuracy", r"\d ?\+ ?[1-9]", partial(Refusal, "gcs_scope")),
)
_DICE = re.compile(r"(?:\+?(?P<count>\d*)d(?P<sides>\d*))?(?P<adds>[+-]?\d+)?(?P<times>x\d+)?")


def read_attacks(source: Source) -> tuple[list[Json], int | None]:
    """Return a row's attacks, and the size of its magazine, which for us belongs to the item."""
    read, magazines = [], []
    for weapon in map(source.inner, source.take("weapons", ())):
        attack = _attack(weapon)
        shooting, magazine = _ranged_fields(weapon)
        weapon.finish()
        read.append(attack | shooting if attack["ranged"] else attack)
        magazines.append(magazine if attack["ranged"] else None)
    return read, next(filter(None, magazines), None)


def _attack(weapon: Source) -> Json:
    id = weapon.take("id")
    parry, block = (str(weapon.take(key, "")).strip().lower() for key in ("parry", "block"))
    ranged = id[0] == "W"
    return {
        "id": id,
        "ranged": ranged,
        "usage": text(weapon.take("usage")),
        "notes": weapon.without_scripts(weapon.take("usage_notes", "")),
        "hidden": weapon.take("hide", False),
        "defaults": read_defaults(weapon, weapon.take("defaults", ())),
        "minimum_st": _whole(weapon.take("strength")),
        "parry": None if ranged else _defense(parry),
        "block": None if ranged else _defense(block),
        "balance": balance_of(parry),
        "reach": weapon.take("reach", ""),
        **_damage(weapon.inner(weapon.take("damage", {}))),
    }


def _defense(written: str) -> int | None:
    """Parse a parry or block modifier. A mark with no number, such as F, is 0."""
    return 0 if re.fullmatch("[fu]{1,2}", written) else _whole(written)


def _ranged_fields(weapon: Source) -> tuple[Json, int | None]:
    """Return a weapon's ranges, accuracy and ranged properties, and its magazine's size."""
    ranges, nearest = _ranges(str(weapon.take("range", "")).lower().replace("×", "x"))
    shots = _SHOTS.match(str(weapon.take("shots", "")).strip())
    size, reload = (shots["size"].upper(), shots["reload"]) if shots else ("", None)
    rate = max(_whole(each) or 0 for each in str(weapon.take("rate_of_fire", "")).split("/"))
    properties: list[Json] = [{"id": "thrown"}] if size == "T" else []
    properties += [{"id": "burst", "number": rate}] if rate > 1 else []
    properties += [{"id": "reload", "number": int(reload)}] if reload and size != "T" else []
    properties += [{"id": "minimum_range", "number": nearest}] if nearest else []
    accuracy = _whole(weapon.take("accuracy"))
    if weapon.data.get("recoil") == RECOIL:
        weapon.take("recoil")
    for key, pattern, report in _NOT_APPLIED:
        if re.search(pattern, written := str(weapon.take(key, ""))[:40].strip().lower()):
            weapon.report(report(text=written))
    return {**ranges, "accuracy": accuracy, "properties": properties}, _whole(size)


def _ranges(written: str) -> tuple[Json, Decimal | None]:
    """Parse "[half/][minimum-]maximum[ mi]" into an attack's ranges, and its minimum range.

    An x goes before figures that multiply ST.
    """
    unit = int(METRES_IN["mi"]) if re.search(r"\d ?mi", written) else 1
    half, _, rest = written.rpartition("/")
    nearest, _, farthest = rest.replace("–", "-").rpartition("-")
    half_range, minimum, maximum = (
        (number := first_number(each)) and abs(number) * unit for each in (half, nearest, farthest)
    )
    per_st = maximum is not None and "x" in written
    ranges = {"half_range": half_range, "max_range": maximum, "range_per_st": per_st}
    return ranges, None if per_st else minimum


def _damage(damage: Source) -> Json:
    take = damage.take
    read = {
        "damage_type": text(take("type")),
        "strength_per_level": take("leveled", False),
        "damage_per_die": take("modifier_per_die", 0),
        "st_multiplier": take("st_mul") or 1,
        "fragment_type": take("fragmentation_type", ""),
    }
    written = {
        "damage": (take("base"), take("st", "").replace("none", ""), take("armor_divisor")),
        "damage_per_level": (take("base_leveled"), "", None),
        "fragments": (take("fragmentation"), "", take("fragmentation_armor_divisor")),
    }
    damage.finish()
    try:
        return read | {name: _notation(*parts) for name, parts in written.items()}
    except Refusal:
        damage.report(Refusal("gcs_damage"))
        # No figure is better than a wrong one, so the damage shows as it was written.
        words = (take(key) for key in ("st", "base", "type"))
        return {**read, "damage_type": text(" ".join(map(str, filter(None, words)))[:200])}


def _notation(base: Any, strength: str, divisor: Any) -> str:
    """Join GCS's dice, ST basis and armor divisor into our damage notation, such as sw+2(2)."""
    written = str(base or "").replace(" ", "").lower().replace("×", "x")
    if found := _DICE.fullmatch(written[:40]):
        count = int(found["count"] or 1) if "d" in written else 0
        dice = f"{count}d{'' if found['sides'] == '6' else found['sides']}" if count else ""
        adds = f"{int(found['adds']):+}" if int(found["adds"] or 0) else ""
        written = dice + adds + (found["times"] or "" if strength or dice or adds else "")
    notation = f"{strength}+{written}" if strength and written[:1].isdigit() else strength + written
    piercing = f"({plain_number(Decimal(divisor))})" if divisor not in (None, 0, 1) else ""
    return str(parse_damage((notation or "0") + piercing)) if notation or piercing else ""


def _whole(written: Any) -> int | None:
    number = first_number(written)
    return None if number is None else int(number)
