"""What a character's campaign holds it to."""

from dataclasses import replace
from typing import Any

from charsheet.characters import models
from charsheet.formats import values
from rules.campaigns import ON_ITS_OWN, Terms
from rules.character import Build


def terms_of(record: models.Character, build: Build) -> Terms:
    campaign, version = record.campaign, record.approved
    if campaign is None:
        return ON_ITS_OWN
    if record.npc:
        return Terms(campaign.rules.for_npcs())
    terms = Terms(
        campaign.rules, campaign.pk, frozenset(s.slug for s in campaign.supplements.all())
    )
    if version is None:
        return terms
    approved = _sharing_rows(values.load(Build, version.build), build)
    return replace(terms, approved_costs=version.costs, approved=approved)


def _sharing_rows(approved: Build, build: Build) -> Build:
    """Most rows are the same in both. As one object they take no memory, and compare at once."""
    sections: dict[str, Any] = {}
    for section in ("skills", "traits", "items"):
        rows, current = getattr(approved, section), getattr(build, section)
        sections[section] = {
            k: current[k] if current.get(k) == row else row for k, row in rows.items()
        }
    return replace(approved, **sections)
