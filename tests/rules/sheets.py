"""Small characters for the tests of the rules."""

from decimal import Decimal

from rules.campaign import validation
from rules.character import Build, Character, Ledger, PlayState, Ruleset
from rules.core.criteria import Match
from rules.core.text import Text
from rules.entries.bonuses import AttributeBonus, SkillBonus
from rules.gear import Item, ItemRow
from rules.sheet import compute
from rules.skills import Skill, SkillRow, usual_defaults
from rules.traits import Trait, TraitRow
from rules.weapons.attacks import Attack
from rules.weapons.properties import UNIVERSAL, Property

ARCHITECTURE = Text("Architecture", "Arquitectura")


def skill(name=ARCHITECTURE, attribute="iq", difficulty="A", points=1, specialization="", **entry):
    entry.setdefault("defaults", usual_defaults(attribute, difficulty))
    name = Text(name) if isinstance(name, str) else name
    return SkillRow(
        entry=Skill(name=name, attribute=attribute, difficulty=difficulty, **entry),
        specialization=Text(specialization),
        points=points,
    )


def trait(name="Trait", levels=1, control_number=None, enabled=True, parent="", **entry):
    return TraitRow(
        entry=Trait(name=Text(name), **entry),
        levels=Decimal(levels),
        control_number=control_number,
        enabled=enabled,
        parent=parent,
    )


def to_attribute(attribute, amount, **options):
    return AttributeBonus(to="attribute", attribute=attribute, amount=Decimal(amount), **options)


def to_skill(name, amount, **options):
    return SkillBonus(to="skill", name=Match(name), amount=Decimal(amount), **options)


def item(name="Item", quantity=1, parent="", **entry):
    exact = {key: Decimal(entry[key]) for key in ("weight", "price", "length") if key in entry}
    entry = Item(name=Text(name), **entry | exact)
    return ItemRow(entry=entry, quantity=Decimal(quantity), parent=parent)


def attack(damage="1d8", **options):
    """Keywords that are the ids of properties give it those properties."""
    ids = [id for id in options if id in UNIVERSAL]
    numbers = {id: options.pop(id) for id in ids}
    properties = (Property(id, None if n is True else Decimal(n)) for id, n in numbers.items())
    return Attack(damage=damage, properties=tuple(properties), **options)


def after(before, *edits):
    """The sheet after some edits, each given as (edit, arguments…) and checked."""
    for edit, *arguments in edits:
        edited = before.after(edit(before, *arguments))
        validation.check(before, edited)
        before = edited
    return before


def keyed(rows, letter):
    return rows if isinstance(rows, dict) else {f"{letter}{n}": row for n, row in enumerate(rows)}


def sheet(
    skills=(), traits=(), items=(), budget=100, in_play=False, damage=None, ruleset=None, **bought
):
    """Rows get the keys s0…, t0… and i0…. Other keywords adjust attributes."""
    build = Build(
        ruleset=ruleset or Ruleset(),
        adjustments={id: Decimal(amount) for id, amount in bought.items()},
        skills=keyed(skills, "s"),
        traits=keyed(traits, "t"),
        items=keyed(items, "i"),
    )
    play = PlayState(damage=damage or {})
    return compute(Character(build=build, play=play, ledger=Ledger(budget), in_play=in_play))
