"""The rolls of the play view that change the sheet: casting a spell, its upkeep and its attack."""

from charsheet.characters.services.actions import Edit
from charsheet.play.models import LogEntry
from charsheet.play.services import log, uses
from charsheet.play.services.logged_edits import LoggedEdit, apply_plan, edit_and_log
from charsheet.play.services.played_character import PlayedCharacter
from rules.character import Character
from rules.combat.state.events import Event
from rules.combat.steps import casting
from rules.core.refusals import Refusal
from rules.edits import spells
from rules.edits.rows import find
from rules.edits.uses import check_target, spell_dose
from rules.sheet import Sheet
from rules.skills.spells import Casting


def check_may_cast(played: PlayedCharacter, key: str) -> None:
    """Refuse a player's spell that has to wait for their turn in a running fight."""
    if casting.needs_own_turn(find(played.sheet.skills, key)) and uses.must_wait_for_turn(played):
        raise Refusal("cast_on_your_turn")


def cast(
    played: PlayedCharacter, asked: Casting, aim: uses.Aim, events: list[Event], **options: bool
) -> LogEntry:
    """Pay for a casting, apply it to its target, and log it. The first event is the roll."""
    check_may_cast(played, asked.spell)
    uses.check_is_approved(played, "skills", asked.spell, aim)
    roll = events[0].roll
    assert roll is not None

    def plan(sheet: Sheet) -> list[tuple[str, LoggedEdit]]:
        pay = (played.own_key, lambda own: (spells.cast(own, asked, roll.outcome), events))
        dose = spell_dose(sheet, asked, played.record.pk, played.copy)
        # Whatever the dice say, or a refusal would be a free second try at a failure.
        if dose and aim.key:
            check_target(uses.find_recipient(played, dose.use, aim).sheet, dose.use)
        return [pay, *(uses.dose_edits(played, dose, aim) if dose and roll.success else ())]

    return apply_plan(played, plan, [aim.key] if aim.key else [], **options)


def attack(played: PlayedCharacter, key: str, events: list[Event], **options: bool) -> LogEntry:
    """Log a roll to hit or for damage, and release the held spell if that uses it up."""
    if casting.spends_held_spell(played.sheet.attacks[key], events[0]):
        return edit_and_log(played, lambda sheet: (spells.release(sheet), events), **options)
    return log.write(user=played.user, to=played.log, events=events, **options)


def edit_kept_spell(played: PlayedCharacter, edit: Edit) -> None:
    """Apply an edit that pays a spell's upkeep or ends it, and log which it was."""

    def logged(sheet: Sheet) -> tuple[Character, list[Event]]:
        after = edit(sheet)
        if events := casting.upkeep_events(played.name, played.record.npc, sheet, after):
            return after, events
        raise Refusal("row_gone")

    edit_and_log(played, logged)
