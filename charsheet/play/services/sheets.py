"""Saving what a move in a fight did to the combatants' own sheets."""

from charsheet.characters.models import Action
from charsheet.characters.services import actions
from charsheet.characters.services.action_kinds import FightMove
from charsheet.play.services.open_encounter import OpenEncounter
from charsheet.play.store.fights import changed_characters
from rules.combat.state.scene import Scene


def save_sheets(
    locked: OpenEncounter, before: Scene, after: Scene, kind: FightMove
) -> Action | None:
    """Save the sheets that differ between two scenes, as one action."""
    characters = changed_characters(before, after)
    records = [locked.records[pk] for pk in sorted(characters)]
    return actions.apply_to_locked(
        user=locked.user, records=records, effect=lambda _sheets: characters, kind=kind
    ).action
