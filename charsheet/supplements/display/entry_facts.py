"""An entry as labelled facts, for showing it and for showing how it changed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from operator import eq
from typing import Any

from django.utils.translation import gettext as _

from charsheet.formats.effect_notation import write_effect, write_use
from charsheet.wording.bundled_names import translate_name
from charsheet.wording.labels import BONUS_TARGETS, FACTS, LABELS, TRANSLATIONS, other_language
from charsheet.wording.numbers import length, money, number, signed, text, weight
from charsheet.wording.prerequisites import describe
from rules.attributes import STANDARD_NAMES
from rules.attributes.body import HUMANOID
from rules.catalogue.references import Named
from rules.catalogue.templates.template import Template
from rules.core.durations import duration_text
from rules.core.text import NO_TEXT, Text
from rules.entries import Entry, EntryModifier
from rules.entries.bonuses import (
    AttributeBonus,
    Bonus,
    Discount,
    DRBonus,
    SituationBonus,
    SkillBonus,
    WeaponBonus,
)
from rules.entries.effects import Effect
from rules.entries.prerequisites import Prerequisite
from rules.entries.uses import Use
from rules.gear import Item
from rules.skills import Skill
from rules.skills.spells import college_name
from rules.traits import Trait
from rules.weapons.attacks import Attack
from rules.weapons.properties import PropertyDefinition
from rules.weapons.qualities import Material

_EXCERPT_LENGTH = 80
_PLACE_NAMES = {place.id: place.name for place in HUMANOID} | {"all": Text("Everything", "Todo")}

Facts = Iterator[tuple[str, Any]]


def facts(entry: Named, units: str) -> dict[str, str]:
    """Return an entry's statistics as text, by label, leaving out those that it lacks."""
    if isinstance(entry, Material):
        return {_("Quality"): f"{entry.quality} ({entry.die})"}
    if isinstance(entry, PropertyDefinition):
        return {_("Has a number, N"): _("Yes")} if entry.takes_number else {}
    others = [each for each in entry.bonuses if each not in _main_bonuses(entry)]
    found = [*_facts_of_kind(entry, units), (_("Bonuses"), "; ".join(map(_describe_bonus, others)))]
    found.append((_("Modifiers"), "; ".join(text(each.label) for each in entry.active_modifiers)))
    found += listed_facts(entry).items()
    quality = entry.quality if isinstance(entry, Item) else None
    attacks = []
    for index, attack in enumerate(entry.attacks):
        which = f" ({text(attack.usage) or index + 1})" if index else ""
        attacks += [(label + which, fact) for label, fact in _attack_facts(attack, quality, units)]
    return {label: str(fact) for label, fact in (*attacks, *found) if fact not in (None, "")}


def _main_bonuses(entry: Entry) -> Sequence[Bonus]:
    """Return the bonuses that are shown as an item's own DR or shield bonus."""
    if not isinstance(entry, Item):
        return ()
    return entry.block_bonuses if entry.kind == "shield" else entry.main_dr


def _place_names(ids: Iterable[str]) -> str:
    return ", ".join(text(_PLACE_NAMES.get(id, Text(id))) for id in ids).lower()


def listed_facts(entry: Entry) -> dict[str, str]:
    """Return, by label, the facts that no figure on a sheet shows, such as prerequisites."""
    listed = {str(FACTS.get(name, name)): fact for name, fact in entry.facts}
    if isinstance(entry, Item | Skill) and entry.use:
        listed[_("When used")] = describe_use(entry.use)
    if isinstance(entry, Skill) and entry.colleges:
        listed[_("Colleges")] = ", ".join(text(college_name(each)) for each in entry.colleges)
    if isinstance(entry, Skill) and entry.power_source:
        listed[_("Power source")] = text(college_name(entry.power_source))
    if entry.prerequisites:
        listed[_("Prerequisites")] = describe(Prerequisite(kind="all", parts=entry.prerequisites))
    return listed


def describe_use(use: Use) -> str:
    return text(write_use(use, lambda bonus: Text(_describe_bonus(bonus))))


def describe_changes(old: Named, new: Named, units: str) -> list[str]:
    """Return a "label: old → new" line for each fact that differs between two entries."""
    before, after = _all_facts(old, units), _all_facts(new, units)
    return [
        f"{label}: {' → '.join(_excerpts(before.get(label, ''), after.get(label, '')))}"
        for label in {**before, **after}
        if before.get(label, "") != after.get(label, "")
    ]


def _excerpts(before: str, after: str) -> Iterator[str]:
    """Return an excerpt of each text, taken where the two begin to differ."""
    alike = sum(1 for _pair in takewhile(lambda pair: eq(*pair), zip(before, after, strict=False)))
    start = alike - _EXCERPT_LENGTH // 2 if alike > _EXCERPT_LENGTH - 10 else 0
    return (
        ("…" * bool(start) + each[start : start + _EXCERPT_LENGTH]) or "–"
        for each in (before, after)
    )


def _all_facts(entry: Named, units: str) -> dict[str, str]:
    """Return an entry's facts, with its names, descriptions, tags and the like, for comparing."""
    name, description = getattr(entry, "title", entry.name), getattr(entry, "description", NO_TEXT)
    found = {_("Name"): text(name), **facts(entry, units), _("Description"): text(description)}
    # The other language counts only where it differs.
    labels = TRANSLATIONS[other := other_language()]
    for label, words in ((labels["name"], name), (labels["description"], description)):
        found[str(label)] = words.read(other) if words.read(other) != text(words) else ""
    if isinstance(entry, Entry):
        found[_("Tags")] = ", ".join(entry.tags)
    if isinstance(entry, Item):
        found[_("Kind")], found[_("Hands")] = str(LABELS[entry.kind]), str(entry.hands)
    if isinstance(entry, Skill):
        found[_("Defaults")] = ", ".join(text(each.label) for each in entry.defaults)
    for attack in getattr(entry, "attacks", ())[:1]:
        found[_("Melee or ranged")] = _("Ranged") if attack.ranged else _("Melee")
    return found


def _facts_of_kind(entry: Entry, units: str) -> Facts:
    """Yield the facts that only its kind of entry has."""
    if isinstance(entry, Skill):
        yield _("Attribute"), _attribute_name(entry.attribute)
        yield _("Difficulty"), LABELS[entry.difficulty]
    elif isinstance(entry, Trait):
        yield _("Cost"), entry.cost or None
        yield _("Cost for each level"), entry.cost_per_level and number(entry.cost_per_level)
        yield _("Highest level"), entry.max_level
        yield _("Control number"), entry.control and LABELS[entry.control]
    elif isinstance(entry, Template):
        raised = (
            f"{_attribute_name(id)} {signed(amount)}" for id, amount in entry.adjustments.items()
        )
        yield _("Attributes"), ", ".join(raised)
        for label, rows in zip((_("Traits"), _("Skills"), _("Gear")), entry.lists, strict=True):
            yield label, sum(not entry.children(key) for key in rows) or None
        yield _("Choices"), len(entry.choices) or None
    elif isinstance(entry, Effect):
        yield _("Effect"), text(write_effect(replace(entry, bonuses=(), seconds=None)))
        yield _("Duration"), entry.seconds and text(duration_text(entry.seconds))
    elif isinstance(entry, EntryModifier):
        yield _("Cost"), entry.cost
        yield _("Weight"), entry.weight
    elif isinstance(entry, Item):
        if entry.kind == "shield":
            yield _("Shield bonus"), entry.shield_bonus and signed(entry.shield_bonus)
        else:
            yield _("DR"), None if entry.dr is None else number(entry.dr)
            yield _("Covers"), _place_names(entry.covers)
        yield _("Material"), text(entry.material)
        yield _("Quality"), entry.quality
        yield _("Integrity"), entry.integrity
        yield _("Length"), None if entry.length is None else length(entry.length, units)
        yield _("Magazine"), entry.magazine
        yield _("Ammunition"), text(entry.ammunition)
        yield _("Hands"), entry.hands if entry.hands > 1 else None
        yield _("Weight"), None if entry.weight is None else weight(entry.weight, units)
        yield _("Price"), None if entry.price is None else money(entry.price)


def _attack_facts(attack: Attack, quality: int | None, units: str) -> Facts:
    yield _("Damage"), f"{attack.base_damage(quality) or ''} {text(attack.damage_type)}".strip()
    yield _("Skill"), text(attack.skill)
    yield _("Reach"), attack.reach
    if attack.max_range is not None:
        per_st = f" × {_attribute_name('st')}" if attack.range_per_st else ""
        yield _("Maximum range"), length(attack.max_range, units) + per_st
    yield _("Accuracy"), attack.accuracy
    if attack.parry or attack.parry_mark:
        yield _("Parry"), f"{attack.parry or 0}{attack.parry_mark}"
    yield _("Minimum ST"), attack.minimum_st
    yield _("Properties"), ", ".join(text(each.name) for each in attack.properties)


def _attribute_name(id: str) -> str:
    return str(BONUS_TARGETS.get(id) or text(STANDARD_NAMES.get(id, Text(id))))


def _describe_bonus(bonus: Bonus) -> str:
    match bonus:
        case AttributeBonus():
            target = _attribute_name(bonus.attribute)
        case SkillBonus():
            target = translate_name(bonus.name.words) or _("Skills")
        case DRBonus():
            target = _("DR") + f" ({_place_names(bonus.places)})"
        case SituationBonus():
            target = (text(bonus.words) or bonus.situation)[:60] or _("Reactions")
        case WeaponBonus(figure="damage"):
            target = _("Damage")
        case Discount():
            target = _("Percent off an attribute") + f" ({_attribute_name(bonus.attribute)})"
        case _:
            target = {"weapon": _("Attacks"), "trait": _("Traits"), "contents": _("Weight")}.get(
                bonus.to, _("Spells")
            )
    amount = signed(bonus.amount)
    return f"{target} " + (_("%(cost)s a level") % {"cost": amount} if bonus.per_level else amount)
