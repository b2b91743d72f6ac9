"""Importing into a supplement: reading a file against it, and then writing what changes."""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache, partial
from itertools import chain, count
from typing import Any, Literal, Self

from django.utils import timezone
from django.utils.translation import gettext as _

from charsheet.accounts.models import User
from charsheet.core.errors import get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.formats import values
from charsheet.formats.catalogue_files import OpenedFile, open_file, read_entries
from charsheet.formats.layouts import Layout, remember
from charsheet.formats.preview import EMPTY_SUPPLEMENT, Choices, Preview, Track
from charsheet.supplements import store
from charsheet.supplements.models import Draft, Supplement
from charsheet.supplements.services import editing
from charsheet.supplements.services.bundled import read_bundled
from charsheet.supplements.services.progress import track_progress
from charsheet.wording.numbers import text
from rules.catalogue import supplements
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import Text

DRAFT_LIFETIME = timedelta(days=2)
DRAFTS_KEPT = 10
DECIMAL_MARKS: dict[str | None, Literal[",", "."]] = {"comma": ",", "point": "."}


@cache
def bundled_vocabulary() -> supplements.Supplement:
    """Return the bundled materials, skills and effects, as one supplement.

    With them, a file needn't explain Steel or Broadsword to a new supplement.
    """
    materials = tuple(material for each in read_bundled() for material in each.materials)
    skills = tuple(skill for each in read_bundled() for skill in each.skills)
    effects = tuple(effect for each in read_bundled() for effect in each.effects)
    return replace(EMPTY_SUPPLEMENT, materials=materials, skills=skills, effects=effects)


def read_preview(
    content: bytes, supplement: supplements.Supplement, choices: Choices, track: Track = iter
) -> Preview:
    """Read a file, and return what importing it into the supplement would do."""
    return read_entries(content, supplement, bundled_vocabulary(), choices, track)


@dataclass(frozen=True)
class PendingImport:
    """A file that was read against a supplement. Nothing is locked until it is written."""

    # None for a supplement that the import makes.
    record: Supplement | None
    preview: Preview
    choices: Choices

    @classmethod
    def of(
        cls,
        content: bytes,
        choices: Choices,
        record: Supplement | None,
        name: str,
        track: Track = iter,
    ) -> Self:
        """Read a file against a supplement, or with no `record`, a new one called `name`."""
        target = store.load(record) if record else supplements.Supplement(name=Text(name))
        choices = replace(choices, remembered=_layouts_of(record))
        return cls(record, read_preview(content, target, choices, track), choices)

    def rows(self, leave_out_bad_rows: bool, track: Track = iter) -> store.Rows:
        """Return the rows to write. Refuse if there are no entries, or bad rows not left out."""
        preview, after = self.preview, self.preview.after
        if preview.has_errors and not leave_out_bad_rows:
            raise Refusal("table_has_errors")
        if not preview.entries:
            raise Refusal("no_entries")
        if (source := preview.exported_from) and not self.record:
            name = source.name if source.name.matches(after.name) else after.name
            after = replace(
                after,
                name=name,
                description=source.description,
                starting_money=source.starting_money,
            )
        return store.Rows.of_changes(preview.before, after, track)

    @atomic()
    def write(self, rows: store.Rows, owner: User | None) -> Supplement:
        """Store the rows. Refuse if the supplement has changed since it was read."""
        if record := self.record:
            editing.lock_unchanged(record)
            store.add_rows(record, rows)
        else:
            record = editing.create_from_rows(owner, rows)
        read = [
            table.layout.with_rows(
                {x.index: x.cell("name") for x in table.lines}, self.choices.row_kinds
            )
            for table in self.preview.tables
        ]
        record.layouts = [values.dump(each) for each in remember(read, self.choices.remembered)]
        record.save(update_fields=["layouts"])
        return record


def _layouts_of(record: Supplement | None) -> tuple[Layout, ...]:
    return tuple(values.load(Layout, each) for each in record.layouts) if record else ()


def start_draft(
    *, user: User, supplement: Supplement | None, name: str, file_name: str, content: bytes
) -> Draft:
    """Store a file as a draft to preview, and delete stale drafts.

    Raises the Refusal of a file that no choice in the preview could mend.

    A `name` that the user typed stands for their supplement of that name. So does the file name of
    a GCS library, whose ids keep it from overwriting anything but its own earlier edition.
    """
    try:
        opened = open_file(content)
    except Refusal as refusal:
        if refusal.code != "not_text":
            raise
        opened = OpenedFile()
    if meant := name or (file_name if opened.libraries else ""):
        supplement = supplement or find_by_name(user, meant)
    name = name or (text(opened.supplement.name) if opened.supplement else file_name)
    name = name or ("GCS" if opened.libraries else _("Imported"))
    with atomic():
        Draft.objects.filter(made_at__lt=timezone.now() - DRAFT_LIFETIME).delete()
        older = user.drafts.order_by("-pk").values_list("pk", flat=True)[DRAFTS_KEPT:]
        Draft.objects.filter(pk__in=list(older)).delete()
        name = name[: limits.NAME_LENGTH]
        return user.drafts.create(supplement=supplement, name=name, content=content)


def find_by_name(user: User, name: str) -> Supplement | None:
    return next((each for each in editing.editable(user) if each.name.matches(Text(name))), None)


def unused_name(draft: Draft) -> str:
    """Return the name of the supplement that a draft would create, numbered if it is taken."""
    taken = {x for each in editing.readable(draft.owner) for x in each.name.spellings}
    numbered = (f"{draft.name[:100]} {number}" for number in count(2))
    return next(x for x in chain([draft.name], numbered) if not Text(x).spellings & taken)


def likely_target(draft: Draft, preview: Preview) -> Supplement | None:
    """Return the user's supplement that a draft for a new one came from, or is named after."""
    if draft.supplement:
        return None
    slug = preview.exported_from.id if preview.exported_from else ""
    return editing.editable(draft.owner).filter(slug=slug).first() or find_by_name(
        draft.owner, draft.name
    )


@atomic()
def set_target(draft: Draft, slug: str) -> None:
    """Point a draft at one of its owner's supplements, or with no slug, at a new one."""
    editable = editing.editable(draft.owner)
    draft.supplement = get_or_raise(editable, slug=slug) if slug else None
    draft.save(update_fields=["supplement"])


def choices_of(draft: Draft) -> Choices:
    """Return what the user has chosen in the preview about how to read the file."""
    return values.load(Choices, draft.choices)


@atomic()
def update_choices(draft: Draft, **decided: Any) -> None:
    draft.choices = values.dump(replace(choices_of(draft), **decided))
    draft.save(update_fields=["choices"])


def read_draft(draft: Draft) -> Preview:
    target = store.load(draft.supplement) if draft.supplement else EMPTY_SUPPLEMENT
    track = partial(track_progress, draft=draft.pk)
    choices = replace(choices_of(draft), remembered=_layouts_of(draft.supplement))
    return read_preview(bytes(draft.content), target, choices, track)


def finish_draft(*, user: User, pk: int, leave_out_bad_rows: bool) -> tuple[Supplement, Preview]:
    """Import a draft and delete it. Return the supplement, and the preview that was written."""
    draft = get_or_raise(user.drafts, pk=pk)
    into = draft.supplement and get_or_raise(editing.editable(user), pk=draft.supplement_id)
    first_half = partial(track_progress, draft=pk, end=0.5)
    pending = PendingImport.of(
        bytes(draft.content), choices_of(draft), into, unused_name(draft), first_half
    )
    rows = pending.rows(leave_out_bad_rows, partial(track_progress, draft=pk, start=0.5))
    with atomic():
        # Whoever deletes the draft imports it, so that two tabs can't both.
        get_or_raise(user.drafts.select_for_update().only("pk"), pk=pk).delete()
        return pending.write(rows, owner=user), pending.preview
