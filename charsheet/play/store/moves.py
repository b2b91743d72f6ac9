"""The moves of a fight that can still be undone, and the action that each is part of."""

from typing import Any

from charsheet.characters.models import Action
from charsheet.play.models import Automatic, Encounter, Move
from rules.combat.state.fight import Fight

UNDOABLE_MOVES = 200


def record(
    encounter: Encounter, action: Action | None, by_hand: bool, part_of: Move | None, **fields: Any
) -> Move:
    """Store a move, and drop those too old to undo. Call it before the fight is saved."""
    move = encounter.moves.create(
        fight_before=encounter.fight,
        action=action,
        by_hand=part_of.by_hand if part_of else by_hand,
        part_of=part_of,
        **fields,
    )
    kept = encounter.moves.order_by("-pk").values_list("pk", flat=True)
    encounter.moves.filter(pk__in=list(kept[UNDOABLE_MOVES:])).delete()
    return move


def move_awaiting_roll(encounter: Encounter, fight: Fight) -> Move | None:
    """Return the move that called for the roll which the fight is waiting for.

    A change by hand puts its own rolls in front of those that were already waiting.
    """
    for move in encounter.moves.filter(part_of=None).order_by("-pk").iterator(chunk_size=5):
        if not move.by_hand or len(move.fight_before.get("steps", ())) < len(fight.steps):
            return move
    return None


def is_within_a_run(encounter: Encounter) -> bool:
    """Return whether the latest move is a run of automatic turns, or a roll that one called for."""
    kinds = encounter.moves.order_by("pk").values_list("automatic", "part_of__automatic")
    return Automatic.TURNS in (kinds.last() or ())
