"""Taking back the latest action of a fight, or its last roll."""

from itertools import pairwise

from charsheet.accounts.models import User
from charsheet.characters.services.undo import revert_action
from charsheet.core.idempotency import atomic
from charsheet.formats import values
from charsheet.play.models import Encounter, Move, Stage
from charsheet.play.services.open_encounter import lock_as_gm
from charsheet.play.store import fights
from rules.combat.moves.undoing import replay_change
from rules.combat.state.fight import Fight
from rules.core.refusals import Refusal


@atomic()
def undo_move(*, user: User, encounter: Encounter, latest: int, whole_action: bool) -> None:
    """Undo a fight's latest move, or the whole action that it is part of.

    `latest` is the move that the GM saw last. What was changed by hand in between stays.
    """
    encounter = lock_as_gm(user, encounter).encounter
    last = encounter.moves.order_by("pk").last()
    # Looting comes after the end.
    if last is None or last.pk != latest or (encounter.stage == Stage.ENDED and not last.by_hand):
        raise Refusal("fight_moved_on")
    first = (last.part_of_id if whole_action else None) or last.pk
    since = list(encounter.moves.filter(pk__gte=first).order_by("pk"))
    undone = [move for move in since if first in (move.pk, move.part_of_id)]

    fight = _replay_without(undone, since)
    for move in reversed(undone):
        if move.action:
            revert_action(user=user, action=move.action)
        move.log.update(undone=True)
        move.delete()
    encounter.beat += 1
    fights.save(encounter, fight)


def _replay_without(undone: list[Move], since: list[Move]) -> Fight:
    """Return the fight with only the other moves made, and rebase those so they can be undone."""
    states = [values.load(Fight, move.fight_before) for move in since]
    fight = states[0]
    for move, (before, after) in zip(since, pairwise(states), strict=False):
        if move not in undone:
            move.fight_before = values.dump(fight)
            move.save(update_fields=["fight_before"])
            fight = replay_change(fight, before, after)
    return fight
