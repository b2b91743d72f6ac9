"""Small characters for the tests of the rules."""

from decimal import Decimal

from rules.bonuses import AttributeBonus, SkillBonus
from rules.character import Build, Character, Ledger, PlayState, Ruleset
from rules.criteria import Match
from rules.sheet import compute
from rules.skills import Skill, SkillRow, usual_defaults
from rules.text import Text
from rules.traits import Trait, TraitRow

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


def keyed(rows, letter):
    return rows if isinstance(rows, dict) else {f"{letter}{n}": row for n, row in enumerate(rows)}


def sheet(skills=(), traits=(), budget=100, in_play=False, damage=None, ruleset=None, **bought):
    """Rows get the keys s0, s1… and t0, t1…. Other keywords adjust attributes."""
    build = Build(
        ruleset=ruleset or Ruleset(),
        adjustments={id: Decimal(amount) for id, amount in bought.items()},
        skills=keyed(skills, "s"),
        traits=keyed(traits, "t"),
    )
    play = PlayState(damage=damage or {})
    return compute(Character(build=build, play=play, ledger=Ledger(budget), in_play=in_play))
