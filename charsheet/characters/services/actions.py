"""The one way to write: lock, ask `rules`, save and record, in one transaction."""

import secrets
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from charsheet.accounts.models import User
from charsheet.characters import models, store
from charsheet.characters.rights import is_gm_of, may_edit
from charsheet.characters.store import cache, diff
from charsheet.formats import values
from rules import upgrades
from rules.character import Character
from rules.differences import differences
from rules.refusals import Refusal
from rules.sheet import Sheet

SITTING = timedelta(minutes=2)

Edit = Callable[[Sheet], Character]


class Changed(NamedTuple):
    record: models.Character
    sheet: Sheet
    before: Sheet
    revision_before: int


def new_key() -> str:
    return secrets.token_hex(6)


def change(*, user: User, pk: int, edit: Edit) -> Changed:
    """Apply an edit to the character as it is now. A Refusal leaves it untouched."""
    return change_together(user=user, edits={pk: edit})[pk]


@transaction.atomic
def change_together(
    *, user: User, edits: Mapping[int, Edit], undoes: models.Action | None = None
) -> dict[int, Changed]:
    """Apply one action to several characters: to all of them, or to none."""
    records = locked(user, edits)
    sheets = store.sheets(records)

    results, changes = {}, []
    for record in records:
        before, revision = sheets[record.pk], record.revision
        with blaming(record) if len(records) > 1 else nullcontext():
            edited = edits[record.pk](before)
            by_gm = upgrades.is_for_a_gm(before.character, edited) and is_gm_of(user, record)
            after, made = apply(record, before, edited, by_gm)
        results[record.pk] = Changed(record, after, before, revision)
        changes += [made] if made else []

    if changes and not (undoes is None and _continues_writing(user, changes)):
        note(models.Action(author=user, undoes=undoes), changes)
    return results


def locked(user: User, pks: Collection[int]) -> list[models.Character]:
    """Their campaigns first and then by id, so that two actions can't each wait for the other."""
    models.Character.objects.filter(pk__in=pks).amend_campaigns()
    found = models.Character.objects.filter(pk__in=pks).order_by("pk")
    records = list(found.select_for_update())
    if len(records) != len(pks) or not all(may_edit(user, record) for record in records):
        raise Http404
    if any(record.archived for record in records):
        raise Refusal("archived")
    return records


@contextmanager
def blaming(record: models.Character) -> Iterator[None]:
    """Says whose sheet a Refusal is about."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal("for_character", name=record.name, reason=refusal) from refusal


def note(action: models.Action, changes: list[models.Change]) -> models.Action:
    action.save()
    for made in changes:
        made.action = action
    models.Change.objects.bulk_create(changes)
    return action


def _continues_writing(user: User, changes: list[models.Change]) -> bool:
    """Prose saves at every pause. Fold that into the entry that began it."""
    made = changes[0]
    paths = [edit["path"] for edit in made.patch]
    if len(changes) > 1 or paths not in ([["profile", "notes"]], [["profile", "description"]]):
        return False
    last = made.character.changes.select_related("action").order_by("pk").last()
    if not last or [edit["path"] for edit in last.patch] != paths:
        return False
    action = last.action
    if action.author_id != user.pk or action.undoes_id or action.made_at < timezone.now() - SITTING:
        return False
    # Only more of the same writing: words that were replaced stay in the history.
    if not made.patch[0]["after"].startswith(made.patch[0]["before"]):
        return False
    last.patch[0]["after"] = made.patch[0]["after"]
    last.save(update_fields=["patch"])
    return True


def apply(
    record: models.Character, before: Sheet, edited: Character, by_gm: bool = False
) -> tuple[Sheet, models.Change | None]:
    """Check and save. The caller holds the lock, and notes the change."""
    if edited == before.character:
        return before, None
    character, patch = diff.read_back(before.character, edited)
    after = before.after(character)
    upgrades.check(before, after, by_gm=by_gm)
    store.save(record, before.character, character)
    return cache.remember(record, after), models.Change(
        character=record,
        patch=patch,
        differences=[values.dump(each) for each in differences(before, after)],
    )
