"""Taking a character's build from a file, as when it comes back from another program."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.character import Build, Character, with_build
from rules.gear import ItemState
from rules.sheet import Sheet


def take_from_file(sheet: Sheet, read: Character) -> Character:
    """Replace the build and profile with those read from a file.

    The ledger, the wishes and what play has done to the character stay.
    """
    own = sheet.character
    keys: dict[str, str] = {}
    sections: dict[str, Any] = {}
    for section in ("traits", "skills", "items"):
        old, new = getattr(own.build, section), getattr(read.build, section)
        keys |= _match_keys(old, new)
        sections[section] = _merge_rows(old, new, keys)
    states = dict(own.play.items)
    for key, row in read.build.items.items():
        state, kept = read.play.items.get(key, ItemState()), keys.get(key, key)
        if kept not in own.build.items:
            states[kept] = state
        elif row.quantity != own.build.items[kept].quantity:
            # The file's quantity is what is left, so its used and thrown counts go with it.
            states[kept] = replace(states.get(kept, state), used=state.used, thrown=state.thrown)
    profile = replace(
        read.profile,
        name=read.profile.name or own.profile.name,
        portrait=read.profile.portrait or own.profile.portrait,
        setting=read.profile.setting or own.profile.setting,
    )
    taken = replace(own, profile=profile, play=replace(own.play, items=states), kept=read.kept)
    return with_build(
        taken,
        replace(_keep_campaign_rules(sheet, read.build), templates=own.build.templates, **sections),
    )


def _keep_campaign_rules(sheet: Sheet, read: Build) -> Build:
    """Return the file's build, but with the sheet's attributes or body if a campaign sets them."""
    own, campaign = sheet.character.build, sheet.terms.rules
    ruleset, bought = read.ruleset, read.adjustments
    if campaign.attributes:
        in_the_file = {each.id for each in ruleset.definitions}
        sources = {id: read if id in in_the_file else own for id in sheet.attributes}
        bought = {id: x.adjustments[id] for id, x in sources.items() if id in x.adjustments}
        ruleset = replace(ruleset, attributes=own.ruleset.attributes)
    if campaign.body:
        ruleset = replace(ruleset, body=own.ruleset.body)
    return replace(read, ruleset=ruleset, adjustments=bought)


def _match_keys(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, str]:
    """Map each new key to the key of the vanished row of the same name, if there is one."""
    gone: dict[str, list[str]] = {}
    for key in (key for key in old if key not in new):
        for spelling in old[key].name.spellings:
            gone.setdefault(spelling, []).append(key)
    replacing: dict[str, str] = {}
    for key in (key for key in new if key not in old):
        alike = (each for name in sorted(new[key].name.spellings) for each in gone.get(name, ()))
        if found := next((each for each in alike if each not in replacing), None):
            replacing[found] = key
    return {key: found for found, key in replacing.items()}


def _merge_rows(
    old: Mapping[str, Any], new: Mapping[str, Any], keys: Mapping[str, str]
) -> dict[str, Any]:
    """Return the file's rows under their matched keys, with new ones last.

    A row that stays keeps its place, so that one new row doesn't change all the others.
    """
    last = max((row.position for row in old.values()), default=0)
    rows = {}
    for key in sorted(new, key=lambda key: new[key].position):
        row, key = new[key], keys.get(key, key)
        last += key not in old
        position = old[key].position if key in old else last
        rows[key] = replace(row, position=position, parent=keys.get(row.parent, row.parent))
    return rows
