"""The rolls of the play view that change the sheet: casting a spell, and its attack."""

from functools import partial

from charsheet.characters.services.actions import Edit, change
from charsheet.core.idempotency import atomic
from charsheet.play.models import LogEntry, Stage
from charsheet.play.services import fights, log
from charsheet.play.services.played_character import PlayedCharacter
from rules.combat.state.events import Event
from rules.combat.steps import casting
from rules.core.refusals import Refusal
from rules.edits import spells
from rules.edits.rows import find
from rules.skills.spells import Casting


def check_may_cast(played: PlayedCharacter, key: str) -> None:
    """Refuse a player's spell that has to wait for their turn in a running fight."""
    is_fighting = played.opened is not None and played.opened.encounter.stage == Stage.RUNNING
    must_wait = casting.needs_own_turn(find(played.sheet.skills, key))
    if is_fighting and must_wait and not played.rights.is_gm:
        raise Refusal("cast_on_your_turn")


def cast(played: PlayedCharacter, asked: Casting, events: list[Event], **options: bool) -> LogEntry:
    """Apply a casting to the sheet, and log it. The first of the events is the roll."""
    check_may_cast(played, asked.spell)
    assert events[0].outcome is not None
    edit = partial(spells.cast, casting=asked, outcome=events[0].outcome)
    return _edit_and_log(played, edit, events, **options)


def attack(played: PlayedCharacter, key: str, events: list[Event], **options: bool) -> LogEntry:
    """Log a roll to hit or for damage, and release the held spell if that uses it up."""
    if casting.spends_held_spell(played.sheet.attacks[key], events[0]):
        return _edit_and_log(played, spells.release, events, **options)
    return log.write(user=played.user, to=played.log, events=events, **options)


@atomic()
def _edit_and_log(
    played: PlayedCharacter, edit: Edit, events: list[Event], **options: bool
) -> LogEntry:
    if played.opened:
        return fights.edit_by_roll(played.opened, played.key, edit, events, **options)
    change(user=played.user, pk=played.record.pk, edit=edit)
    return log.write(user=played.user, to=played.log, events=events, **options)
