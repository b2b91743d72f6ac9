"""Changes from the play view that go into the log: one action, or in a fight one move."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from charsheet import access
from charsheet.characters.services import actions
from charsheet.characters.services.action_kinds import ActionKind
from charsheet.core.idempotency import atomic
from charsheet.play.models import LogEntry
from charsheet.play.services import fights, log
from charsheet.play.services.played_character import PlayedCharacter
from rules.character import Character
from rules.combat import moves
from rules.combat.state.events import Event
from rules.combat.state.scene import Scene
from rules.sheet import Sheet

LoggedEdit = Callable[[Sheet], tuple[Character, list[Event]]]
# From the played character's sheet, once it is locked, to the edits to make and whose they are.
# In a fight each goes by its combatant's key, and otherwise by its character's id.
Plan = Callable[[Sheet], Sequence[tuple[str, LoggedEdit]]]


@dataclass(frozen=True, kw_only=True)
class Usage(ActionKind):
    """An item or a spell that is used, perhaps on a character that its author can't edit."""

    def permits(self, rights: access.Rights) -> bool:
        return rights.is_member or rights.is_player_or_gm

    def action_fields(self, changes: int) -> dict[str, Any]:
        # As with a gift, the player of either may take it back.
        return {"parties": changes} if changes > 1 else {}


def apply_plan(
    played: PlayedCharacter, plan: Plan, others: Collection[str], **options: bool
) -> LogEntry:
    """Make a plan's edits to the played character and to the `others`, and log their events."""
    if played.opened is None:
        return _apply_to_characters(played, plan, others, **options)

    def change(scene: Scene) -> Scene:
        for key, edit in plan(scene.sheets[played.key]):
            character, events = edit(scene.sheets[scene.combatant(key).key])
            scene = moves.edit_combatant(scene, key, _becoming(character), events)
        return scene

    return fights.edit_by_roll(played.opened, played.key, change, **options)


def edit_and_log(played: PlayedCharacter, edit: LoggedEdit, **options: bool) -> LogEntry:
    return apply_plan(played, lambda sheet: [(played.own_key, edit)], (), **options)


@atomic()
def _apply_to_characters(
    played: PlayedCharacter, plan: Plan, others: Collection[str], **options: bool
) -> LogEntry:
    told: list[Event] = []

    def effect(locked: Mapping[int, Sheet]) -> dict[int, Character]:
        sheets = dict(locked)
        for key, edit in plan(locked[played.record.pk]):
            character, events = edit(sheets[int(key)])
            sheets[int(key)] = sheets[int(key)].after(character)
            told.extend(events)
        return {pk: sheet.character for pk, sheet in sheets.items()}

    pks = {played.record.pk, *map(int, others)}
    applied = actions.apply(user=played.user, pks=pks, effect=effect, kind=Usage())
    return log.write(user=played.user, to=played.log, events=told, action=applied.action, **options)


def _becoming(character: Character) -> actions.Edit:
    return lambda sheet: character
