"""What a GM should look at in a character: its differences, and what is unusual."""

from collections import defaultdict
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from django.utils.translation import gettext as _

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters.display.history_text import difference_text
from charsheet.characters.forms.sections import SECTIONS
from charsheet.characters.services.catalogues import source_entries
from charsheet.characters.store.campaign_terms import applied_templates
from charsheet.party.display.house_rules_text import house_rules_text
from charsheet.supplements.display import entry_facts
from charsheet.supplements.models import Supplement
from charsheet.wording.numbers import number, signed_money, text
from rules.character import Build
from rules.core.text import fingerprint
from rules.edits.updates import with_row_choices
from rules.sheet import Sheet
from rules.sheet.differences import Difference
from rules.sheet.folders import is_folder
from rules.sheet.house_rules import house_rules


class ReviewLine(NamedTuple):
    """One difference from the approved build, in words, with any edits to the row's entry."""

    key: str
    sentence: str
    edits: list[str]

    @property
    def digest(self) -> str:
        """A hash of the line, to tell whether the GM's page has already shown it."""
        return fingerprint(repr(self))


class Finding(NamedTuple):
    """Something unusual to show the GM. `key` is what a comment on it goes by."""

    key: str
    heading: str
    details: list[str]
    section: str
    kind: Literal["custom", "differs"] = "differs"
    # Whether it was just so in the build that a GM last approved.
    was_approved: bool = False


def unusual_entries(sheet: Sheet, user: User) -> list[Finding]:
    """Report the rows that are custom entries, or that differ from their catalogue."""
    rows: list[tuple[str, str, Any]] = [
        (section, key, row)
        for section in SECTIONS
        for key, row in getattr(sheet.character.build, section).items()
        if not is_folder(row.entry)
    ]
    units, readable = user.units, Supplement.objects.filter(access.supplements_to_view(user))
    entries = source_entries(rows).filter(supplement__in=readable).prefetch_related("supplement")
    catalogue = {(each.supplement.slug, each.kind, each.key): each.value for each in entries}
    offered = _template_entries(sheet)
    findings = []
    for section, key, row in rows:
        named, listing = {"name": text(row.name)}, (row.source, section, row.entry.id)
        known = [*filter(None, [catalogue.get(listing)]), *offered.get(listing, ())]
        listed = [replace(with_row_choices(each, row), kept=row.entry.kept) for each in known]
        if row.entry in listed:
            continue
        was_approved = _is_as_approved(sheet, section, key, row)
        if listed:
            heading = _("%(name)s differs from its catalogue.") % named
            details = entry_facts.describe_changes(listed[0], row.entry, units)
        else:
            heading, details = _("%(name)s is a custom entry.") % named, _facts(row.entry, units)
        kind: Literal["custom", "differs"] = "differs" if listed else "custom"
        findings.append(Finding(key, heading, details, section, kind, was_approved))
    return findings


def _is_as_approved(sheet: Sheet, section: str, key: str, row: Any) -> bool:
    """Return whether the approved build had this row's entry, at whatever level."""
    approved = sheet.terms.approved
    was = getattr(approved, section).get(key) if approved else None
    return was is not None and replace(was.entry, switched_on=row.entry.switched_on) == row.entry


def _template_entries(sheet: Sheet) -> dict[tuple[str, str, str], list[Any]]:
    """Return the entries of the applied templates that the campaign allows.

    They are keyed by source, section and id.
    """
    allowed, entries = sheet.terms.supplements, defaultdict(list)
    for slug, template in applied_templates(sheet.character):
        for key, row in template.rows.items() if allowed is None or slug in allowed else ():
            for source in {row.source or slug, slug}:
                entries[source, template.section_of(key), row.entry.id].append(row.entry)
    return entries


def overridden_choices(sheet: Sheet) -> list[Finding]:
    """Report the applied templates whose choices were not met."""
    heading = _("Choices of the template %(name)s were overridden.")
    approved = sheet.terms.approved.templates if sheet.terms.approved else {}
    return [
        Finding(
            key,
            heading % {"name": text(each.name)},
            [*map(text, each.unmet)],
            "templates",
            was_approved=approved.get(key) == each,
        )
        for key, each in sheet.character.build.templates.items()
        if each.unmet
    ]


def outside_gains(sheet: Sheet) -> list[Finding]:
    """Report the gear and money gained outside the campaign, which await approval."""
    awaited = (line for line in sheet.items.values() if line.row.approval == "awaited")
    details = [f"{text(line.name)} ×{number(line.count)}" for line in awaited]
    if held := sheet.character.ledger.held_money:
        details.append(f"{_('Money')} {signed_money(held)}")
    heading = _("It came by these while it was out of the campaign.")
    return [Finding("about-gains", heading, details, "items")] if details else []


def own_rules(sheet: Sheet) -> list[Finding]:
    """Report how the sheet's own rules differ from the standard ones.

    Another formula, cost or size changes what points buy, as surely as a custom trait does.
    """
    details = house_rules_text(house_rules(sheet))
    heading, approved = _("The sheet has rules of its own."), sheet.terms.approved
    is_same = approved is not None and approved.ruleset == sheet.character.build.ruleset
    finding = Finding("about-rules", heading, details, "ruleset", was_approved=is_same)
    return [finding] if details else []


def review_lines(
    differences: list[Difference],
    approved: Build | None,
    sheet: Sheet,
    units: str,
    with_facts: bool = False,
) -> list[ReviewLine]:
    """Word each difference. `with_facts`, a new row says all that its entry is."""
    lines = []
    for each in differences:
        details = _entry_edits(each, approved, sheet, units)
        if with_facts and each.kind == "added" and each.section in SECTIONS:
            details = _facts(sheet.rows[each.key].row.entry, units)
        lines.append(ReviewLine(each.key, difference_text(each), details))
    return lines


def _facts(entry: Any, units: str) -> list[str]:
    return [f"{label}: {fact}" for label, fact in entry_facts.facts(entry, units).items()]


def _entry_edits(
    difference: Difference, approved: Build | None, sheet: Sheet, units: str
) -> list[str]:
    """Word how a row's name and entry changed, which its level and cost don't show."""
    if difference.kind != "changed" or difference.section not in SECTIONS or approved is None:
        return []
    old, new = (
        getattr(each, difference.section)[difference.key]
        for each in (approved, sheet.character.build)
    )
    renamed = [f"{text(old.name)} → {text(new.name)}"] if old.name != new.name else []
    return renamed + entry_facts.describe_changes(old.entry, new.entry, units)
