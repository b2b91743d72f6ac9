"""Actions, and what each did to each character, as history rows."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from charsheet.characters.models import Action, Change, Character
from charsheet.formats import patches, values
from rules import character as game
from rules.campaign.approval import Departure
from rules.sheet.differences import Difference

PROSE_MERGE_WINDOW = timedelta(minutes=2)
_PROSE = ([["profile", "notes"]], [["profile", "description"]])


def change_of(
    character: Character, patch: list[patches.Edit], differences: Iterable[Difference]
) -> Change:
    return Change(character=character, patch=patch, differences=[*map(values.dump, differences)])


def record(action: Action, changes: list[Change]) -> Action:
    """Save an action with its changes, and return it, or the earlier one that they merged into."""
    if len(changes) == 1 and (begun := _change_to_extend(action, changes[0])):
        begun.patch[0]["after"] = changes[0].patch[0]["after"]
        begun.save(update_fields=["patch"])
        return begun.action
    action.save()
    for change in changes:
        change.action = action
    Change.objects.bulk_create(changes)
    return action


def split_off(action: Action, characters: list[Character]) -> None:
    """Move what an action did to some characters into a copy of it, which is undone apart."""
    copy = Action.objects.get(pk=action.pk)
    copy.pk, copy.undoes = None, None
    copy.save()
    Action.objects.filter(pk=copy.pk).update(made_at=action.made_at)
    action.changes.filter(character__in=characters).update(action=copy)


def later_change_to_same(change: Change) -> Change | None:
    """Return the character's latest change to any field that this one changed, if it is recent."""
    own = _paths(change)
    for later in change.character.changes.filter(pk__gt=change.pk).order_by("-pk")[:100]:
        if any(a[: len(b)] == b[: len(a)] for a in _paths(later) for b in own):
            return later
    return None


def last_departure(record: Character, now: game.Character, campaign: int) -> Departure | None:
    """Return a character as it last left a campaign, by running its history backwards."""
    moves = record.changes.filter(action__campaign=campaign, action__changes_campaign=True)
    leaving = moves.select_related("action").order_by("pk").last()
    if leaving is None:
        return None
    since = record.changes.filter(pk__gte=leaving.pk).order_by("-pk")
    edits = [
        edit
        for patch in since.values_list("patch", flat=True).iterator()
        for edit in patch
        if edit["path"][0] in ("build", "play", "in_play")
        or edit["path"] == ["ledger", "held_money"]
    ]
    document = patches.apply(values.dump(now, defaults=True), edits, "before")
    then = leaving.action
    return Departure(values.load(game.Character, document), then.accounted, then.starting_money)


def redos_among(character: Character, actions: list[Action]) -> set[int]:
    """Return the ids of a character's actions that undo an undo, if `actions` may hold any.

    To undo a redo is an undo again, and so on.
    """
    if not any(action.undoes and action.undoes.undoes_id for action in actions):
        return set()
    undoing = character.changes.exclude(action__undoes=None).order_by("pk")
    is_undo: dict[int | None, bool] = {}
    for pk, undone in undoing.values_list("action", "action__undoes"):
        is_undo[pk] = not is_undo.get(undone, False)
    return {pk for pk, undoes in is_undo.items() if pk and not undoes}


def _change_to_extend(action: Action, change: Change) -> Change | None:
    """Return the recent change to notes or a description that this one only adds to, if any.

    Prose saves at every pause, and would otherwise fill the history.
    """
    if action.undoes_id or _paths(change) not in _PROSE:
        return None
    # Words that were replaced stay in the history.
    if not change.patch[0]["after"].startswith(change.patch[0]["before"]):
        return None
    last = change.character.changes.select_related("action").order_by("pk").last()
    if not last or _paths(last) != _paths(change) or last.action.undoes_id:
        return None
    recent = last.action.made_at >= timezone.now() - PROSE_MERGE_WINDOW
    return last if recent and last.action.author_id == action.author_id else None


def _paths(change: Change) -> list[list[str]]:
    return [edit["path"] for edit in change.patch]
