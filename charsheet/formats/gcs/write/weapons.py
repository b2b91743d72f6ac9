"""Writing attacks, which GCS calls weapons."""

from dataclasses import replace
from decimal import Decimal
from math import floor

from charsheet.formats.gcs.ids import is_id, make_id
from charsheet.formats.gcs.spellings import RECOIL, Json
from charsheet.formats.gcs.write import game_aid
from charsheet.formats.gcs.write.criteria import write_defaults
from charsheet.formats.gcs.write.names import Names, compact, figure
from charsheet.formats.results import damage_text
from rules.core.figures import Number
from rules.entries import Entry
from rules.gear import Item
from rules.sheet.attack_lines import AttackLine
from rules.weapons import reach
from rules.weapons.attacks import Attack
from rules.weapons.damage import Damage, parse_damage

# The properties that one of GCS's keys expresses.
EXPRESSED = ("burst", "reload", "thrown")


def write_weapons(entry: Entry, seed: str, names: Names) -> list[Json]:
    item = entry if isinstance(entry, Item) else None
    return [_weapon(each, item, f"{seed} {at}", names) for at, each in enumerate(entry.attacks)]


def _weapon(attack: Attack, item: Item | None, seed: str, names: Names) -> Json:
    letter = "W" if attack.ranged else "w"
    two_handed = "†" if item and item.hands == 2 else ""
    written = {
        "id": attack.id if is_id(attack.id, letter) else make_id(letter, seed),
        "sv": 1,
        "damage": _damage(attack, item),
        "strength": attack.minimum_st and f"{attack.minimum_st}{two_handed}",
        "usage": names(attack.usage),
        "usage_notes": attack.notes,
        "hide": attack.hidden,
        "defaults": write_defaults(attack.defaults, names),
    }
    particulars = _ranged(attack, item) if attack.ranged else _melee(attack, item)
    return compact(written | particulars, "damage")


def _melee(attack: Attack, item: Item | None) -> Json:
    in_metres = reach.reach(item.length if item else None)
    worked_out = "" if attack.id else str(floor(in_metres) or "C")
    return {
        "reach": attack.reach or worked_out,
        "parry": None if attack.parry is None else f"{attack.parry}{attack.parry_mark}",
        "block": None if attack.block is None else str(attack.block),
    }


def _ranged(attack: Attack, item: Item | None) -> Json:
    reload = f"({figure(attack.number('reload'))})" if attack.has("reload") else ""
    magazine = str(item.magazine or "") if item else ""
    return {
        "accuracy": None if attack.accuracy is None else str(attack.accuracy),
        "range": _range(attack, attack.half_range, attack.max_range, "x" * attack.range_per_st),
        "rate_of_fire": figure(attack.number("burst") or 1),
        "recoil": RECOIL if attack.has("burst") or int(magazine or 0) > 1 else None,
        "shots": "T" if attack.has("thrown") else (magazine or "1" * bool(reload)) + reload,
    }


def _range(attack: Attack, half: Number | None, most: Number | None, x: str = "") -> str:
    """Format a range as "[half/][minimum-]maximum". `x` goes before figures that multiply ST."""
    nearest = attack.number("minimum_range")
    half_part = f"{x}{figure(half)}/" if half else ""
    minimum_part = f"{figure(nearest)}-" if nearest and not x else ""
    return f"{half_part}{minimum_part}{x}{figure(most)}" if most else ""


def _damage(attack: Attack, item: Item | None) -> Json:
    damage = attack.base_damage(item.quality if item else None)
    per_level = parse_damage(attack.damage_per_level) if attack.damage_per_level else None
    fragments = parse_damage(attack.fragments) if attack.fragments else None
    written = {
        "type": game_aid.damage_type(attack, damage or per_level),
        "st": damage and damage.strength,
        "leveled": attack.strength_per_level,
        "st_mul": attack.st_multiplier != 1 and attack.st_multiplier,
        "base": _dice(damage),
        "base_leveled": _dice(per_level),
        "armor_divisor": _divisor(damage),
        "fragmentation": _dice(fragments),
        "fragmentation_armor_divisor": _divisor(fragments),
        "fragmentation_type": attack.fragment_type,
        "modifier_per_die": attack.damage_per_die,
    }
    return compact(written, "type")


def _dice(damage: Damage | None) -> str:
    if not damage or damage.dice.short == "0":
        return ""
    # GCS and Game Aid have one size of die in a damage.
    return damage.dice.with_one_size().short


def _divisor(damage: Damage | None) -> Decimal | None:
    return damage.armor_divisor if damage and damage.armor_divisor != 1 else None


def calc(line: AttackLine, weapon: Json) -> Json:
    """Return an attack's computed results, for the `calc` key of its written `weapon`."""
    attack = line.attack
    damage = line.damage and replace(line.damage, dice=line.damage.dice.with_one_size())
    kind = str(weapon.get("damage", {}).get("type", ""))
    half, most = (each and floor(each) for each in (line.half_range, line.range))
    parry, block = (each.value if each else 0 for each in (line.parry, line.block))
    written = {
        "level": line.level.value if line.level else 0,
        "damage": damage_text(replace(line, damage=damage), kind),
        "parry": attack.parry is not None and f"{parry}{attack.parry_mark}",
        "block": attack.block is not None and str(block),
        "reach": not attack.ranged and attack.reach,
        "range": attack.ranged and _range(attack, half, most),
    }
    return compact(written, "level", "damage")
