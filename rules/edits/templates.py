"""Applying a template to a character. Templates stack."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from rules.campaign import size_limits, validation
from rules.catalogue.templates.instructions import find_instructions
from rules.catalogue.templates.picks import Plan
from rules.catalogue.templates.template import SECTIONS, Template
from rules.character import AppliedTemplate, Character, with_build
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import fingerprint
from rules.edits import items, prerequisites
from rules.edits.merging import MergingList
from rules.edits.spending import options_left, spend
from rules.entries import Row
from rules.gear import HANDS
from rules.sheet import Sheet
from rules.skills import SkillRow
from rules.traits import TraitRow


class Outcome(NamedTuple):
    """A sheet at each stage of applying a template."""

    given: Sheet
    with_prerequisites: Sheet
    # With the rest of the points spent, if the picks ask for that.
    finished: Sheet


def apply(
    sheet: Sheet,
    plan: Plan,
    source: str,
    key: str,
    language: str,
    catalogue: prerequisites.Catalogue | None = None,
) -> Outcome:
    """Add what a plan picks, buy its prerequisites, and spend what is left if it asks for that.

    Prerequisites come from the template's own options, or else from `catalogue`.
    """
    character = add_picks(sheet, plan, source, key, language)
    size_limits.check_work(character.build, sheet.character.build)
    given = met = sheet.after(character)

    if not plan.picks.leaves_prerequisites and given.points.unspent > 0:
        problems = validation.worsened_problems(sheet, given)
        if lacking := [each.subject for each in problems if each.code == "unmet_prerequisite"]:
            own = list(loose_rows(plan.template, sheet, source))
            met = _meet(
                given, lacking, lambda need: [*own, *(catalogue(need) if catalogue else ())]
            )
    if not plan.picks.spends_the_rest:
        return Outcome(given, met, met)
    extras = {
        row_key(key, each): replace(row, parent="", source=_source_of(row, sheet, source))
        for each, row in options_left(plan).items()
    }
    return Outcome(given, met, met.after(spend(met, extras)))


def add_picks(sheet: Sheet, plan: Plan, source: str, key: str, language: str) -> Character:
    """Add a template's rows, attributes, notes and instructions, as the plan picks them.

    `source` is the template's supplement. With an empty `key`, its rows keep their own keys.
    """
    template, own = plan.template, sheet.character
    bought, ruleset = dict(own.build.adjustments), own.build.ruleset
    for id in (id for id in template.adjustments if id in sheet.attributes):
        bought[id] = bought.get(id, 0) + template.adjustments[id]
    unmet = tuple(template.rows[each].name for each in plan.given_to(own.build.traits).unmet)
    to_do = {row_key(key, each): words for each, words in find_instructions(plan).items()}
    applied = AppliedTemplate(template.name, source, template.id, unmet, to_do)
    build = replace(
        own.build,
        ruleset=replace(ruleset, body=template.body or ruleset.body),
        adjustments={id: amount for id, amount in bought.items() if amount},
        templates={**own.build.templates, key or "template": applied},
        **_merged_lists(sheet, plan, source, key),
    )
    notes = "\n\n".join(filter(None, (own.profile.notes, template.notes.read(language))))
    character = with_build(replace(own, profile=replace(own.profile, notes=notes)), build)
    return _equip(character, [row_key(key, each) for each in template.in_use])


def row_key(key: str, own_key: str) -> str:
    """Return the key on the sheet of a row of the template that was applied under `key`."""
    return fingerprint(f"{key} {own_key}") if key else own_key


def loose_rows(template: Template, sheet: Sheet, source: str) -> Iterator[SkillRow | TraitRow]:
    """Yield each of a template's traits and skills as it would be bought on its own."""
    listed: list[SkillRow | TraitRow] = [*template.traits.values(), *template.skills.values()]
    for row in (row for row in listed if not row.entry.container):
        loose = replace(row, parent="", source=_source_of(row, sheet, source))
        if isinstance(loose, SkillRow):
            yield replace(loose, points=SkillRow.first(loose.entry).points)
        elif loose.enabled:
            yield loose


def _meet(sheet: Sheet, keys: Iterable[str], catalogue: prerequisites.Catalogue) -> Sheet:
    """Buy those rows' prerequisites, unless that overspends or breaks another rule."""
    character = prerequisites.meet(sheet, keys, catalogue)
    if character is sheet.character:
        return sheet
    after = sheet.after(character)
    return sheet if validation.worsened_problems(sheet, after) else after


def _merged_lists(sheet: Sheet, plan: Plan, source: str, key: str) -> dict[str, Any]:
    """Return the sheet's lists, by section, with the plan's rows merged into them."""
    template, build = plan.template, sheet.character.build
    own = {section: getattr(build, section) for section in SECTIONS}
    if has_two_ancestries(sheet.character, plan) and not plan.picks.keeps_ancestry:
        replaced = {k: replace(row, enabled=False) for k, row in _ancestries(build.traits)}
        own["traits"] = {**build.traits, **replaced}
    keys = {each: row_key(key, each) for each in plan.walk() if each not in template.choices}
    merged = {}
    for section in SECTIONS:
        rows, groups = MergingList(own[section]), []
        for each in (each for each in keys if each in getattr(template, section)):
            row = plan.filled_row(each)
            parent = next((keys[k] for k in template.path_to_top(row.parent) if k in keys), "")
            rows.add(keys[each], replace(row, parent=parent, source=_source_of(row, sheet, source)))
            if section != "items" and row.entry.container in (True, "group"):
                groups.append(keys[each])
        rows.drop_empty_groups(groups)
        if len(rows.rows) > limits.ROWS:
            raise Refusal("too_many_rows", limit=limits.ROWS)
        merged[section] = rows.rows
    return merged


def _source_of(row: Row, sheet: Sheet, template_source: str) -> str:
    """Return the supplement to record as a row's source: its own if allowed, or the template's.

    To allow a template is to allow its rows, whichever supplement they were copied from.
    """
    allowed = sheet.terms.supplements
    is_allowed = allowed is None or row.source in allowed
    return row.source if row.source and is_allowed else template_source


def has_two_ancestries(character: Character, plan: Plan) -> bool:
    """Return whether the plan would give an ancestry to a character that has one."""
    listed = plan.template.traits
    taken = {key: listed[key] for key in plan.walk() if key in listed}
    return bool(_ancestries(character.build.traits) and _ancestries(taken))


def _ancestries(rows: Any) -> list[tuple[str, TraitRow]]:
    return [
        (k, row) for k, row in rows.items() if row.entry.container == "ancestry" and row.enabled
    ]


def _equip(character: Character, keys: list[str]) -> Character:
    """Make those items ready. What there is no hand for stays carried."""
    rows, states = character.build.items, character.play.items
    free = HANDS - sum(rows[k].entry.hands for k, x in states.items() if x.whereabouts == "ready")
    for key in keys:
        if key in rows and (hands := rows[key].entry.hands) <= max(free, 0):
            character, free = items.with_state(character, key, whereabouts="ready"), free - hands
    return character
