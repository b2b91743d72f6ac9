"""Using an item or a spell from the play view: on whom it may be, and doing it."""

from typing import NamedTuple

from django.db.models import Q

from charsheet.characters import store
from charsheet.characters.services.catalogues import TrustedCatalogues
from charsheet.play.models import LogEntry, Stage
from charsheet.play.services.logged_edits import LoggedEdit, apply_plan
from charsheet.play.services.played_character import PlayedCharacter
from rules.campaign.proposals import is_listed
from rules.character import Section
from rules.combat.rolls import uses as rolls
from rules.combat.rolls.uses import Recipient
from rules.combat.steps.uses import recipient_in
from rules.core.refusals import Refusal
from rules.dice.rolls import Roller
from rules.edits import uses
from rules.edits.rows import find
from rules.edits.uses import Dose
from rules.entries.uses import Use
from rules.sheet import Sheet


class Aim(NamedTuple):
    """Whom a use is for, and the dice of its rolls. With no key, the table says what it does."""

    key: str
    resister: Roller
    roller: Roller


def recipients(played: PlayedCharacter, use: Use) -> dict[str, Recipient]:
    """Return those that the played character may use something on, itself first, by key.

    Harming another player's character is for a fight or a GM.
    """
    own = Recipient(played.name, played.record.pk, played.record.npc, played.sheet)
    found = {played.own_key: own}
    if played.opened:
        scene = played.opened.scene
        return found | {key: recipient_in(scene, key) for key in scene.combatants}
    if played.record.campaign_id is None:
        return found
    allowed = Q(campaign=played.record.campaign_id, archived=False)
    if not played.rights.is_gm:
        allowed &= Q(npc=False, owner=played.user) if use.is_harmful else Q(npc=False)
    records = store.records(allowed).ordinary().by_name()
    sheets = store.load_sheets(records)
    return found | {str(x.pk): Recipient(x.name, x.pk, x.npc, sheets[x.pk]) for x in records}


def must_wait_for_turn(played: PlayedCharacter) -> bool:
    """Return whether a running fight has the player act on the encounter page, by a maneuver."""
    is_fighting = played.opened is not None and played.opened.encounter.stage == Stage.RUNNING
    return is_fighting and not played.rights.is_gm


def check_may_use(played: PlayedCharacter) -> None:
    if must_wait_for_turn(played):
        raise Refusal("use_on_your_turn")


def check_is_approved(played: PlayedCharacter, section: Section, key: str, aim: Aim) -> None:
    """Refuse to use on another what a player made up for a character that no GM has approved."""
    record = played.record
    if aim.key in ("", played.own_key) or record.in_play or played.rights.is_gm:
        return
    row = find(getattr(played.sheet.character.build, section), key)
    if not is_listed(section, row, TrustedCatalogues(record)):
        raise Refusal("custom_use", name=row.name)


def use_item(played: PlayedCharacter, key: str, aim: Aim, **options: bool) -> LogEntry:
    """Spend an item and apply it to its target, as one action with one entry in the log."""
    check_may_use(played)
    check_is_approved(played, "items", key, aim)

    def plan(sheet: Sheet) -> list[tuple[str, LoggedEdit]]:
        dose = uses.item_dose(sheet, key, played.record.pk)
        is_for_another = aim.key not in ("", played.own_key)
        whom = find_recipient(played, dose.use, aim).name if is_for_another else ""
        told = [rolls.use_event(played.name, whom, dose)]
        spend = (played.own_key, lambda own: (uses.spend_item(own, key), told))
        return [spend, *dose_edits(played, dose, aim)]

    return apply_plan(played, plan, [aim.key] if aim.key else [], **options)


def dose_edits(played: PlayedCharacter, dose: Dose, aim: Aim) -> list[tuple[str, LoggedEdit]]:
    """Return the edit that gives a dose to its target, if it has one."""
    if not aim.key:
        return []
    to = find_recipient(played, dose.use, aim)
    rollers = aim.resister, aim.roller
    return [(aim.key, lambda now: rolls.resist_and_roll(to._replace(sheet=now), dose, *rollers))]


def find_recipient(played: PlayedCharacter, use: Use, aim: Aim) -> Recipient:
    if found := recipients(played, use).get(aim.key):
        return found
    raise Refusal("not_in_the_party")
