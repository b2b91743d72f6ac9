"""The roll log: writing to it, and finding the entries that a reader may see."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Action, Character
from charsheet.core.idempotency import atomic
from charsheet.formats import values
from charsheet.play.models import Automatic, LogEntry, Move
from rules.combat.state.events import Event, for_players


@atomic()
def write(
    *, user: User | None, to: Campaign | Character, events: Sequence[Event], **fields: Any
) -> LogEntry:
    """Add an entry to a log. It is secret if asked, or if none of its events is for players."""
    type(to).objects.filter(pk=to.pk).update_with_revision()
    return to.log.create(
        author=user,
        events=[values.dump(event) for event in events],
        secret=fields.pop("secret", False) or not for_players(list(events)),
        **fields,
    )


def strike_out_last(move: Move, count: int) -> None:
    """Split the last events of a move off into an entry of their own, which is marked undone."""
    entry = move.log.first()
    if entry is None or not count:
        return
    events = [values.load(Event, each) for each in entry.events]
    kept, undone = events[:-count], events[-count:]
    if kept:
        move.log.update(events=entry.events[:-count], secret=not for_players(kept))
    else:
        entry.delete()
    encounter = move.encounter
    fields = {"encounter": encounter, "automatic": Automatic.ROLLS, "undone": True}
    write(user=None, to=encounter.campaign, events=undone, **fields)


def entries(of: Campaign | Character, is_gm: bool) -> QuerySet[LogEntry]:
    return of.log.filter(access.log_to_read(is_gm)).select_related("author").order_by("-pk")


def own_roll(user: User, to: Campaign | Character, pk: int) -> list[LogEntry]:
    """Return a list of the user's own roll `pk`, made out of a fight, or else an empty one."""
    own = to.log.filter(author=user, encounter=None)
    return list(own.filter(pk=pk)) if pk else []


def own_entry(user: User, to: Campaign | Character, pk: int) -> list[LogEntry]:
    """Return a list of the user's own entry `pk`, or else an empty one."""
    return list(to.log.filter(author=user, pk=pk)) if pk else []


def strike_out(action: Action, **signal: Any) -> None:
    """Mark the entries of an action that was undone, or clear the mark if that was an undo."""
    is_undone = True
    while action.undoes:
        action, is_undone = action.undoes, not is_undone
    LogEntry.objects.filter(action=action).update(undone=is_undone)
