"""Importing a weapon table: reading it against a supplement, and then writing it."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from charsheet.accounts.models import User
from charsheet.formats import values
from charsheet.formats.catalogue_files import open_file, read_entries
from charsheet.formats.tables.weapons import Choices, Reading
from charsheet.supplements import store
from charsheet.supplements.models import Draft, Supplement
from charsheet.supplements.services import editing
from charsheet.supplements.services.bundled import read_bundled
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


def read(content: bytes, supplement: supplements.Supplement, choices: Choices) -> Reading:
    known = with_known_materials(supplement)
    return read_entries(content, known, known_skills(supplement), choices)


def write(record: Supplement, reading: Reading, leave_out_bad_rows: bool) -> None:
    """All or nothing. Call it in a transaction."""
    if reading.has_errors and not leave_out_bad_rows:
        raise Refusal("table_has_errors")
    if not reading.weapons:
        raise Refusal("no_weapons")
    outline, known = record.outline, with_known_materials(record.outline)
    items = [each for each in reading.weapons if isinstance(each, Item)]
    named = {item.material for item in items if not outline.material(item.material)}
    borrowed = {known.material(name) for name in named if name}
    outline = replace(
        outline,
        materials=(*outline.materials, *(each for each in known.materials if each in borrowed)),
    )
    store.save_outline(record, outline.defining(reading.new_properties))
    for kind, entry_type in supplements.LISTS.items():
        store.save_entries(
            record, kind, [each for each in reading.weapons if type(each) is entry_type]
        )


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
    if draft.supplement:
        return store.load(draft.supplement)
    return supplements.Supplement(name=Text(draft.name))


def choices_of(draft: Draft) -> Choices:
    return values.load(Choices, draft.choices)


def decide(draft: Draft, **decided: Any) -> None:
    draft.choices = values.dump(replace(choices_of(draft), **decided))
    draft.save(update_fields=["choices"])


def read_draft(draft: Draft) -> Reading:
    return read(bytes(draft.content), target_of(draft), choices_of(draft))


@transaction.atomic
def finish_draft(*, user: User, pk: int, leave_out_bad_rows: bool) -> tuple[Supplement, Reading]:
    draft = get_object_or_404(user.drafts.select_for_update(), pk=pk)
    if draft.supplement:
        draft.supplement = editing.locked(user, draft.supplement.slug)
    reading = read_draft(draft)
    record = draft.supplement or editing.create(owner=user, supplement=target_of(draft))
    write(record, reading, leave_out_bad_rows)
    draft.delete()
    return record, reading
