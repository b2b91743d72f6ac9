"""Looking things up in the catalogues that a character is offered, in their order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, cast

from django.db.models import Q, QuerySet

from charsheet.accounts.models import User
from charsheet.characters import models
from charsheet.characters.services.catalogues import offered_supplements
from charsheet.characters.store.campaign_terms import applied_templates
from charsheet.supplements.models import Entry, Supplement
from charsheet.supplements.store.search import fetch_first, search
from rules.character import ROW_TYPES, Section
from rules.character.bans import NO_BANS, Bans
from rules.edits.templates import loose_rows
from rules.entries.prerequisites import Prerequisite
from rules.gear import is_ammunition
from rules.sheet import Sheet
from rules.sheet.checklist import Advice, skill_row
from rules.skills import SkillRow

# The most entries that are read for one prerequisite, or one piece of advice.
MOST_READ = 200


@dataclass(frozen=True)
class Catalogue:
    """The supplements that one character may take entries from, in order of precedence."""

    # Where two have the same entry, the earlier one's is taken.
    supplements: list[Supplement]
    # Outside a campaign: the character's setting, and then the others that it draws on.
    first: Sequence[Supplement] = ()
    # What is never chosen for the character, to meet a prerequisite or follow advice.
    bans: Bans = NO_BANS
    # The sheet whose templates' options may also meet a prerequisite.
    sheet: Sheet | None = None
    _rows: dict[Prerequisite, list[Any]] = field(default_factory=dict)

    @classmethod
    def of(cls, user: User, record: models.Character, sheet: Sheet) -> "Catalogue":
        supplements = list(offered_supplements(user, record).distinct().order_by("pk"))
        if record.campaign:
            ordered = record.campaign.sort_supplements(supplements)
            return cls(ordered, bans=sheet.terms.rules.bans, sheet=sheet)
        by_slug, sources = (
            {x.slug: x for x in supplements},
            (x.row.source for x in sheet.rows.values()),
        )
        slugs = dict.fromkeys((record.setting, *sources) if record.setting else ())
        first = [by_slug[slug] for slug in slugs if slug in by_slug]
        return cls(
            [*first, *(each for each in supplements if each not in first)], first, sheet=sheet
        )

    def search(self, kinds: Sequence[str], typed: str) -> QuerySet[Entry]:
        return search(self.supplements, kinds, typed, self.first)

    def rows_for(self, need: Prerequisite) -> list[Any]:
        """Return new rows that might meet a prerequisite. `rules` tells which really do."""
        if need not in self._rows:
            self._rows[need] = [*self._new_rows(self._candidates(need)), *self._template_rows]
        return self._rows[need]

    def missing_row(self, advice: Advice) -> Any:
        """Return a new row for the skill or ammunition that the checklist asks for, or None."""
        if advice.default:
            rows = self._new_rows(self._named("skills", advice.default.skill.spellings))
            fitted = ((row, skill_row(advice, row.entry)) for row in rows)
            found = (replace(row, specialization=fit.specialization) for row, fit in fitted if fit)
        else:
            rows = self._new_rows(self._named("items", advice.missing.spellings - {""}))
            found = (row for row in rows if is_ammunition(row.entry, advice.missing))
        return next(found, None)

    @cached_property
    def _template_rows(self) -> list[Any]:
        """The traits and skills of the character's templates, while those are still offered."""
        if self.sheet is None:
            return []
        offered = {each.slug for each in self.supplements}
        return [
            row
            for slug, template in applied_templates(self.sheet.character)
            if slug in offered
            for row in loose_rows(template, self.sheet, slug)
            if not self.bans.cover(
                "skills" if isinstance(row, SkillRow) else "traits", row.source, row.entry
            )
        ]

    def _named(self, kind: str, spellings: frozenset[str]) -> QuerySet[Entry]:
        tests = [Q(keywords__contains=each) for each in spellings]
        return self.search([kind], "").filter(Q(pk=None) | Q(*tests, _connector=Q.OR))

    def _candidates(self, need: Prerequisite) -> QuerySet[Entry]:
        """Return the entries whose kind and name might meet a prerequisite."""
        kind = "traits" if need.kind == "trait" else "skills"
        is_one_name = not need.name.negated and "," not in need.name.words
        typed = need.name.words if is_one_name else ""
        found = search(self.supplements, [kind], typed, self.first, anywhere=True)
        if need.kind in ("trait", "skill"):
            return found.exclude(category="spells")
        return found.filter(category="spells")

    def _new_rows(self, found: QuerySet[Entry]) -> Iterator[Any]:
        entries = fetch_first(found, self.supplements, MOST_READ)
        entries.sort(key=lambda entry: self.supplements.index(entry.supplement))
        allowed = (x for x in entries if not self.bans.cover(x.kind, x.supplement.slug, x.value))
        return map(new_row, allowed)


def new_row(entry: Entry) -> Any:
    """Return a sheet row with a copy of a catalogue entry, and a pointer to its source."""
    row = ROW_TYPES[cast(Section, entry.kind)].first(entry.value)
    return replace(row, source=entry.supplement.slug, edition=entry.edition)
