"""From the facts of a row to a weapon, laid over the one that it updates."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from charsheet.formats.tables.cells.weapon_skills import defaults_for, guess_skill
from charsheet.formats.tables.lines import Line
from rules import limits
from rules.equipment import Item
from rules.refusals import Refusal
from rules.skills import Skill
from rules.text import Text
from rules.weapons.attacks import Attack
from rules.weapons.properties import Property

_LONGEST_REACH = 4
_PROPERTY_OF = {"rate_of_fire": "burst", "piercing": "piercing", "reload": "reload"}


def make_item(line: Line, id: str, skills: Sequence[Skill]) -> Item:
    """What the table has no column for stays as it was."""
    old = line.replaces or Item(id=id, name=Text(line.name), kind="weapon", hands=1)
    changes = _keeping_translations(old, line.facts.item)
    notes = "\n".join(note for each in (line, *line.attacks) for note in each.notes)
    if notes and not old.description.means(Text(notes)):
        changes["description"] = Text(notes[: limits.PROSE_LENGTH])
    item = replace(old, **changes)

    first = _attack(line, item, old.attacks[0] if old.attacks else None, skills)
    others: list[Attack] = []
    for extra in line.attacks[: limits.LIST_LENGTH - 1]:
        previous = old.attacks[len(others) + 1 :]
        others.append(_further_attack(extra, item, previous[0] if previous else first, skills))
    item = replace(item, attacks=(first, *(others or old.attacks[1:])))

    supplement = line.facts.supplement
    if item.material and not first.damage and not supplement.complete(item).quality:
        column = next((column for column, _ in line.cells_of("material")), None)
        line.remark("warning", Refusal("unknown_material", name=item.material), column)
    return item


def _attack(line: Line, item: Item, old: Attack | None, skills: Sequence[Skill]) -> Attack:
    facts = line.facts
    attack = replace(old or Attack(), **_keeping_translations(old or Attack(), facts.attack))
    both = {"melee", "ranged"} <= facts.modes
    if (both or _melee_with_a_range(line, item, attack)) and "thrown" not in facts.properties:
        facts.add_property("thrown")
        line.remark("warning", Refusal("taken_as_thrown"))
    attack = replace(attack, properties=_properties(line, attack))

    if facts.modes or old is None or {"max_range", "magazine"} & {*line.fields}:
        attack = replace(attack, ranged=_is_ranged(line, item, attack))
    if old is None and not attack.ranged and "parry" not in facts.attack:
        attack = replace(attack, parry=0)

    skill = facts.skill
    if not skill and not attack.defaults:
        skill = guess_skill(line.name)
        line.skill_guessed = bool(skill)
    defaults = defaults_for(skill, skills)
    unchanged = not defaults or attack.skill.means(defaults[0].name)
    return attack if unchanged else replace(attack, defaults=defaults)


def _further_attack(line: Line, item: Item, like: Attack, skills: Sequence[Skill]) -> Attack:
    """An empty cell here means "as above"."""
    facts = line.facts
    facts.attack = {name: value for name, value in facts.attack.items() if value not in (None, "")}
    if line.name.lower() not in ("or", "o"):
        facts.attack["usage"] = Text(line.name)
    return _attack(line, item, like, skills)


def _melee_with_a_range(line: Line, item: Item, attack: Attack) -> bool:
    fires = line.facts.modes - {"melee"} or item.magazine or item.ammunition or attack.has("thrown")
    hurled = guess_skill(line.name) in ("Spear", "Knife", "Axe/Mace")
    return hurled and not fires and (attack.max_range or 0) > _LONGEST_REACH


def _is_ranged(line: Line, item: Item, attack: Attack) -> bool:
    modes = line.facts.modes
    if modes:
        return "fired" in modes or "melee" not in modes
    if attack.has("thrown"):
        return attack.has("area")
    # A range no longer than a pike, and nothing to fire, is a reach under another name.
    far = attack.range_per_st or (attack.max_range or 0) > _LONGEST_REACH
    return bool(
        far or item.magazine or item.ammunition or attack.has("burst") or attack.has("reload")
    )


def _properties(line: Line, old: Attack) -> tuple[Property, ...]:
    read = line.facts.properties
    spoken_for = {_PROPERTY_OF[field] for field in line.fields if field in _PROPERTY_OF}
    kept = (
        [] if "properties" in line.fields else [p for p in old.properties if p.id not in spoken_for]
    )
    # The supplement holds the definitions of its own properties.
    merged = {each.id: replace(each, own=None) for each in (*kept, *read.values())}
    same = set(merged.values()) == set(old.properties)
    return old.properties if same else tuple(merged.values())[: limits.LIST_LENGTH]


def _keeping_translations(old: object, changes: dict[str, Any]) -> dict[str, Any]:
    """A table is in one language, and must not wipe out the other."""
    return {
        name: value
        for name, value in changes.items()
        if not (isinstance(value, Text) and value.means(getattr(old, name)))
    }
