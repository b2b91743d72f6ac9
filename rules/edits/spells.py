"""Casting a spell, paying for it, and keeping it up."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from rules.character import Character, with_play
from rules.core import limits
from rules.core.refusals import Refusal
from rules.dice.rolls import Outcome
from rules.edits import health
from rules.edits.rows import find
from rules.sheet import Sheet
from rules.sheet.skill_lines import SkillLine
from rules.skills.spells import Casting, HeldSpell, KeptSpell, SpellStats

FP = "fp"
FIRST_DISCOUNT = 15
LEVELS_PER_DISCOUNT = 5


class Payment(NamedTuple):
    fp: int
    hp: int


def castable(sheet: Sheet) -> dict[str, SkillLine]:
    return {key: x for key, x in sheet.skills.items() if x.row.entry.is_magic and x.level}


def find_castable(sheet: Sheet, key: str) -> SkillLine:
    """Return a spell's line, or refuse if it is no spell or has no level."""
    line = find(sheet.skills, key)
    if not (line.row.entry.is_magic and line.level):
        raise Refusal("no_level", name=line.name)
    return line


def kept_up(sheet: Sheet) -> dict[str, KeptSpell]:
    """Return the spells being maintained. One that has left the sheet has ended."""
    kept = sheet.character.play.kept_up
    return {key: each for key, each in kept.items() if each.spell in sheet.skills}


def discount(line: SkillLine) -> int:
    """Return the energy that high skill takes off a spell's cost. A blocking spell gets none."""
    if line.level is None or SpellStats.of(line.row.entry).blocking:
        return 0
    return discount_at(line.level.value)


def discount_at(level: int) -> int:
    return max((level - FIRST_DISCOUNT) // LEVELS_PER_DISCOUNT + 1, 0)


def discounted_cost(line: SkillLine, cost: int) -> int:
    return max(cost - discount(line), 0)


def payment(sheet: Sheet, cost: int) -> Payment:
    """Split a cost into the FP that are left to pay it, and HP for the rest."""
    pool = sheet.attributes.get(FP)
    fp = min(cost, max(pool.current.value, 0)) if pool and pool.current else 0
    return Payment(fp, cost - fp)


def payment_for(sheet: Sheet, casting: Casting, outcome: Outcome = "success") -> Payment:
    """Return what a casting costs, after the discount for skill."""
    cost = discounted_cost(find_castable(sheet, casting.spell), casting.cost)
    return payment(sheet, cost_after(outcome, cost))


def cost_after(outcome: Outcome, cost: int) -> int:
    """Return what is paid of a cost: nothing on a critical success, at most 1 on a failure."""
    return {"critical_success": 0, "failure": min(cost, 1)}.get(outcome, cost)


def displaced_by(sheet: Sheet, key: str) -> SkillLine | None:
    """Return the held spell that casting this one would take the place of."""
    held = sheet.character.play.held_spell
    return sheet.skills.get(held.spell) if held and sheet.skills[key].row.entry.attacks else None


def check_can_pay(due: Payment, with_hp: bool) -> None:
    """Refuse a payment that takes HP, unless the caster agreed to that."""
    if due.hp and not with_hp:
        raise Refusal("short_of_fp", short=due.hp)


def check_casting(sheet: Sheet, casting: Casting) -> None:
    """Refuse a casting by one who is out, at a cost outside its range, or that can't be paid."""
    if health.is_out(sheet.character.play):
        raise Refusal("out_of_the_fight", name=sheet.character.profile.name)
    line = find_castable(sheet, casting.spell)
    low, high = SpellStats.of(line.row.entry).cost_range or (0, casting.cost)
    if not low <= casting.cost <= high:
        raise Refusal("cost_out_of_range", name=line.name, low=low, high=high)
    check_can_pay(payment_for(sheet, casting), casting.with_hp)


def next_kept_key(sheet: Sheet, spell: str) -> str:
    """Return the key that a spell would be kept up under, if it were cast now."""
    kept = kept_up(sheet)
    return next(key for n in count(1) if (key := f"{spell}-{n}") not in kept)


def cast(sheet: Sheet, casting: Casting, outcome: Outcome) -> Character:
    """Pay for a casting and, if it succeeded, hold the spell or keep it up as it needs."""
    check_casting(sheet, casting)
    character = _pay(sheet, payment_for(sheet, casting, outcome))
    if outcome not in ("success", "critical_success"):
        return character
    line, play = sheet.skills[casting.spell], character.play
    if line.row.entry.attacks:
        play = replace(play, held_spell=HeldSpell(casting.spell, casting.damage))
    if casting.upkeep is not None:
        kept, key = kept_up(sheet), next_kept_key(sheet, casting.spell)
        upkeep = discounted_cost(line, casting.upkeep)
        begun = KeptSpell(casting.spell, upkeep, SpellStats.of(line.row.entry).duration)
        play = replace(play, kept_up={**kept, key: begun})
    return replace(character, play=play)


def pay_upkeep(sheet: Sheet, key: str, with_hp: bool = False) -> Character:
    """Pay to keep a spell up for its duration once more."""
    kept = kept_up(sheet)
    spell = find(kept, key)
    due = payment(sheet, spell.upkeep)
    check_can_pay(due, with_hp)
    kept[key] = replace(spell, payments=spell.payments + 1)
    return _pay(sheet.after(with_play(sheet.character, kept_up=kept)), due)


def end(sheet: Sheet, key: str) -> Character:
    """Stop keeping a spell up."""
    kept = {other: each for other, each in kept_up(sheet).items() if other != key}
    return with_play(sheet.character, kept_up=kept)


def release(sheet: Sheet) -> Character:
    """Clear the held spell, once it is used or let go."""
    return with_play(sheet.character, held_spell=None)


def _pay(sheet: Sheet, due: Payment) -> Character:
    """Take a payment off FP and HP, which may kill the caster."""
    play = sheet.character.play
    amounts = {FP: due.fp, health.HP: due.hp}.items()
    lost = {pool: min(play.damage.get(pool, 0) + n, limits.POINTS) for pool, n in amounts if n}
    paid = replace(sheet.character, play=replace(play, damage={**play.damage, **lost}))
    return health.apply_certain_death(sheet, paid) if due.hp else paid
