"""What a character may copy from, and what has changed there since it did."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import models, store
from charsheet.core.idempotency import atomic
from charsheet.supplements.models import Entry, Supplement
from rules.campaign.proposals import is_chosen_from
from rules.character import ROW_TYPES, Character, Section
from rules.core.text import Text
from rules.entries import EntryModifier

# A row's section, key, supplement, entry id and edition.
CopiedRow = tuple[Section, str, str, str, str]


class Update(NamedTuple):
    """A row on a sheet, and the catalogue entry that has changed since the row was copied."""

    section: Section
    key: str
    entry_pk: int


@dataclass(frozen=True)
class Copies:
    """The rows that a character copied from catalogues, and the catalogues that it is offered."""

    # The id of the user who would update them.
    user: int
    campaign: int | None
    npc: bool
    copied: tuple[CopiedRow, ...]

    @classmethod
    def on(cls, user: int, record: models.Character, character: Character) -> "Copies":
        copied = [
            (section, key, row.source, row.entry.id, row.edition)
            for section in ROW_TYPES
            for key, row in getattr(character.build, section).items()
            if row.source
        ]
        return cls(user, record.campaign_id, record.npc, tuple(copied))

    @cached_property
    def updates(self) -> list[Update]:
        if not self.copied:
            return []
        allowed = access.supplements_to_build_from(self.user, self.campaign, self.npc)
        sources = Supplement.objects.filter(allowed, slug__in={row[2] for row in self.copied})
        return _find_updates(self.copied, frozenset(sources.values_list("pk", "revision")))


@lru_cache(maxsize=50)
def _find_updates(
    copied: tuple[CopiedRow, ...], sources: frozenset[tuple[int, int]]
) -> list[Update]:
    """Return an update for each copied row whose entry now has another edition.

    Each source is an id and a revision, so a cached answer never goes out of date.
    """
    sections, _, _, ids, _ = map(set, zip(*copied, strict=True))
    entries = Entry.objects.filter(supplement__in=dict(sources), kind__in=sections, key__in=ids)
    found = entries.values_list("supplement__slug", "kind", "key", "edition", "pk")
    current = {(slug, kind, id): (edition, pk) for slug, kind, id, edition, pk in found}
    return [
        Update(section, key, now[1])
        for section, key, slug, id, edition in copied
        if (now := current.get((slug, section, id))) and now[0] != edition
    ]


def refresh_sheets(slug: str, **signal: Any) -> None:
    """Renew the revision of each sheet that copied from a supplement, so its page shows updates."""
    copies = (
        each.objects.filter(source=slug) for each in (models.Skill, models.Trait, models.Item)
    )
    pks = {pk for rows in copies for pk in rows.values_list("character", flat=True).distinct()}
    with atomic():
        store.lock(pks)
        models.Character.objects.filter(pk__in=pks).update_with_revision()


def offered_supplements(user: User, record: models.Character) -> QuerySet[Supplement]:
    """Return the supplements that a user may build a character from."""
    return Supplement.objects.filter(
        access.supplements_to_build_from(user.pk, record.campaign_id, record.npc)
    )


class TrustedCatalogues:
    """The supplements whose entries a character's player may take with no GM's agreement."""

    def __init__(self, record: models.Character) -> None:
        self._record = record
        self._found: dict[tuple[Section, str, str], Any] = {}

    # Most edits look nothing up, and building these two queries takes a millisecond.
    @cached_property
    def supplements(self) -> QuerySet[Supplement]:
        return Supplement.objects.filter(access.supplements_to_trust(self._record))

    @cached_property
    def _entries(self) -> QuerySet[Entry]:
        return Entry.objects.filter(supplement__in=self.supplements)

    def find(self, section: Section, source: str, id: str) -> Any:
        if (section, source, id) not in self._found:
            entry = self._entries.filter(supplement__slug=source, kind=section, key=id).first()
            self._found[section, source, id] = entry and entry.value
        return self._found[section, source, id]

    def has_modifier(self, modifier: EntryModifier) -> bool:
        listed = self._entries.filter(kind="modifiers", key=modifier.id)
        return any(is_chosen_from(modifier, each.value) for each in listed)

    def has_ammunition(self, name: Text) -> bool:
        named = Q(name_en__in=name.spellings) | Q(name_es__in=name.spellings)
        return self._entries.filter(named, kind="items", category="ammunition").exists()


def source_entries(copied: Sequence[tuple[str, str, Any]]) -> QuerySet[Entry]:
    """Return the entries that these rows, each with its section and key, may be copies of."""
    return _entries(
        {row.source for _, _, row in copied},
        {section for section, _, _ in copied},
        {row.entry.id for _, _, row in copied},
    )


def _entries(slugs: Iterable[str], kinds: Iterable[str], ids: Iterable[str]) -> QuerySet[Entry]:
    # Without the kind, the index is no use and each supplement is read whole.
    return Entry.objects.filter(supplement__slug__in=slugs, kind__in=kinds, key__in=ids)
