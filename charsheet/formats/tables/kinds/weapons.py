"""Weapons: a row for the weapon with its first attack, and one for each further attack."""

from dataclasses import replace

from charsheet.formats.tables.cells import items, weapons
from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.cells.weapon_skills import attack_defaults, guess_skill
from charsheet.formats.tables.kinds import gear
from charsheet.formats.tables.kinds.kind import Cell, Kind, apply_changes
from rules.core import limits
from rules.core.figures import plain_number
from rules.core.refusals import Refusal
from rules.core.text import NO_TEXT, Text
from rules.gear import Item
from rules.gear.blank_items import blank_item
from rules.weapons.attacks import Attack
from rules.weapons.properties import Property

_LONGEST_REACH = 4
_SHOOTING_SKILLS = ("Bow", "Crossbow", "Sling", "Guns", "Beam")
_PROPERTY_OF = {"rate_of_fire": "burst", "piercing": "piercing", "reload": "reload"}
_MODES = (Text("melee", "cuerpo a cuerpo"), Text("ranged", "a distancia"))


def attack_cells(item: Item, attack: Attack) -> dict[str, Cell]:
    balance = attack.parry is not None and attack.parry_mark
    per_st = attack.range_per_st and attack.max_range is not None
    return {
        "damage": attack.damage,
        "damage_type": attack.damage_type,
        "quality": item.quality,
        "material": item.material,
        "integrity": item.integrity,
        "length": item.length,
        "reach": attack.reach,
        "max_range": f"x{plain_number(attack.max_range or 0)}" if per_st else attack.max_range,
        "weight": item.weight,
        "magazine": item.magazine,
        "ammunition": item.ammunition,
        "accuracy": attack.accuracy,
        "parry": f"{attack.parry}{balance}" if balance else attack.parry,
        "minimum_st": attack.minimum_st,
        "skill": attack.skill,
        "hands": item.hands,
        "mode": _MODES[attack.ranged],
        "price": item.price,
        "properties": Text.joined(", ", [each.name for each in attack.properties]),
    }


def extra_attack_cells(item: Item, attack: Attack) -> dict[str, Cell]:
    """Return the export row for a weapon's second or later attack."""
    # In italics, as tables mark another attack of the weapon above.
    name = Text.format("_{}_", attack.usage) if attack.usage else Text("or", "o")
    return {"name": name, **attack_cells(Item(name=NO_TEXT, hands=item.hands), attack)}


def make_weapon(old: Item, facts: Facts) -> Item:
    """Apply a row, and the rows of its further attacks, to a weapon or a shield."""
    item: Item = apply_changes(old, facts.entry)
    # A quality that only repeats the material's is cleared, so that the weapon follows that.
    material = facts.entry.get("quality") and facts.supplement.material(item.material)
    item = replace(item, quality=None) if material and item.quality == material.quality else item
    attacks = list(old.attacks)
    if attacks or not facts.is_exported or facts.is_new or facts.attack:
        attacks[:1] = [_make_attack(facts, item, attacks[0] if attacks else None)]
    for place, further in facts.attacks[: limits.LIST_LENGTH - 1]:
        is_known = 0 < place < len(attacks)
        if not (is_known and further.is_exported):
            # An empty cell here means "as above".
            further.attack = {k: v for k, v in further.attack.items() if v or v == 0}
            further.blank = set()
        if "name" in further.read:
            unnamed = further.name.lower() in ("or", "o")
            further.attack["usage"] = NO_TEXT if unnamed else further.text(further.name)
        like = attacks[place] if is_known else replace(attacks[0], id="") if attacks else None
        made = _make_attack(further, item, like)
        at = place if is_known else len(attacks)
        attacks[at : at + 1] = [made]
    item = replace(item, attacks=tuple(attacks[: limits.LIST_LENGTH]))

    is_harmless = attacks and not attacks[0].damage and not facts.supplement.complete(item).quality
    if is_harmless and item.material and "material" in facts.read:
        facts.warnings.append(Refusal("unknown_material", name=item.material))
    elif is_harmless and facts.is_new and "damage" in facts.attack:
        facts.warnings.append(Refusal("no_damage"))
    return item


def _make_attack(facts: Facts, item: Item, old: Attack | None) -> Attack:
    """Apply a row to an attack, or make a new one, inferring its mode and skill if need be."""
    attack: Attack = apply_changes(old or Attack(), facts.attack)
    # With a column for the mode, nothing else says whether it is ranged.
    is_open = not old or ("mode" not in facts.columns and {"max_range", "magazine"} & facts.read)
    both = {"melee", "ranged"} <= facts.modes
    hurled = is_open and _looks_thrown(facts, item, attack)
    if (both or hurled) and "thrown" not in facts.properties:
        facts.add_property("thrown")
        facts.warnings.append(Refusal("taken_as_thrown"))
    attack = replace(attack, properties=_merge_properties(facts, attack))

    if facts.modes or is_open:
        attack = replace(attack, ranged=_is_ranged(facts, item, attack))
    if old is None and not attack.ranged and "parry" not in facts.attack:
        attack = replace(attack, parry=0)

    skill = facts.skill
    is_emptied = "skill" in (facts.read if facts.is_exported else facts.blank)
    if not skill and not facts.is_exported and (is_emptied or not attack.defaults):
        skill = guess_skill(facts.name)
        facts.skill_guessed = bool(skill)
    if not skill and is_emptied:
        return replace(attack, defaults=())
    defaults = attack_defaults(skill, facts.skills)
    unchanged = not defaults or attack.skill.matches(defaults[0].name)
    return attack if unchanged else replace(attack, defaults=defaults)


def _looks_thrown(facts: Facts, item: Item, attack: Attack) -> bool:
    """Return whether a weapon is a spear, knife or axe by name, with a range and no ammunition."""
    fires = facts.modes - {"melee"} or item.magazine or item.ammunition or attack.has("thrown")
    if fires or (attack.max_range or 0) <= _LONGEST_REACH:
        return False
    return guess_skill(facts.name) in ("Spear", "Knife", "Axe/Mace")


def _is_ranged(facts: Facts, item: Item, attack: Attack) -> bool:
    if facts.modes:
        return "fired" in facts.modes or "melee" not in facts.modes
    if attack.has("thrown"):
        return attack.has("area")
    # A range no longer than a pike, and nothing to fire, is a reach under another name.
    far = attack.range_per_st or (attack.max_range or 0) > _LONGEST_REACH
    shoots = guess_skill(facts.skill or facts.name).startswith(_SHOOTING_SKILLS)
    far = far or (shoots and not attack.max_range and "parry" not in facts.attack)
    return any((far, item.magazine, item.ammunition, attack.has("burst"), attack.has("reload")))


def _merge_properties(facts: Facts, old: Attack) -> tuple[Property, ...]:
    """Return an attack's properties: the row's, and the old ones that no cell replaced."""
    spoken_for = {_PROPERTY_OF[field] for field in facts.read if field in _PROPERTY_OF}
    kept = [p for p in old.properties if p.id not in spoken_for and "properties" not in facts.read]
    if not facts.properties and len(kept) == len(old.properties):
        return old.properties
    # The supplement holds the definitions of its own properties.
    listed = (*kept, *facts.properties.values())
    merged = {each.id: replace(each, own=None) if each.own else each for each in listed}
    same = set(merged.values()) == set(old.properties)
    return old.properties if same else tuple(merged.values())[: limits.LIST_LENGTH]


WEAPON = Kind(
    tab=Text("Weapons", "Armas"),
    blank=replace(blank_item("weapon"), attacks=()),
    readers={**items.READERS, **weapons.READERS},
    cells=lambda item: attack_cells(item, item.attacks[0] if item.attacks else Attack()),
    make=make_weapon,
    aliases=gear.GEAR.aliases,
)
