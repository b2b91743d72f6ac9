"""What can be rolled on a sheet, in a fight or out of one."""

from dataclasses import replace
from math import floor

from rules.attributes import STANDARD_NAMES
from rules.character.postures import POSTURES
from rules.core.figures import Figure, Number, Part
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.dice.rolls import Check
from rules.edits import spells
from rules.edits.rows import find
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine
from rules.sheet.attributes import AttributeLine
from rules.sheet.effect_shares import effect_shares
from rules.skills import SkillRow
from rules.weapons.damage import Damage

STUNNED = -4
DEFENSE_NAMES = {
    "dodge": Text("Dodge", "Esquiva"),
    "parry": Text("Parry", "Parada"),
    "block": Text("Block", "Bloqueo"),
}
BASIC_DAMAGE = {"thrust": Text("Thrust", "Empuje"), "swing": Text("Swing", "Balanceo")}


def check_for(sheet: Sheet, kind: str, key: str) -> Check:
    """Return the check for an attribute, skill, spell, attack, self-control roll or defense.

    `key` is that of the line, or of the attack that a Parry or Block is made with. What effects
    add to its level stands apart.
    """
    return with_effects_apart(_whole_check(sheet, kind, key), sheet, kind, key)


def with_effects_apart(check: Check, sheet: Sheet, kind: str, key: str) -> Check:
    """Split what each effect adds off the first part of a check, which is that line's level."""

    def level_on(other: Sheet) -> Number | None:
        try:
            return _whole_check(other, kind, key).parts[0].amount
        except Refusal:
            return None

    shares = effect_shares(sheet, level_on)
    first, *rest = check.parts
    own = first._replace(amount=first.amount - sum(each.amount for each in shares))
    return replace(check, parts=(own, *shares, *rest))


def _whole_check(sheet: Sheet, kind: str, key: str) -> Check:
    match kind:
        case "attributes":
            return attribute_check(sheet, key)
        case "skills":
            skill = find(sheet.skills, key)
            return _check_at(skill.name, skill.level)
        case "spells":
            spell = spells.find_castable(sheet, key)
            return _check_at(spell.name, spell.level).plus(
                Part("kept_up", -len(spells.kept_up(sheet)))
            )
        case "attacks":
            attack = _usable_attack(sheet, key)
            return _check_at(attack.name, attack.level)
        case "traits" if control := find(sheet.traits, key).row.control:
            return Check.against(sheet.traits[key].name, control)
        case "dodge" | "parry" | "block":
            return defense_check(sheet, kind, key)
    raise Refusal("row_gone")


def attribute_check(sheet: Sheet, id: str) -> Check:
    line = find(sheet.attributes, id)
    return Check.against(line.name, floor(line.value))


def rollable_attributes(sheet: Sheet) -> list[AttributeLine]:
    lines = sheet.attributes.values()
    return [x for x in lines if not x.current and x.key not in ("basic_speed", "basic_move")]


def attribute_or_10(sheet: Sheet, id: str) -> Check:
    """Return the check for an attribute that a fight demands, at 10 if the sheet lacks it."""
    if id in sheet.attributes:
        return attribute_check(sheet, id)
    return Check.against(STANDARD_NAMES.get(id, Text(id)), 10)


def skill_check(sheet: Sheet, row: SkillRow) -> Check:
    """Return the check for a skill from any sheet: at this sheet's level, or else by default."""
    own = (line for line in sheet.skills.values() if line.name.matches(row.name))
    untrained = SkillRow(entry=row.entry, specialization=row.specialization, points=0)
    return _check_at(row.name, (next(own, None) or sheet.try_skill(untrained)).level)


def defense_check(sheet: Sheet, kind: str, key: str = "") -> Check:
    """Return the check for a Dodge, Parry or Block, after posture and stun."""
    name, play = DEFENSE_NAMES[kind], sheet.character.play
    if kind == "dodge":
        check = _check_at(name, sheet.physique.dodge)
    else:
        line = find(sheet.attacks, key)
        check = _check_at(name.qualified(line.name.without_brackets()), getattr(line, kind))
    posture = POSTURES[play.posture]
    stunned = STUNNED if "stunned" in play.conditions else 0
    return check.plus(Part("posture", posture.defense, posture.name), Part("stunned", stunned))


def damage_of(sheet: Sheet, key: str) -> tuple[Text, Damage, bool]:
    """Return the name and dice of an attack or of basic damage, and whether it is broken."""
    if key in BASIC_DAMAGE:
        return BASIC_DAMAGE[key], Damage(getattr(sheet.physique, key), gurps=True), False
    line = _usable_attack(sheet, key)
    if line.damage is None:
        raise Refusal("no_damage_to_roll", name=line.name)
    return line.name, line.damage, bool(line.item and line.item.broken)


def _usable_attack(sheet: Sheet, key: str) -> AttackLine:
    line = find(sheet.attacks, key)
    if line.uncast:
        raise Refusal("not_cast", name=line.name)
    return line


def _check_at(name: Text, level: Figure[int] | None) -> Check:
    if level is None:
        raise Refusal("no_level", name=name)
    return Check.against(name, level.value)
