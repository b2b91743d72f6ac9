"""Importing a weapon table: reading it against a supplement, and then writing it."""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from charsheet.accounts.models import User
from charsheet.formats import values
from charsheet.formats.catalogue_files import Track, open_file, read_entries
from charsheet.formats.tables.reading import Choices, Reading
from charsheet.supplements import store
from charsheet.supplements.models import Draft, Supplement
from charsheet.supplements.services import editing
from charsheet.supplements.services.bundled import read_bundled
from charsheet.supplements.services.progress import tracked
from rules import supplements
from rules.equipment import Item
from rules.refusals import Refusal
from rules.skills import Skill
from rules.text import Text

DRAFT_LIFETIME = timedelta(days=2)
DRAFTS_KEPT = 10


def with_known_materials(supplement: supplements.Supplement) -> supplements.Supplement:
    """Steel needn't be explained to a new supplement: the bundled ones know it."""
    known = (material for each in read_bundled() for material in each.materials)
    return replace(supplement, materials=(*supplement.materials, *known))


def known_skills(supplement: supplements.Supplement) -> list[Skill]:
    return [skill for each in (supplement, *read_bundled()) for skill in each.skills]


def read(
    content: bytes, supplement: supplements.Supplement, choices: Choices, track: Track = iter
) -> Reading:
    known = with_known_materials(supplement)
    return read_entries(content, known, known_skills(supplement), choices, track)


@dataclass(frozen=True)
class Import:
    """A file that was read against a supplement. Nothing is locked until it is written."""

    # None for a supplement that the import makes.
    record: Supplement | None
    state: object
    outline: supplements.Supplement
    reading: Reading

    @classmethod
    def of(
        cls,
        content: bytes,
        choices: Choices,
        record: Supplement | None,
        name: str,
        track: Track = iter,
    ) -> "Import":
        state = store.state_of(record) if record else None
        target = _target(record, name)
        return cls(
            record,
            state,
            record.outline if record else target,
            read(content, target, choices, track),
        )

    def rows(self, leave_out_bad_rows: bool, track: Track = iter) -> store.Rows:
        reading, outline = self.reading, self.outline
        if reading.has_errors and not leave_out_bad_rows:
            raise Refusal("table_has_errors")
        if not (entries := reading.weapons):
            raise Refusal("no_weapons")
        known = with_known_materials(outline)
        named = {each.material for each in entries if isinstance(each, Item) and each.material}
        borrowed = {known.material(name) for name in named if not outline.material(name)}
        changes: dict[str, Any] = {
            kind: tuple(each for each in entries if type(each) is entry_type)
            for kind, entry_type in supplements.LISTS.items()
        }
        changes["materials"] = (*outline.materials, *(m for m in known.materials if m in borrowed))
        return store.Rows.of(replace(outline.defining(reading.new_properties), **changes), track)

    @transaction.atomic
    def write(self, rows: store.Rows, owner: User | None) -> Supplement:
        if self.record is None:
            return editing.create_from(owner, rows)
        editing.lock_unchanged(self.record, self.state)
        store.add(self.record, rows)
        return self.record


def _target(record: Supplement | None, name: str) -> supplements.Supplement:
    return store.load(record) if record else supplements.Supplement(name=Text(name))


def start_draft(*, user: User, supplement: Supplement | None, name: str, content: bytes) -> Draft:
    """Raises the Refusal of a file that no choice in the preview could mend."""
    try:
        open_file(content)
    except Refusal as refusal:
        if refusal.code != "not_text":
            raise
    Draft.objects.filter(made_at__lt=timezone.now() - DRAFT_LIFETIME).delete()
    older = user.drafts.order_by("-pk").values_list("pk", flat=True)[DRAFTS_KEPT:]
    Draft.objects.filter(pk__in=list(older)).delete()
    return user.drafts.create(supplement=supplement, name=name, content=content)


def target_of(draft: Draft) -> supplements.Supplement:
    return _target(draft.supplement, draft.name)


def choices_of(draft: Draft) -> Choices:
    return values.load(Choices, draft.choices)


def decide(draft: Draft, **decided: Any) -> None:
    draft.choices = values.dump(replace(choices_of(draft), **decided))
    draft.save(update_fields=["choices"])


def read_draft(draft: Draft) -> Reading:
    track = partial(tracked, user=draft.owner_id)
    return read(bytes(draft.content), target_of(draft), choices_of(draft), track)


def finish_draft(*, user: User, pk: int, leave_out_bad_rows: bool) -> tuple[Supplement, Reading]:
    draft = get_object_or_404(user.drafts, pk=pk)
    into = draft.supplement and get_object_or_404(editing.editable(user), pk=draft.supplement_id)
    first_half = partial(tracked, user=user.pk, end=0.5)
    pending = Import.of(bytes(draft.content), choices_of(draft), into, draft.name, first_half)
    rows = pending.rows(leave_out_bad_rows, partial(tracked, user=user.pk, start=0.5))
    with transaction.atomic():
        # Whoever deletes the draft imports it, so that two tabs can't both.
        get_object_or_404(user.drafts.select_for_update().only("pk"), pk=pk).delete()
        return pending.write(rows, owner=user), pending.reading
