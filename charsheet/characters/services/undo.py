"""Undoing: an inverse action, checked like any other."""

from functools import partial

from django.db.models import QuerySet

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.models import Action, Character
from charsheet.characters.services import actions
from charsheet.characters.services.undo_checks import Undo
from charsheet.characters.store import diff
from charsheet.core.errors import NotFound, get_or_raise
from charsheet.core.idempotency import atomic
from rules.campaign import validation
from rules.core.refusals import Refusal


def undoable_actions(user: User, pk: int) -> QuerySet[Action]:
    return _sheet_actions(pk).filter(access.actions_to_undo(user))


@atomic()
def undo_action(*, user: User, pk: int, action_pk: int) -> Action:
    """Undo an action from the history of the character `pk`, and return the inverse action."""
    record = _lock_own(user, pk)
    return undo_from_history(user, record, get_or_raise(undoable_actions(user, pk), pk=action_pk))


@atomic()
def undo_latest_action(*, user: User, pk: int) -> Action:
    """Undo the user's latest action that still stands. Done again, it goes further back."""
    record = _lock_own(user, pk)
    undone_by: dict[int, Action] = {}
    for action in _sheet_actions(pk).order_by("-pk").iterator(chunk_size=50):
        if action.undoes_id:
            undone_by[action.undoes_id] = action
        elif action.author_id == user.pk:
            # Undone and then redone, it stands again, and what is undone is the redo.
            while action.pk in undone_by and undone_by[action.pk].pk in undone_by:
                action = undone_by[undone_by[action.pk].pk]
            if action.pk not in undone_by:
                return undo_from_history(user, record, action)
    raise Refusal("nothing_to_undo")


def revert_action(*, user: User, action: Action) -> actions.Applied:
    """Undo an action for every character that it changed. The caller says that the user may."""
    changes = action.changes.all()
    if len(changes) < action.parties:
        raise Refusal("party_to_it_left")
    elsewhere = Character.objects.filter(changes__action=action, campaign__isnull=False)
    if action.in_fight and (moved := elsewhere.exclude(campaign=action.campaign).first()):
        raise Refusal("in_another_campaign", name=moved.name)
    edits = {each.character_id: partial(diff.revert_patch, patch=each.patch) for each in changes}
    kind = Undo(action=action, by_gm=access.roles_of(user).get(action.campaign, False))
    return actions.apply_edits(user=user, edits=edits, kind=kind)


def undo_from_history(user: User, record: Character, action: Action) -> Action:
    """Undo an action from a locked character's history. The caller checks that the user may."""
    if Action.objects.filter(undoes=action).exists():
        raise Refusal("already_undone")
    if action.campaign != record.campaign_id:
        sheet = store.load_sheets([record])[record.pk]
        reverted = diff.revert_patch(sheet, action.changes.get(character=record).patch)
        if validation.needs_gm(sheet.character, reverted):
            raise Refusal("done_elsewhere")
    undoing = revert_action(user=user, action=action).action
    if undoing is None:
        raise Refusal("changed_since")
    return undoing


def _sheet_actions(pk: int) -> QuerySet[Action]:
    """Return a character's actions, except those of a fight and those that its campaign caused."""
    return Action.objects.filter(changes__character=pk, in_fight=False, changes_campaign=False)


def _lock_own(user: User, pk: int) -> Character:
    """Lock and return a character that the user plays or is a GM of, or raise NotFound."""
    found = store.lock([pk])
    if not found or not access.rights_over(user, found[0]).is_player_or_gm:
        raise NotFound
    return found[0]
