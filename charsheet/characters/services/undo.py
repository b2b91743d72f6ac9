"""Undoing: an inverse action, checked like any other."""

from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import models
from charsheet.characters.services.actions import change_together, locked
from charsheet.formats import patches, values
from rules.character import Character
from rules.refusals import Refusal
from rules.sheet import Sheet


def undoable(user: User, pk: int) -> QuerySet[models.Action]:
    changes = models.Change.objects.filter(access.changes_to_undo(user), character=pk)
    return models.Action.objects.filter(pk__in=changes.values("action"), in_fight=False)


@transaction.atomic
def undo_action(*, user: User, pk: int, action_pk: int) -> None:
    locked(user, [pk])
    action = get_object_or_404(undoable(user, pk), pk=action_pk)
    if models.Action.objects.filter(undoes=action).exists():
        raise Refusal("already_undone")
    # One who has left the campaign since keeps their share of the action.
    within_reach = models.Character.objects.filter(access.characters_to_edit(user))
    changes = action.changes.filter(character__in=within_reach)
    if not changes.filter(character=pk).exists():
        raise Http404
    edits = {made.character_id: partial(revert, patch=made.patch) for made in changes}
    change_together(user=user, edits=edits, undoes=action)


@transaction.atomic
def undo_latest_action(*, user: User, pk: int) -> models.Action:
    """Undo the user's latest action that still stands. Done again, it goes further back."""
    locked(user, [pk])
    undone = set()
    actions = models.Action.objects.filter(changes__character=pk, in_fight=False).order_by("-pk")
    for action in actions.iterator(chunk_size=50):
        if action.pk in undone:
            continue
        if action.undoes_id:
            undone.add(action.undoes_id)
        elif action.author_id == user.pk:
            # Undone and then redone, it stands again, and what is undone is the redo.
            while redo := models.Action.objects.filter(undoes__undoes=action).first():
                action = redo
            undo_action(user=user, pk=pk, action_pk=action.pk)
            return action
    raise Refusal("nothing_to_undo")


def revert(sheet: Sheet, patch: list[patches.Edit]) -> Character:
    document = values.dump(sheet.character, defaults=True)
    try:
        redone = values.load(Character, patches.apply(document, patch, "after"))
    except (KeyError, Refusal):
        redone = None
    # If doing it again would change anything, a later action changed the same fields.
    if redone != sheet.character:
        raise Refusal("changed_since")
    return values.load(Character, patches.apply(document, patch, "before"))
