"""What a player in play may do at once. Everything else is a proposal, for a GM to accept.

This is a list of what is allowed, so a new edit or field needs a GM until it is added here.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any, Protocol, TypeVar

from rules.campaign import money
from rules.campaign.validation import worsened_problems
from rules.character import Build, Character, Section
from rules.core.text import Text
from rules.entries import Entry, EntryModifier, placeholders
from rules.gear import Item, ItemRow, ItemState, is_ammunition
from rules.sheet import Sheet, compute
from rules.skills import SkillRow
from rules.traits import CONTROL_NUMBERS, Trait, TraitRow, expand_contents

T = TypeVar("T")

# What a player may set on a row, whatever its entry is.
_FREE_FIELDS = {
    "skills": ("position", "parent", "notes", "points", "chosen_default"),
    "traits": ("position", "parent", "notes", "levels", "control_number"),
    "items": ("position", "parent", "notes", "label", "quantity", "approval", "given"),
}


class Catalogues(Protocol):
    """The supplements that a campaign allows, less any that a player can edit."""

    def find(self, section: Section, source: str, id: str) -> Entry | None: ...

    def has_modifier(self, modifier: EntryModifier) -> bool: ...

    def has_ammunition(self, name: Text) -> bool: ...


def is_bound(sheet: Sheet) -> bool:
    """Return whether the character is one whose player's edits may need a GM."""
    return sheet.character.in_play and sheet.terms.campaign is not None


def needs_approval(
    before: Character, after: Character, catalogues: Catalogues, returns_gear: bool = False
) -> bool:
    """Return whether a player's change must be proposed.

    With `returns_gear`, any gear that it adds was the character's own a moment ago.
    """
    old, new = before.build, after.build
    if old.ruleset != new.ruleset or not _are_levels_for_sale(old, new):
        return True
    # One trinket may become another, since either could be dropped or picked up.
    trinkets = {
        key: row
        for key, row in new.items.items()
        if (was := old.items.get(key, row)).entry != row.entry
        and all(_is_trinket(each.entry, after, catalogues) for each in (was, row))
    }
    old = replace(old, items={**old.items, **trinkets}) if trinkets else old
    for section in ("skills", "traits", "items"):
        rows, now = getattr(old, section), getattr(new, section)
        if rows is not now and not _are_rows_allowed(section, rows, now, catalogues):
            return True
    gained = {} if returns_gear else money.counts_gained(before, after)
    return not all(
        _can_be_restocked(old.items.get(key)) or is_ordinary_gear(new.items[key], after, catalogues)
        for key in gained
    )


def _can_be_restocked(row: ItemRow | None) -> bool:
    """Return whether a row is its owner's by right, and has a price at which to buy more."""
    return bool(row and row.approval != "awaited" and money.unit_price(row.entry))


def is_ordinary_gear(row: ItemRow, owner: Character, catalogues: Catalogues) -> bool:
    """Return whether an item is as a catalogue has it, or is worth nothing and does nothing."""
    return _is_trinket(row.entry, owner, catalogues) or is_listed("items", row, catalogues)


def _is_trinket(item: Item, owner: Character, catalogues: Catalogues) -> bool:
    weapons = (each.entry for each in owner.build.items.values() if each.entry.ammunition)
    return (
        not (money.unit_price(item) or item.attacks or item.bonuses or item.modifiers)
        and not (item.use or item.price_formula or item.magazine or item.kind == "ammunition")
        and not any(is_ammunition(item, weapon.ammunition) for weapon in weapons)
        and not catalogues.has_ammunition(item.name)
    )


def _are_levels_for_sale(old: Build, new: Build) -> bool:
    """Return whether each attribute that moved can be bought, and moved by whole steps."""
    moves = {
        id: move
        for id in {*old.adjustments, *new.adjustments}
        if (move := new.adjustments.get(id, 0) - old.adjustments.get(id, 0))
    }
    steps = {each.id: each.step for each in new.ruleset.definitions if not each.fixed}
    return all(id in steps and not move % steps[id] for id, move in moves.items())


def _are_rows_allowed(
    section: Section, old: Mapping[str, Any], new: Mapping[str, Any], catalogues: Catalogues
) -> bool:
    added, removed = _rows_not_in(new, old), _rows_not_in(old, new)
    # Gear may always be parted with, and more of it is judged by its count.
    if section != "items" and not all(
        _are_listed(section, x, catalogues) for x in (added, removed)
    ):
        return False
    for key, row in new.items():
        was = old.get(key)
        if section == "traits" and was and _discounters(new, key) != _discounters(old, key):
            return False
        if row is was:
            continue
        if was and not _is_same_thing(section, was, row, catalogues):
            return False
        if not _are_choices_offered(row, was):
            return False
    if section == "traits":
        contents = _listed_contents(added, catalogues)
        return not any(_discounters(new, key) for key in added if key not in contents)
    return True


def _rows_not_in(rows: Mapping[str, T], others: Mapping[str, T]) -> dict[str, T]:
    return {key: row for key, row in rows.items() if key not in others}


def _are_listed(section: Section, rows: Mapping[str, Any], catalogues: Catalogues) -> bool:
    contents = _listed_contents(rows, catalogues) if section == "traits" else set()
    return all(key in contents or is_listed(section, x, catalogues) for key, x in rows.items())


def _listed_contents(rows: Mapping[str, TraitRow], catalogues: Catalogues) -> set[str]:
    """Return the keys of the rows that come inside another of them, as its catalogue has it."""
    keys = set()
    for key, row in rows.items():
        listed = catalogues.find("traits", row.source, row.entry.id) if row.source else None
        if isinstance(listed, Trait) and listed.contents:
            whole = placeholders.fill_blanks(TraitRow.first(listed), row.answers)
            _, *inside = expand_contents(key, whole)
            keys |= {
                inner_key
                for inner_key, inner in inside
                if (own := rows.get(inner_key))
                and (own.entry, own.parent) == (inner.entry, inner.parent)
            }
    return keys


def is_listed(section: Section, row: Any, catalogues: Catalogues) -> bool:
    """Return whether a row's entry is its catalogue's, but for what a buyer chooses."""
    listed = catalogues.find(section, row.source, row.entry.id) if row.source else None
    if listed is None:
        return False
    listed = placeholders.fill_blanks(listed, row.answers)
    own = row.entry.modifiers
    offered, extra = own[: len(listed.modifiers)], own[len(listed.modifiers) :]
    return (
        _without_choices(listed) == _without_choices(row.entry)
        and len(offered) == len(listed.modifiers)
        and all(map(is_chosen_from, offered, listed.modifiers))
        and all(map(catalogues.has_modifier, extra))
        and len({each.id for each in extra}) == len(extra)
    )


def _without_choices(entry: Entry) -> Entry:
    entry = replace(entry, modifiers=(), switched_on=False, kept="")
    return replace(entry, contents=()) if isinstance(entry, Trait) else entry


def is_chosen_from(own: EntryModifier, listed: EntryModifier) -> bool:
    """Return whether a modifier is the listed one, on or off, at any whole level that it has."""
    is_a_level = own.levels == listed.levels or (listed.levels and _is_whole(own.levels))
    return bool(is_a_level) and own == replace(listed, enabled=own.enabled, levels=own.levels)


def _is_whole(level: Decimal) -> bool:
    return level >= 1 and not level % 1


def _is_same_thing(section: Section, was: Any, row: Any, catalogues: Catalogues) -> bool:
    """Return whether a row is still what it was, at most with other options of its catalogue."""
    free = {name: getattr(row, name) for name in _FREE_FIELDS[section]}
    kept = replace(was, **free, entry=replace(was.entry, switched_on=row.entry.switched_on))
    if kept == row:
        return True
    answered = placeholders.fill_blanks(kept, row.answers)
    return (
        replace(answered, entry=row.entry, answers={**row.answers, **was.answers}) == row
        and was.entry.id == row.entry.id
        and is_listed(section, was, catalogues)
        and is_listed(section, row, catalogues)
    )


def _are_choices_offered(row: Any, was: Any) -> bool:
    """Return whether a row's level, control number and default are among those on offer."""
    if isinstance(row, SkillRow):
        return row.chosen_default in (None, was and was.chosen_default)
    if isinstance(row, TraitRow):
        first = was or TraitRow.first(row.entry)
        numbers = CONTROL_NUMBERS[row.entry.control] if row.entry.control else ()
        return (
            (row.levels == first.levels or _is_whole(row.levels))
            and row.control_number in (first.control_number, None, *numbers)
            and row.enabled == first.enabled
        )
    return True


def _discounters(traits: Mapping[str, TraitRow], key: str) -> list[str]:
    """Return the keys of the containers around a trait that change what it costs."""
    around: list[str] = []
    while (key := traits[key].parent) in traits and key not in around:
        around.append(key)
    return [
        each
        for each in around
        if (row := traits[each]).entry.container == "alternatives"
        or row.entry.active_modifiers
        or not row.enabled
    ]


def as_it_left(left: Character, now: Sheet, catalogues: Catalogues) -> Character:
    """Return a character that comes back to its campaign, less what must be proposed there.

    It keeps what it did elsewhere only if it could have done all of that here, for no money.
    """
    own = now.character
    states = {}
    for key in left.build.items:
        was = left.play.items.get(key, ItemState())
        state = own.play.items.get(key, was)
        rounds = {name: getattr(was, name) for name in ("used", "thrown", "spare", "loaded")}
        states[key] = replace(state, **rounds)
    # What it spent elsewhere is proposed with what that bought.
    purse = max(own.play.money, left.play.money - left.ledger.held_money)
    then = replace(own, build=left.build, play=replace(own.play, items=states, money=purse))
    earlier = now.after(then)
    has_gained = (
        money.counts_gained(then, own)
        or money.price_of_change(then, own)
        or any(
            line.loaded + line.state.spare > kept.loaded + kept.state.spare
            for key, line in now.items.items()
            if (kept := earlier.items.get(key))
        )
    )
    is_allowed = not has_gained and not needs_approval(then, own, catalogues)
    return own if is_allowed and not worsened_problems(earlier, now) else then


def as_accepted(before: Sheet, after: Sheet) -> Sheet:
    """Return the sheet after a proposal, with what it changed counted as approved.

    What else had changed since the approval, even on the same row, still waits for a review.
    """
    terms, old, new = after.terms, before.character.build, after.character.build
    if terms.approved is None or terms.approved_costs is None:
        return after
    lists: dict[str, Any] = {
        name: _with_changes(getattr(terms.approved, name), getattr(old, name), getattr(new, name))
        for name in ("adjustments", "skills", "traits", "templates")
    }
    # Gear is bought and used up with no review, so its rows are seldom as they were approved.
    touched = {key: row for key, row in old.items.items() if row != new.items.get(key)}
    items = _with_changes({**terms.approved.items, **touched}, old.items, new.items)
    ruleset = terms.approved.ruleset if old.ruleset == new.ruleset else new.ruleset
    costs = Counter(terms.approved_costs)
    costs.update(after.points.costs)
    costs.subtract(before.points.costs)
    approved = Build(ruleset, items=items, **lists)
    costs_left = {key: cost for key, cost in costs.items() if cost}
    return compute(after.character, replace(terms, approved=approved, approved_costs=costs_left))


def _with_changes(
    base: Mapping[str, T], before: Mapping[str, T], after: Mapping[str, T]
) -> dict[str, T]:
    """Return `base` with each value that was as in `before` replaced by its value in `after`."""
    merged = {
        key: after.get(key) if base.get(key) == before.get(key) else base.get(key)
        for key in {**base, **after}
    }
    return {key: each for key, each in merged.items() if each is not None}
