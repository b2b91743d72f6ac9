"""The rolls of an item or a spell that is used on somebody, in a fight or out of one."""

from typing import NamedTuple

from rules.attributes import STANDARD_NAMES
from rules.character import Character
from rules.combat.rolls import checks
from rules.combat.state.events import DamageRoll, Event, roll_event
from rules.core.figures import Part
from rules.dice.rolls import Check, Roll, Roller, roll_dice
from rules.edits import uses
from rules.edits.uses import Dose
from rules.entries.uses import Use
from rules.sheet import Sheet


class Recipient(NamedTuple):
    """The one that something is used on."""

    name: str
    # The id of their character.
    character: int
    npc: bool
    sheet: Sheet


def resistance_check(sheet: Sheet, use: Use) -> Check:
    """Return the roll by which a target escapes a use that allows one."""
    return checks.attribute_or_10(sheet, use.roll).plus(Part("modifier", use.modifier))


def resistance_events(to: Recipient, dose: Dose, check: Check, roll: Roll) -> list[Event]:
    verdict = Event("withstands" if roll.success else "succumbs", to.name, what=dose.name)
    return [roll_event("rolls", to.name, to.character, check, roll, to.npc), verdict]


def roll_dose(to: Recipient, dose: Dose, roller: Roller) -> tuple[Character, list[Event]]:
    """Roll a dose that wasn't resisted. Return its target as it leaves them, and the log."""
    use, dice = dose.use, dose.dice
    faces, total = roll_dice(dice, roller) if dice else ((), 0)
    after = uses.apply_dose(to.sheet, dose, max(total, 0))
    cured = uses.cured_by(to.sheet, use).values()
    events = [Event("cured", to.name, what=each.name) for each in cured]
    if dice:
        was, now = (each.play.damage.get(use.pool, 0) for each in (to.sheet.character, after))
        # What an NPC truly regains would tell how hurt it was.
        amount = max(total, 0) if to.npc else abs(was - now)
        code, pool = "regains" if use.heals else "loses", STANDARD_NAMES[use.pool]
        rolled = DamageRoll(str(dice), total, faces) if dice.count else None
        events.append(Event(code, to.name, what=pool, amount=amount, damage=rolled))
    if use.effect:
        events.append(Event("affected", to.name, what=use.effect.name or dose.name))
    return after, events or ([] if use.roll else [Event("unaffected", to.name, what=dose.name)])


def resist_and_roll(
    to: Recipient, dose: Dose, resister: Roller, roller: Roller
) -> tuple[Character, list[Event]]:
    """Make all of a dose's rolls at once, as out of a fight."""
    uses.check_target(to.sheet, dose.use)
    if not dose.use.roll:
        return roll_dose(to, dose, roller)
    check = resistance_check(to.sheet, dose.use)
    roll = check.roll(resister)
    after, events = (to.sheet.character, []) if roll.success else roll_dose(to, dose, roller)
    return after, [*resistance_events(to, dose, check, roll), *events]


def use_event(who: str, whom: str, dose: Dose) -> Event:
    """Return the log event for using an item. `whom` is empty if it is for the user."""
    return Event("uses_on" if whom else "uses", who, whom, dose.name)
