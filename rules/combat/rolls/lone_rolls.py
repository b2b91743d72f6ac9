"""Rolls that change nothing by themselves: the table decides what they mean."""

from dataclasses import dataclass

from rules.combat.rolls import checks
from rules.combat.state.events import DamageRoll, Event, roll_event
from rules.core.figures import Part, Tally
from rules.core.text import Text
from rules.dice import Dice
from rules.dice.rolls import KEPT_DICE, Check, Roller, compare_rolls, roll_dice, throw
from rules.sheet import Sheet
from rules.weapons.hits import BROKEN_DAMAGE


@dataclass(frozen=True)
class Attempt:
    """A check that is about to be rolled, with who rolls it and their dice."""

    who: str
    # The id of their character.
    character: int
    npc: bool
    check: Check
    roller: Roller


def roll_attempt(one: Attempt) -> Event:
    return roll_event(
        "rolls", one.who, one.character, one.check, one.check.roll(one.roller), one.npc
    )


def roll_fright_check(one: Attempt, roller: Roller) -> list[Event]:
    """Roll a Fright Check and, if it fails, the total that the GM looks the effect up by.

    `roller` throws the dice for that total.
    """
    event = roll_attempt(one)
    assert event.roll is not None
    if event.roll.success:
        return [event]
    total = throw(roller, KEPT_DICE, 6, KEPT_DICE)[1] + max(-event.roll.margin, 0)
    return [event, Event("frightened", one.who, amount=total, hidden="all")]


def roll_check(one: Attempt, is_fright: bool, roller: Roller) -> list[Event]:
    """Roll an attempt, as a Fright Check if it is one. `roller` is for the total of a failure."""
    return roll_fright_check(one, roller) if is_fright else [roll_attempt(one)]


def roll_quick_contest(first: Attempt, second: Attempt) -> list[Event]:
    return judge_contest(roll_attempt(first), roll_attempt(second))


def judge_contest(first: Event, second: Event) -> list[Event]:
    """Return the two rolls of a Quick Contest, and an event that says who wins."""
    assert first.roll is not None
    assert second.roll is not None
    verdict = compare_rolls(first.roll, second.roll)
    winner, loser = (second, first) if verdict < 0 else (first, second)
    return [first, second, Event("wins" if verdict else "ties", winner.who, loser.who)]


def roll_plain_dice(who: str, dice: Dice, roller: Roller) -> Event:
    faces, total = roll_dice(dice, roller)
    shown = DamageRoll(str(dice), total, faces)
    return Event("rolls_dice", who, what=Text(str(dice)), amount=total, damage=shown)


def roll_damage(
    who: str, sheet: Sheet, key: str, modifier: int, roller: Roller, halved: bool = False
) -> Event:
    """Roll the damage of an attack or of basic damage, against no target."""
    name, dice, broken = checks.damage_of(sheet, key)
    faces, total = roll_dice(dice.dice, roller)
    tally = Tally(Part("roll", total))
    tally.adjust_to("half_range", total // 2 if halved else total)
    tally.add("modifier", modifier)
    tally.adjust_to("broken", min(tally.total, BROKEN_DAMAGE) if broken else tally.total)
    tally.adjust_to("minimum", max(tally.total, 0))
    shown = DamageRoll(str(dice), total, faces, tuple(tally.parts[1:]), injury=int(tally.total))
    return Event("rolls_damage", who, what=name, damage=shown)
