"""The one way to write: lock, ask `rules`, save and record, in one transaction."""

import secrets
from collections.abc import Callable, Collection, Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.http import Http404
from django.utils import timezone

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import models, store
from charsheet.characters.rights import rights
from charsheet.formats import patches, values
from rules import upgrades
from rules.character import Character
from rules.differences import differences
from rules.refusals import Refusal
from rules.sheet import Sheet

SITTING = timedelta(minutes=2)

Edit = Callable[[Sheet], Character]


def new_key() -> str:
    return secrets.token_hex(6)


def change(*, user: User, pk: int, edit: Edit) -> tuple[models.Character, Sheet]:
    """Apply an edit to the character as it is now. A Refusal leaves it untouched."""
    return change_together(user=user, edits={pk: edit})[pk]


@transaction.atomic
def change_together(
    *, user: User, edits: Mapping[int, Edit], undoes: models.Action | None = None
) -> dict[int, tuple[models.Character, Sheet]]:
    """Apply one action to several characters: to all of them, or to none."""
    records = locked(access.characters_to_edit(user), edits)
    sheets = store.sheets(records)

    results, changes = {}, []
    for record in records:
        before, by_gm = (
            sheets[record.pk],
            bool(record.campaign_id) and rights(user, record)["is_gm"],
        )
        try:
            after, made = apply(record, before, edits[record.pk](before), by_gm)
        except Refusal as refusal:
            if len(records) == 1:
                raise
            raise Refusal("for_character", name=record.name, reason=refusal) from refusal
        results[record.pk] = (record, after)
        changes += [made] if made else []

    if changes and not (undoes is None and _continues_writing(user, changes)):
        note(models.Action(author=user, undoes=undoes), changes)
    return results


def locked(allowed: Q, pks: Collection[int]) -> list[models.Character]:
    """Their campaigns first and then by id, so that two actions can't each wait for the other."""
    models.Character.objects.filter(pk__in=pks).amend_campaigns()
    found = store.records(allowed).filter(pk__in=pks).order_by("pk")
    records = list(found.select_for_update(of=["self"]))
    if len(records) != len(pks):
        raise Http404
    if any(record.archived for record in records):
        raise Refusal("archived")
    return records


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
    document = values.dump(edited, defaults=True)
    # Read back first: what could not be loaded again must never be stored.
    after = before.after(values.load(Character, document))
    upgrades.check(before, after, by_gm=by_gm)
    store.save(record, before.character, after.character)
    return after, models.Change(
        character=record,
        patch=patches.between(values.dump(before.character, defaults=True), document),
        differences=[values.dump(each) for each in differences(before, after)],
    )
