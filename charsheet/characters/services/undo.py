"""Undoing: an inverse action, checked like any other."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from django.db.models import QuerySet

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.models import Action, Change, Character, Kind
from charsheet.characters.services import actions
from charsheet.characters.services.action_kinds import FROM_ARCHETYPE
from charsheet.characters.services.undo_checks import Undo
from charsheet.characters.signals import action_undone
from charsheet.characters.store import diff, history
from charsheet.core.errors import NotFound, get_or_raise
from charsheet.core.idempotency import atomic
from rules.core.refusals import Refusal


class Obstacle(NamedTuple):
    """Why an action can't be undone for one of its characters."""

    record: Character
    refusal: Refusal
    # What was done since to the same figures, if that is why.
    later: Change | None


class Blocked(Refusal):
    """An action can be undone for only some of its characters."""

    def __init__(self, action: Action, obstacles: list[Obstacle]) -> None:
        super().__init__("undo_blocked", names=", ".join(x.record.name for x in obstacles))
        self.action, self.obstacles = action, obstacles


class EmptiesSheet(Refusal):
    """The latest action made the whole character, so it is undone only when it is named."""

    def __init__(self, action: Action) -> None:
        super().__init__("undo_empties_sheet")
        self.action = action


def undoable_actions(user: User, pk: int) -> QuerySet[Action]:
    return _sheet_actions(pk).filter(access.actions_to_undo(user))


@atomic()
def undo_action(*, user: User, pk: int, action_pk: int, for_the_rest: bool = False) -> Action:
    """Undo an action from the history of the character `pk`, and return the inverse action."""
    _lock_own(user, pk)
    return undo_for_all(user, get_or_raise(undoable_actions(user, pk), pk=action_pk), for_the_rest)


@atomic()
def undo_latest_action(*, user: User, pk: int) -> Action:
    """Undo the user's latest action that still stands. Done again, it goes further back."""
    _lock_own(user, pk)
    undone_by: dict[int, Action] = {}
    for action in _sheet_actions(pk).order_by("-pk").iterator(chunk_size=50):
        if action.undoes_id:
            undone_by[action.undoes_id] = action
        elif action.author_id == user.pk:
            # Undone and then redone, it stands again, and what is undone is the redo.
            while action.pk in undone_by and undone_by[action.pk].pk in undone_by:
                action = undone_by[undone_by[action.pk].pk]
            if action.pk not in undone_by:
                if action.changes.filter(differences__0__key=FROM_ARCHETYPE.key).exists():
                    raise EmptiesSheet(action)
                return undo_for_all(user, action)
    raise Refusal("nothing_to_undo")


def undo_for_all(user: User, action: Action, for_the_rest: bool = False) -> Action:
    """Undo an action for all whom it changed. The caller has locked one of them.

    An award that some of the party can't give back raises `Blocked`, or with `for_the_rest` is
    undone for the others alone.
    """
    if Action.objects.filter(undoes=action).exists():
        raise Refusal("already_undone")
    changes = {each.character_id: each for each in action.changes.all()}
    records = store.lock(changes)
    is_gm = access.roles_of(user).get(action.campaign, False)
    if action.parties:
        # A player may take back what passed between theirs and the party's, but not an NPC's.
        is_an_npcs = any(each.npc and each.kind != Kind.STASH for each in records)
        if not is_gm and (
            is_an_npcs or all(each.owner_id != user.pk or each.npc for each in records)
        ):
            raise Refusal("undo_needs_gm")
    elif len(records) > 1 and action.campaign:
        if not is_gm:
            raise Refusal("undo_needs_gm")
        obstacles = [x for each in records if (x := _find_obstacle(user, each, changes[each.pk]))]
        if 0 < len(obstacles) < len(records):
            if not for_the_rest:
                raise Blocked(action, obstacles)
            history.split_off(action, [each.record for each in obstacles])
    undoing = revert_action(user=user, action=action).action
    if undoing is None:
        raise Refusal("changed_since")
    action_undone.send(Action, action=action)
    return undoing


def revert_action(*, user: User, action: Action) -> actions.Applied:
    """Apply an action's patches backwards. A fight's move is undone for those still in it."""
    changes = action.changes.all()
    if action.in_fight and not action.parties:
        changes = changes.filter(character__campaign=action.campaign)
    elif len(changes) > 1 or action.parties:
        _check_all_present(action, [each.character for each in changes])
    edits = {each.character_id: partial(diff.revert_patch, patch=each.patch) for each in changes}
    return actions.apply_edits(user=user, edits=edits, kind=Undo(action=action))


def _check_all_present(action: Action, records: Sequence[Character]) -> None:
    """Refuse unless all whom an action changed are still where it was done."""
    if len(records) < action.parties or any(x.campaign_id != action.campaign for x in records):
        raise Refusal("party_to_it_left")


def _find_obstacle(user: User, record: Character, change: Change) -> Obstacle | None:
    """Return what keeps an action from being undone for one of its characters."""
    if record.campaign_id != change.action.campaign:
        return Obstacle(record, Refusal("has_left"), None)
    sheet = store.load_sheets([record])[record.pk]
    edit = partial(diff.revert_patch, patch=change.patch)
    _, refusal = actions.try_out(user, record, sheet, edit, Undo(action=change.action))
    return Obstacle(record, refusal, history.later_change_to_same(change)) if refusal else None


def _sheet_actions(pk: int) -> QuerySet[Action]:
    """Return a character's actions, except those of a fight and those that its campaign caused."""
    return Action.objects.filter(changes__character=pk, in_fight=False, changes_campaign=False)


def _lock_own(user: User, pk: int) -> None:
    """Lock a character that the user plays or is a GM of, or raise NotFound."""
    found = store.lock([pk])
    if not found or not access.rights_over(user, found[0]).is_player_or_gm:
        raise NotFound
