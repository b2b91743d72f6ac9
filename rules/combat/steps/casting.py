"""Casting in a fight: a Concentrate for each second, and the roll at the end of the last."""

from dataclasses import replace

from rules.character import Character
from rules.combat.rolls import checks, optional_rules
from rules.combat.rolls.lone_rolls import Attempt
from rules.combat.state.events import Event, roll_event
from rules.combat.state.fight import CastStep, Stance
from rules.combat.state.scene import Scene
from rules.combat.steps import harm, uses
from rules.combat.turns import actions
from rules.dice.rolls import Check, Roll
from rules.edits import health, spells
from rules.edits.rows import find
from rules.edits.uses import check_target, spell_dose
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine
from rules.sheet.skill_lines import SkillLine
from rules.skills.spells import Casting, SpellStats


def in_progress(stance: Stance) -> Casting | None:
    """Return the spell that is being cast, if any. Losing concentration starts it over."""
    return stance.casting if stance.streak else None


def turns_after_this(before: Stance, casting: Casting) -> int:
    """Return how many more turns of Concentrate a spell needs after this one."""
    earlier = in_progress(before)
    spent = before.streak if earlier and earlier.spell == casting.spell else 0
    return max(casting.seconds - spent - 1, 0)


def concentrate(scene: Scene, key: str, casting: Casting, before: Stance) -> Scene:
    """Spend a turn on a spell, and queue its roll if that turn is the last."""
    sheet, to_go = scene.sheets[key], turns_after_this(before, casting)
    spells.check_casting(sheet, casting)
    if casting.target and (use := sheet.skills[casting.spell].row.entry.use):
        check_target(scene.sheets[scene.combatant(casting.target).key], use)
    if not to_go:
        return scene.with_stance(key, streak=0).push(CastStep("cast", key, casting))
    scene = scene.with_stance(key, casting=casting, streak=casting.seconds - to_go)
    name = sheet.skills[casting.spell].name
    return scene.log("keeps_casting", key, what=name, amount=to_go, hidden=scene.hide_if_npc(key))


def check_for(scene: Scene, step: CastStep) -> Check:
    sheet, spell = scene.sheets[step.actor], step.casting.spell
    check = checks.check_for(sheet, "spells", spell)
    is_felt = optional_rules.feels_shock(sheet, "spells", spell)
    return check.plus(scene.shock(step.actor)) if is_felt else check


def finish_casting(scene: Scene, step: CastStep, check: Check, roll: Roll) -> Scene:
    """Apply a spell's roll: log it, pay for it, and put the spell into effect."""
    key, before = step.actor, scene.sheets[step.actor]
    due = spells.payment_for(before, step.casting, roll.outcome)
    paid = payment_events(scene.name(key), scene.combatant(key).npc, due)
    scene = scene.log_roll("casts", key, check, roll).log_events(paid, key)
    scene = scene.with_character(key, spells.cast(before, step.casting, roll.outcome))
    scene = _queue_rolls_if_hurt(scene, key, before)
    caster = scene.combatant(key)
    dose = spell_dose(before, step.casting, caster.character, caster.copy)
    if dose and roll.success and step.casting.target in scene.combatants:
        return uses.give_dose(scene, key, step.casting.target, dose)
    return scene


def roll_casting(one: Attempt, sheet: Sheet, casting: Casting) -> list[Event]:
    """Roll a spell that takes no turn of a fight, and return the events for that and its cost."""
    roll = one.check.roll(one.roller)
    paid = payment_events(one.who, one.npc, spells.payment_for(sheet, casting, roll.outcome))
    return [roll_event("casts", one.who, one.character, one.check, roll, one.npc), *paid]


def payment_events(who: str, npc: bool, due: spells.Payment) -> list[Event]:
    amounts = {"pays_fp": due.fp, "pays_hp": due.hp}.items()
    return [Event(code, who, amount=n, hidden="all" if npc else "") for code, n in amounts if n]


def upkeep_events(who: str, npc: bool, before: Sheet, after: Character) -> list[Event]:
    """Return the log events for the spells that an edit paid the upkeep of, or ended."""
    events = []
    for key, kept in spells.kept_up(before).items():
        name, now = before.skills[kept.spell].name, after.play.kept_up.get(key)
        ended = Event("ends_spell", who, what=name, hidden="all" if npc else "")
        if now is None:
            events.append(ended)
        elif now.payments > kept.payments:
            events.append(replace(ended, code="pays_upkeep", amount=kept.upkeep))
    return events


def needs_own_turn(spell: SkillLine) -> bool:
    """Return whether a spell must be cast on the caster's turn.

    A Blocking spell answers an attack, so it is cast out of turn.
    """
    return not SpellStats.of(spell.row.entry).blocking


def spends_held_spell(attack: AttackLine, rolled: Event) -> bool:
    """Return whether an attack roll out of a fight ends a held spell: no damage roll is due."""
    is_to_hit = rolled.roll is not None and rolled.roll.success and attack.damage is not None
    return bool(attack.spell) and not is_to_hit


def pay_upkeep(scene: Scene, kept: str, with_hp: bool) -> Scene:
    """Pay to keep up one of the acting combatant's spells. It takes no action."""
    key = actions.current_turn(scene).combatant
    before = scene.sheets[key]
    scene = scene.with_character(key, spells.pay_upkeep(before, kept, with_hp))
    spell = spells.kept_up(before)[kept]
    name, hidden = before.skills[spell.spell].name, scene.hide_if_npc(key)
    scene = scene.log("pays_upkeep", key, what=name, amount=spell.upkeep, hidden=hidden)
    return _queue_rolls_if_hurt(scene, key, before)


def end_spell(scene: Scene, kept: str) -> Scene:
    key = actions.current_turn(scene).combatant
    sheet = scene.sheets[key]
    name = sheet.skills[find(spells.kept_up(sheet), kept).spell].name
    scene = scene.with_character(key, spells.end(sheet, kept))
    return scene.log("ends_spell", key, what=name, hidden=scene.hide_if_npc(key))


def _queue_rolls_if_hurt(scene: Scene, key: str, before: Sheet) -> Scene:
    is_hurt = health.hp_left(scene.sheets[key]) < health.hp_left(before)
    return harm.queue_injury_rolls(scene, key, before) if is_hurt else scene
