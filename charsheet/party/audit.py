"""What a GM should look at in a character, beyond its differences."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from charsheet.characters.sections import SECTIONS
from charsheet.supplements import describing
from charsheet.supplements.models import Entry
from charsheet.ui.numbers import text
from rules.character import Build
from rules.differences import Difference
from rules.edits.updates import as_chosen
from rules.sheet import Sheet


class Finding(NamedTuple):
    key: str
    heading: str
    details: list[str]


def unusual_entries(sheet: Sheet, units: str) -> list[Finding]:
    """Rows that were made up, or that are not as their catalogue has them."""
    rows: list[tuple[str, str, Any]] = [
        (section, key, row)
        for section in SECTIONS
        for key, row in getattr(sheet.character.build, section).items()
    ]
    entries = Entry.objects.filter(
        supplement__slug__in={row.source for _, _, row in rows},
        key__in={row.entry.id for _, _, row in rows},
    ).prefetch_related("supplement")
    catalogue = {(each.supplement.slug, each.kind, each.key): each for each in entries}

    findings = []
    for section, key, row in rows:
        original, named = (
            catalogue.get((row.source, section, row.entry.id)),
            {"name": text(row.name)},
        )
        if original is None:
            facts = [
                f"{label}: {fact}" for label, fact in describing.facts(row.entry, units).items()
            ]
            findings.append(Finding(key, _("%(name)s is a custom entry.") % named, facts))
        elif (listed := as_chosen(original.value, row)) != row.entry:
            changes = describing.changes(listed, row.entry, units)
            findings.append(
                Finding(key, _("%(name)s differs from its catalogue.") % named, changes)
            )
    return findings


def edits_to(difference: Difference, approved: Build | None, sheet: Sheet, units: str) -> list[str]:
    """How a row's name and entry changed, which its level and cost don't show."""
    if difference.kind != "changed" or difference.section not in SECTIONS or approved is None:
        return []
    old, new = (
        getattr(each, difference.section)[difference.key]
        for each in (approved, sheet.character.build)
    )
    renamed = [f"{text(old.name)} → {text(new.name)}"] if old.name != new.name else []
    return renamed + describing.changes(old.entry, new.entry, units)
