"""Undoing: an inverse action, checked like any other."""

from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.models import Action, Character
from charsheet.characters.services import actions
from charsheet.characters.store import diff
from charsheet.core.errors import NotFound, get_or_raise
from rules.campaign import validation
from rules.core.refusals import Refusal


def undoable(user: User, pk: int) -> QuerySet[Action]:
    return _on_the_sheet(pk).filter(access.actions_to_undo(user))


@transaction.atomic
def undo_action(*, user: User, pk: int, action_pk: int) -> Action:
    """Undo an action from the history of the character `pk`, and return the inverse action."""
    record = _locked(user, pk)
    return undo_on(user, record, get_or_raise(undoable(user, pk), pk=action_pk))


@transaction.atomic
def undo_latest_action(*, user: User, pk: int) -> Action:
    """Undo the user's latest action that still stands. Done again, it goes further back."""
    record = _locked(user, pk)
    undone_by: dict[int, Action] = {}
    for action in _on_the_sheet(pk).order_by("-pk").iterator(chunk_size=50):
        if action.undoes_id:
            undone_by[action.undoes_id] = action
        elif action.author_id == user.pk:
            # Undone and then redone, it stands again, and what is undone is the redo.
            while action.pk in undone_by and undone_by[action.pk].pk in undone_by:
                action = undone_by[undone_by[action.pk].pk]
            if action.pk not in undone_by:
                return undo_on(user, record, action)
    raise Refusal("nothing_to_undo")


def take_back(*, user: User, action: Action) -> actions.Applied:
    """Undo an action for every character that it changed. The caller says that the user may."""
    changes = action.changes.all()
    if len(changes) < action.parties:
        raise Refusal("party_to_it_left")
    elsewhere = Character.objects.filter(changes__action=action, campaign__isnull=False)
    if action.in_fight and (moved := elsewhere.exclude(campaign=action.campaign).first()):
        raise Refusal("in_another_campaign", name=moved.name)
    edits = {each.character_id: partial(diff.reverted, patch=each.patch) for each in changes}
    return actions.apply(
        user=user,
        pks=edits,
        effect=actions.each(edits),
        policy=access.anyone_it_changed,
        undoes=action,
        in_fight=action.in_fight,
    )


def undo_on(user: User, record: Character, action: Action) -> Action:
    """Undo an action from a locked character's history. The caller checks that the user may."""
    if Action.objects.filter(undoes=action).exists():
        raise Refusal("already_undone")
    if action.campaign != record.campaign_id:
        sheet = store.sheets([record])[record.pk]
        reverted = diff.reverted(sheet, action.changes.get(character=record).patch)
        if validation.is_for_a_gm(sheet.character, reverted):
            raise Refusal("done_elsewhere")
    undoing = take_back(user=user, action=action).action
    if undoing is None:
        raise Refusal("changed_since")
    return undoing


def _on_the_sheet(pk: int) -> QuerySet[Action]:
    """Return a character's actions, except those of a fight and those that its campaign caused."""
    return Action.objects.filter(changes__character=pk, in_fight=False, changes_campaign=False)


def _locked(user: User, pk: int) -> Character:
    """Lock and return a character that the user plays or is a GM of, or raise NotFound."""
    found = store.locked([pk])
    if not found or not access.rights(user, found[0]).insider:
        raise NotFound
    return found[0]
