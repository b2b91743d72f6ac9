"""Rolls that change nothing by themselves: the table decides what they mean."""

from dataclasses import dataclass

from rules.combat.rolls import checks
from rules.combat.state.events import DamageRoll, Event, rolled
from rules.core.figures import Part, Tally
from rules.dice.rolls import KEPT, Check, Roller, contest, roll_dice, throw
from rules.sheet import Sheet
from rules.weapons.hits import BROKEN_DAMAGE


@dataclass(frozen=True)
class Attempt:
    """A check that is about to be rolled, with who rolls it and their dice."""

    who: str
    npc: bool
    check: Check
    roller: Roller


def attempt(one: Attempt) -> Event:
    return rolled("rolls", one.who, one.check, one.check.roll(one.roller), one.npc)


def fright_check(one: Attempt, roller: Roller) -> list[Event]:
    """Roll a Fright Check and, if it fails, the total that the GM looks the effect up by.

    `roller` throws the dice for that total.
    """
    event = attempt(one)
    assert event.roll is not None
    if event.roll.success:
        return [event]
    total = throw(roller, KEPT, 6, KEPT)[1] + max(-event.roll.margin, 0)
    return [event, Event("frightened", one.who, amount=total, hidden="all")]


def quick_contest(first: Attempt, second: Attempt) -> list[Event]:
    return contested(attempt(first), attempt(second))


def contested(first: Event, second: Event) -> list[Event]:
    """Return the two rolls of a Quick Contest, and an event that says who wins."""
    assert first.roll is not None
    assert second.roll is not None
    verdict = contest(first.roll, second.roll)
    winner, loser = (second, first) if verdict < 0 else (first, second)
    return [first, second, Event("wins" if verdict else "ties", winner.who, loser.who)]


def damage(
    who: str, sheet: Sheet, key: str, modifier: int, roller: Roller, halved: bool = False
) -> Event:
    """Roll the damage of an attack or of basic damage, against no target."""
    name, dice, broken = checks.damage_of(sheet, key)
    faces, total = roll_dice(dice.dice, roller)
    tally = Tally(Part("roll", total))
    tally.become("half_range", total // 2 if halved else total)
    tally.add("modifier", modifier)
    tally.become("broken", min(tally.total, BROKEN_DAMAGE) if broken else tally.total)
    tally.become("minimum", max(tally.total, 0))
    shown = DamageRoll(str(dice), total, faces, tuple(tally.parts[1:]), injury=int(tally.total))
    return Event("rolls_damage", who, what=name, damage=shown)
