"""Whether a character is small enough to be worked out quickly.

Each list has its own limit, but lists multiply: a container's modifiers apply to all that it
holds. A character that is already past one of these limits may change, as long as it doesn't grow.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any

from rules.catalogue.templates.template import Template
from rules.character import Build, Character
from rules.core import limits
from rules.core.criteria import Match
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.entries import Entry, EntryModifier, RowTree
from rules.entries.bonuses import AttributeBonus, Bonus, Discount, DRBonus, WeaponBonus
from rules.entries.prerequisites import leaves
from rules.sheet.skills import MOST_NAMESAKES

# How many comparisons of names take as long as one of these.
_DEFAULT, _ATTACK = 5, 50


def check(character: Character, before: Character | None = None) -> None:
    """Refuse a character that is past a size limit, unless it was as far past it `before`."""
    if before and _has_the_same_entries(character, before):
        return
    new, old = _build_with_wishes(character), _build_with_wishes(before or Character())
    check_work(new, old)
    known = {id(each) for each in (old.ruleset, *_rows(old))}
    longest = _longest_name(tuple(x for x in (new.ruleset, *_rows(new)) if id(x) not in known))
    if longest > limits.LONGEST_NAME and longest > _longest_name((old.ruleset, *_rows(old))):
        raise Refusal("name_too_long", limit=limits.LONGEST_NAME)


def check_work(new: Build, old: Build) -> None:
    """Refuse a build that would take too long to work out, unless the old one took as long."""

    def grows_past(limit: int, measure: Callable[[Build], int]) -> bool:
        return (size := measure(new)) > limit and size > measure(old)

    if grows_past(limits.MODIFIERS_APPLIED, _modifiers_applied):
        raise Refusal("too_many_modifiers", limit=limits.MODIFIERS_APPLIED)
    if grows_past(limits.FORMULA_LENGTH, _formula_length):
        raise Refusal("formulas_too_long", limit=limits.FORMULA_LENGTH)
    if grows_past(limits.COMPARISONS, _comparisons):
        raise Refusal("too_entangled")


def check_template(template: Template) -> None:
    """Refuse a template whose modifiers or names would take too long to work with.

    What it gives is checked when it is applied. But all its options are priced before that.
    """
    check_names(tuple(template.rows.values()))
    if _modifiers_applied(template.build) > limits.MODIFIERS_APPLIED:
        raise Refusal("too_many_modifiers", limit=limits.MODIFIERS_APPLIED)


def check_names(value: object) -> None:
    """Refuse a value that holds too long a name, at any depth."""
    if _longest_name(value) > limits.LONGEST_NAME:
        raise Refusal("name_too_long", limit=limits.LONGEST_NAME)


def _build_with_wishes(character: Character) -> Build:
    """Return the build plus its wished-for rows, since the wish list works out each of them."""
    build, wishes = character.build, character.wishes.items()
    skills = {**{key: wish.skill for key, wish in wishes if wish.skill}, **build.skills}
    traits = {**{key: wish.trait for key, wish in wishes if wish.trait}, **build.traits}
    return Build(build.ruleset, skills=skills, traits=traits, items=build.items)


def _rows(build: Build) -> list[Any]:
    return [*build.skills.values(), *build.traits.values(), *build.items.values()]


def _has_the_same_entries(character: Character, before: Character) -> bool:
    """Return whether no entry was added, altered or moved, nor the ruleset or wishes changed.

    That is so while only points, levels and quantities change.
    """
    new, old = character.build, before.build
    lists = ((new.skills, old.skills), (new.traits, old.traits), (new.items, old.items))
    return (new.ruleset, character.wishes) == (old.ruleset, before.wishes) and all(
        key in was and (row.entry, row.parent) == (was[key].entry, was[key].parent)
        for now, was in lists
        for key, row in now.items()
        if row is not was.get(key)
    )


def _modifiers_applied(build: Build) -> int:
    """Count how many times a modifier is applied in pricing a build."""
    nest = RowTree(build.traits)
    to_traits = (
        len(row.entry.active_modifiers) * len(nest.with_contents(key))
        for key, row in build.traits.items()
    )
    return sum(to_traits) + sum(
        map(_item_modifier_work, (r.entry.active_modifiers for r in build.items.values()))
    )


def _item_modifier_work(modifiers: list[EntryModifier]) -> int:
    """Count the modifiers applied to one item. A price by the pound weighs it again."""
    return len(modifiers) * (1 + sum(each.cost_per_pound for each in modifiers))


def _formula_length(build: Build) -> int:
    return sum(
        len(formula) + 1
        for attribute in build.ruleset.definitions
        for formula in (attribute.base, *(each.at for each in attribute.thresholds))
    )


def _comparisons(build: Build) -> int:
    """Estimate how many lines a build's bonuses, prerequisites and defaults must look at."""
    entries: list[Entry] = [row.entry for row in _rows(build)]
    namesakes: Counter[str] = Counter()
    for entry in entries:
        namesakes.update(dict.fromkeys(entry.name.spellings, 1 + len(entry.attacks)))
    attacks = [attack for entry in entries for attack in entry.attacks]
    defaults = [d for each in (*entries, *attacks) for d in getattr(each, "defaults", ())]
    ways_to_default = (max(namesakes[s] for s in each.skill.spellings) for each in defaults)
    everything = len(entries) + len(attacks)

    def named(name: Match) -> int:
        return max(namesakes[name.exact_name], 1) if name.exact_name else everything

    def of_bonus(bonus: Bonus, own: Entry) -> int:
        match bonus:
            case DRBonus():
                return len(build.ruleset.places)
            case AttributeBonus() | Discount():
                return len(build.ruleset.definitions) + len(attacks)
            case WeaponBonus(chosen_by="own"):
                return len(own.attacks) ** 2
            case WeaponBonus():
                return len(attacks)
        return named(bonus.name) if hasattr(bonus, "name") else 1

    needs = [need for entry in entries for need in leaves(entry.prerequisites)]
    # What is asked of spells is counted once, however many rows ask it.
    of_spells = {(x.kind, x.name) for x in needs if x.kind.startswith("spell")}
    return (
        sum(of_bonus(b, x) for x in entries for y in (x, *x.active_modifiers) for b in y.bonuses)
        + sum(named(name) if kind == "spell" else everything for kind, name in of_spells)
        + sum(named(x.name) if x.kind in ("trait", "skill") else 1 for x in needs)
        + sum(len(build.items) for x in needs if x.kind == "equipped")
        + _DEFAULT * sum(1 + min(ways, MOST_NAMESAKES) for ways in ways_to_default)
        + _ATTACK * len(attacks)
    )


def _longest_name(value: object) -> int:
    """Return the length of the longest name in a value, at any depth.

    Any text in two languages is a name, unless it is a description.
    """
    if isinstance(value, Text):
        return max(len(value.en), len(value.es))
    if isinstance(value, tuple):
        return max(map(_longest_name, value), default=0)
    longest = 0
    for name in getattr(value, "__dataclass_fields__", ()):
        if (part := getattr(value, name)) and name != "description" and not isinstance(part, str):
            longest = max(longest, _longest_name(part))
    return longest
