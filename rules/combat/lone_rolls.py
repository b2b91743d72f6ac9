"""Rolls that change nothing by themselves: the table decides what they mean."""

from dataclasses import dataclass

from rules.combat import checks
from rules.combat.events import DamageRoll, Event, rolled
from rules.combat.rolls import Check, Roller, contest, roll_dice
from rules.figures import Part
from rules.sheet import Sheet
from rules.weapons.hits import BROKEN_DAMAGE


@dataclass(frozen=True)
class Attempt:
    who: str
    npc: bool
    check: Check
    roller: Roller


def attempt(one: Attempt) -> Event:
    return rolled("rolls", one.who, one.check, one.check.roll(one.roller), one.npc)


def quick_contest(first: Attempt, second: Attempt) -> list[Event]:
    sides = [(each, each.check.roll(each.roller)) for each in (first, second)]
    events = [rolled("rolls", each.who, each.check, roll, each.npc) for each, roll in sides]
    verdict = contest(sides[0][1], sides[1][1])
    winner, loser = (second, first) if verdict < 0 else (first, second)
    return [*events, Event("wins" if verdict else "ties", winner.who, loser.who)]


def damage(who: str, sheet: Sheet, key: str, modifier: int, roller: Roller) -> Event:
    name, dice, broken = checks.damage_of(sheet, key)
    faces, total = roll_dice(dice.dice, roller)
    result = max(min(total + modifier, BROKEN_DAMAGE) if broken else total + modifier, 0)
    capped = result - total - modifier
    extras = (Part("modifier", modifier), Part("broken" if capped < 0 else "minimum", capped))
    shown = DamageRoll(str(dice), total, faces, tuple(p for p in extras if p.amount), injury=result)
    return Event("rolls_damage", who, what=name, damage=shown)
