"""Loading a character's terms: its campaign's rules and supplements, and its approved build."""

from dataclasses import replace
from typing import Any

from charsheet.characters import models
from charsheet.formats import values
from charsheet.supplements.models import Entry
from rules.catalogue.templates.making import as_trait
from rules.catalogue.templates.template import Template
from rules.character import Build, Character
from rules.character.terms import NO_CAMPAIGN, Terms
from rules.sheet.creatures import CreatureTerms
from rules.traits import NET_COST_CONTAINERS


def terms_of(record: models.Character, character: Character) -> Terms:
    campaign, version = record.campaign, record.approved
    if record.kind == models.Kind.CREATURE:
        return CreatureTerms(campaign.rules.for_npcs()) if campaign else CreatureTerms()
    if campaign is None:
        return NO_CAMPAIGN
    if record.npc:
        return Terms(campaign.rules.for_npcs())
    slugs = (each.slug for each in campaign.supplements.all())
    allowed = frozenset((*slugs, *campaign.deleted_supplements.split()))
    terms = with_originals(Terms(campaign.rules, campaign.pk, allowed), character)
    if version is None:
        return terms
    approved = _share_equal_rows(values.load(Build, version.build), character.build)
    return replace(terms, approved_costs=version.costs, approved=approved)


def with_originals(terms: Terms, character: Character) -> Terms:
    """Add to the terms the catalogues' copies of the ancestries and meta-traits held or wished."""
    rows = [*character.build.traits.values(), *(each.trait for each in character.wishes.values())]
    wanted = {
        (row.source, row.entry.id)
        for row in rows
        if row and row.entry.container in NET_COST_CONTAINERS
        if row.source in (terms.supplements or ())
    }
    if wanted <= terms.originals.keys():
        return terms
    slugs, ids = zip(*wanted, strict=True)
    found = Entry.objects.filter(supplement__slug__in=slugs, kind="traits", key__in=ids)
    entries = found.select_related("supplement")
    originals = {(each.supplement.slug, each.key): each.stored for each in entries}
    for slug, template in applied_templates(character):
        keys = (k for k, row in template.traits.items() if (slug, row.entry.id) in wanted)
        originals |= {(slug, template.traits[k].entry.id): as_trait(template, k) for k in keys}
    return replace(terms, originals=originals)


def applied_templates(character: Character) -> list[tuple[str, Template]]:
    """Return a character's templates as they are now, each with the id of its supplement."""
    applied = {(each.source, each.id) for each in character.build.templates.values()}
    if not applied:
        return []
    slugs, ids = zip(*applied, strict=True)
    found = Entry.objects.filter(supplement__slug__in=slugs, kind="templates", key__in=ids)
    return [(each.supplement.slug, each.stored) for each in found.select_related("supplement")]


def _share_equal_rows(approved: Build, build: Build) -> Build:
    """Return the approved build, reusing the current build's object for each equal row.

    Most rows are the same in both. As one object they take no memory, and compare at once.
    """
    sections: dict[str, Any] = {}
    for section in ("skills", "traits", "items"):
        rows, current = getattr(approved, section), getattr(build, section)
        sections[section] = {
            k: current[k] if current.get(k) == row else row for k, row in rows.items()
        }
    return replace(approved, **sections)
