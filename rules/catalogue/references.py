"""References by name between a supplement's entries, and keeping them right after a rename.

A weapon names its material, ammunition and skill, and a spell what it needs.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from rules.attributes.defaults import Default
from rules.catalogue.supplements import Supplement
from rules.core.criteria import Match
from rules.core.rewriting import deep_map
from rules.core.text import Text
from rules.entries import Entry
from rules.entries.bonuses import SkillBonus, SpellBonus, TraitBonus, WeaponBonus
from rules.entries.prerequisites import Prerequisite
from rules.gear import Item, is_ammunition
from rules.skills import Skill
from rules.traits import Trait
from rules.weapons.properties import PropertyDefinition
from rules.weapons.qualities import Material

Named = Entry | Material | PropertyDefinition
# A template holds copies of entries, as a sheet does, so renames leave it alone.
_REFERRING_LISTS = ("items", "skills", "traits", "modifiers", "effects")
_PREREQUISITE_TARGETS = {"trait": "trait", "skill": "skill", "spell": "spell", "equipped": "item"}
_BONUS_TARGETS = {SkillBonus: "skill", SpellBonus: "spell", TraitBonus: "trait"}


def apply_renames(supplement: Supplement, renames: Iterable[tuple[Named, Named]]) -> Supplement:
    """Point references at the new names of renamed entries.

    `renames` are (old, new) pairs, and `supplement` already holds the new ones.
    """
    names = _Renamer(supplement, [(old, new) for old, new in renames if old.name != new.name])
    if not names:
        return supplement
    lists: dict[str, Any] = {
        each: deep_map(getattr(supplement, each), names.rename_in) for each in _REFERRING_LISTS
    }
    return replace(supplement, **lists)


def users_of(supplement: Supplement, used: Named) -> list[Entry]:
    """Return the entries that refer to `used`, and would be left naming nothing without it."""
    if isinstance(used, PropertyDefinition):
        return [x for x in _entries(supplement) if any(each.has(used.id) for each in x.attacks)]
    if isinstance(used, Material):
        return [x for x in supplement.items if x.material and x.material.matches(used.name)]
    gone = replace(used, name=Text("\0"))
    lists: dict[str, Any] = {
        name: tuple(each for each in getattr(supplement, name) if each != used)
        for name in _REFERRING_LISTS
    }
    without = replace(supplement, **lists)
    followed = _entries(apply_renames(without, [(used, gone)]))
    return [old for old, new in zip(_entries(without), followed, strict=True) if old != new]


def _entries(supplement: Supplement) -> Iterator[Entry]:
    return (entry for name in _REFERRING_LISTS for entry in getattr(supplement, name))


def _kind_of(named: Named) -> str:
    if isinstance(named, Skill):
        return "spell" if named.is_magic else "skill"
    return {Item: "item", Trait: "trait", Material: "material"}.get(type(named), "")


class _Renamer:
    """A lookup from old names to new ones, which rewrites references."""

    def __init__(self, supplement: Supplement, renames: list[tuple[Named, Named]]) -> None:
        self._items = supplement.items
        self._rounds = [
            (old, new) for old, new in renames if isinstance(old, Item) and old.kind == "ammunition"
        ]
        renamed = {(_kind_of(new), new.name) for _, new in renames}
        everything: list[Named] = [*_entries(supplement), *supplement.materials] if renames else []
        # Of several specializations, one may be renamed while the others keep the name.
        still_borne = {
            (_kind_of(each), spelling)
            for each in everything
            if (_kind_of(each), each.name) not in renamed
            for spelling in each.name.spellings
        }
        self._names = {
            (_kind_of(old), spelling): (old.name, new.name)
            for old, new in renames
            for spelling in old.name.spellings
            if _kind_of(old) and (_kind_of(old), spelling) not in still_borne
        }

    def __bool__(self) -> bool:
        return bool(self._names)

    def rename_in(self, part: Any) -> Any:
        """Return one part of an entry with its references renamed."""
        match part:
            case Item():
                material = self._rename_text("material", part.material)
                return replace(
                    part, material=material, ammunition=self._rename_ammo(part.ammunition)
                )
            case Default() if part.skill:
                return replace(part, skill=self._rename_text("skill", part.skill))
            case Prerequisite() if part.kind in _PREREQUISITE_TARGETS:
                return replace(
                    part, name=self._rename_match(_PREREQUISITE_TARGETS[part.kind], part.name)
                )
            case SkillBonus() | SpellBonus() | TraitBonus():
                return replace(part, name=self._rename_match(_BONUS_TARGETS[type(part)], part.name))
            case WeaponBonus() if part.chosen_by != "own":
                sort = "skill" if part.chosen_by == "skill" else "item"
                return replace(part, name=self._rename_match(sort, part.name))
        return part

    def _rename_text(self, sort: str, name: Text) -> Text:
        found = (self._names.get((sort, spelling)) for spelling in sorted(name.spellings))
        return next((pair[1] for pair in found if pair), name)

    def _rename_match(self, sort: str, test: Match) -> Match:
        pair = self._names.get((sort, replace(test, negated=False).exact_name))
        if not pair or pair[1].matches(Text(test.words)):
            return test
        was_english = Text(pair[0].read("en")).matches(Text(test.words))
        return replace(test, words=pair[1].read("en" if was_english else "es"))

    def _rename_ammo(self, wanted: Text) -> Text:
        """Return the name of a weapon's ammunition after the renames.

        A weapon may name only a part of its ammunition's name, such as the calibre.
        """
        if not wanted or (exact := self._rename_text("item", wanted)) != wanted:
            return wanted and exact
        lost = next((new for old, new in self._rounds if is_ammunition(old, wanted)), None)
        if lost is None or any(is_ammunition(item, wanted) for item in self._items):
            return wanted
        return lost.name
