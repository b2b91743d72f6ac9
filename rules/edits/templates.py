"""Applying a template to a character. Templates stack."""

from dataclasses import replace
from typing import Any

from rules.catalogue.templates.picks import Plan
from rules.catalogue.templates.template import SECTIONS
from rules.character import AppliedTemplate, Character, with_build
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import fingerprint
from rules.edits import items
from rules.edits.spending import options_left, spend
from rules.entries import Row
from rules.gear import HANDS
from rules.sheet import Sheet
from rules.skills import SkillRow
from rules.traits import TraitRow


def apply(sheet: Sheet, plan: Plan, source: str, key: str, language: str) -> Character:
    """Add a template's rows, attributes and notes to a character, as the plan picks them.

    `source` is the template's supplement. With an empty `key`, its rows keep their own keys.
    """
    template, own = plan.template, sheet.character
    keys = {each: fingerprint(f"{key} {each}") if key else each for each in _keys_to_add(plan)}
    lists = {section: _MergingList(getattr(own.build, section)) for section in SECTIONS}
    if has_two_ancestries(own, plan) and not plan.picks.keeps_ancestry:
        lists["traits"].rows |= {
            k: replace(x, enabled=False) for k, x in _ancestries(own.build.traits)
        }
    for each, new_key in keys.items():
        row = plan.filled_row(each)
        parent = next((keys[k] for k in template.path_to_top(row.parent) if k in keys), "")
        placed = replace(row, parent=parent, source=_source_of(row, sheet, source))
        lists[template.section_of(each)].add(new_key, placed)
    bought, ruleset = dict(own.build.adjustments), own.build.ruleset
    for id in (id for id in template.adjustments if id in sheet.attributes):
        bought[id] = bought.get(id, 0) + template.adjustments[id]
    unmet = tuple(template.rows[each].name for each in plan.unmet)
    applied = AppliedTemplate(template.name, source, template.id, unmet)
    changes: dict[str, Any] = {section: each.rows for section, each in lists.items()}
    build = replace(
        own.build,
        ruleset=replace(ruleset, body=template.body or ruleset.body),
        adjustments={id: amount for id, amount in bought.items() if amount},
        templates={**own.build.templates, key or "template": applied},
        **changes,
    )
    notes = "\n\n".join(filter(None, (own.profile.notes, template.notes.read(language))))
    character = with_build(replace(own, profile=replace(own.profile, notes=notes)), build)
    character = _equip(character, [keys[each] for each in template.in_use if each in keys])
    if not plan.picks.spends_the_rest:
        return character
    extras = {
        fingerprint(f"{key} {each}"): replace(row, parent="", source=_source_of(row, sheet, source))
        for each, row in options_left(plan).items()
    }
    return spend(sheet.after(character), extras)


def _source_of(row: Row, sheet: Sheet, template_source: str) -> str:
    """Return the supplement to record as a row's source: its own if allowed, or the template's.

    To allow a template is to allow its rows, whichever supplement they were copied from.
    """
    allowed = sheet.terms.supplements
    is_allowed = allowed is None or row.source in allowed
    return row.source if row.source and is_allowed else template_source


def has_two_ancestries(character: Character, plan: Plan) -> bool:
    """Return whether the plan would give an ancestry to a character that has one."""
    taken = {
        key: plan.template.traits[key] for key in _keys_to_add(plan) if key in plan.template.traits
    }
    return bool(_ancestries(character.build.traits) and _ancestries(taken))


def _ancestries(rows: Any) -> list[tuple[str, TraitRow]]:
    return [
        (k, row) for k, row in rows.items() if row.entry.container == "ancestry" and row.enabled
    ]


def _keys_to_add(plan: Plan) -> list[str]:
    """Return the keys of the plan's rows, less the choices and any group left empty."""
    template = plan.template

    def is_kept(key: str) -> bool:
        entry = template.rows[key].entry
        is_a_group = key not in template.items and entry.container in (True, "group")
        holds = (each for each in plan.walk(plan.taken(key)) if not template.children(each))
        return key not in template.choices and (not is_a_group or next(holds, None) is not None)

    return list(filter(is_kept, plan.walk()))


def _equip(character: Character, keys: list[str]) -> Character:
    """Make those items ready. What there is no hand for stays carried."""
    rows, states = character.build.items, character.play.items
    free = HANDS - sum(rows[k].entry.hands for k, x in states.items() if x.whereabouts == "ready")
    for key in keys:
        if key in rows and (hands := rows[key].entry.hands) <= max(free, 0):
            character, free = items.with_state(character, key, whereabouts="ready"), free - hands
    return character


class _MergingList:
    """One of a build's lists, which merges a row that it already has."""

    def __init__(self, rows: Any) -> None:
        self.rows = dict(rows)
        self.last = max((row.position for row in rows.values()), default=0)
        self.known = {same: key for key, row in rows.items() for same in _identities(row)}

    def add(self, key: str, row: Any) -> None:
        same = next((self.known[each] for each in _identities(row) if each in self.known), None)
        if same is None:
            if len(self.rows) >= limits.ROWS:
                raise Refusal("too_many_rows", limit=limits.ROWS)
            self.last += 1
            self.rows[key] = replace(row, position=self.last)
            self.known |= dict.fromkeys(_identities(row), key)
        elif isinstance(row, SkillRow):
            self.rows[same] = replace(self.rows[same], points=self.rows[same].points + row.points)
        elif row.level is not None:
            self.rows[same] = replace(self.rows[same], levels=self.rows[same].levels + row.levels)


def _identities(row: Any) -> list[object]:
    """Return the values by which a row is recognized as a duplicate.

    A skill is told by its name. A trait is the same only as the same catalogue entry.
    """
    if row.entry.container:
        return []
    if isinstance(row, SkillRow):
        entry, names = row.entry, row.entry.name.spellings
        family = entry.is_magic, entry.kind == "technique" and entry.defaults
        return [(x, y, family) for x in sorted(names) for y in sorted(row.specialization.spellings)]
    is_listed = isinstance(row, TraitRow) and row.source
    return [(row.source, row.entry.id, row.name, row.parent)] if is_listed else []
