"""How a sheet's own rules differ from the standard ones, in words."""

from collections import defaultdict
from decimal import Decimal

from django.utils.translation import gettext_lazy as _

from charsheet.wording.labels import LABELS
from charsheet.wording.numbers import number, text
from rules.attributes import Attribute
from rules.attributes.body import Place
from rules.core.text import Text
from rules.sheet.house_rules import Halvings, HouseRule

FIELDS = {
    "adds_into_dice": _("Turn large adds into dice"),
    "arm": _("Arm"),
    "base": _("Formula"),
    "cost": _("Cost"),
    "dr": _("DR"),
    "fixed": _("Can't be bought"),
    "group": _("Group"),
    "kind": _("Kind"),
    "leg": _("Leg"),
    "minimum": _("Minimum"),
    "missing": _("Left out"),
    "multiplicative_modifiers": _("Limitations multiply enhancements"),
    "name": _("Name"),
    "penalty": _("To hit"),
    "progression": _("Damage progression"),
    "rolls": _("Rolls on the body table"),
    "size": _("Size modifier"),
    "size_discount": _("Discount for size"),
    "tech_level": _("Tech level"),
    "thresholds": _("Thresholds"),
    "within": _("Inside"),
}
_HALVED = {"move": _("Move"), "dodge": _("Dodge"), "st": _("ST")}


def house_rules_text(rules: list[HouseRule]) -> list[str]:
    """Return a line for each change, naming together the attributes or places that share it."""
    subjects = defaultdict(list)
    for rule in rules:
        subjects[_rule_text(rule)].append(text(rule.subject))
    return [
        f"{', '.join(names)}: {change}" if any(names) else change
        for change, names in subjects.items()
    ]


def _rule_text(rule: HouseRule) -> str:
    if isinstance(rule.own, Attribute):
        return f"{FIELDS['base']} {rule.own.base[:60]} [{number(rule.own.cost)}]"
    if isinstance(rule.own, Place):
        return f"{FIELDS['dr']} {rule.own.dr}"
    label = FIELDS[rule.field]
    if rule.field == "missing" or rule.own is True:
        return str(label)
    spell = _halvings_text if rule.field == "thresholds" else _value_text
    return f"{label} {spell(rule.standard) or '–'} → {spell(rule.own) or '–'}"


def _value_text(value: object) -> str:
    match value:
        case Text():
            return text(value)[:60]
        case int() | Decimal():
            return number(value)
        case tuple():
            return ", ".join(map(_value_text, value))
    return str(LABELS.get(value, value or ""))[:60]


def _halvings_text(spans: Halvings) -> str:
    """Word a pool's thresholds with what each halves, such as "≤ 3 (½ Move, ½ Dodge)"."""
    halved = ((at, ", ".join(f"½ {_HALVED[each]}" for each in what)) for at, what in spans)
    return "; ".join(f"≤ {at} ({what or '–'})" for at, what in halved)
