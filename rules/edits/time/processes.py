"""What goes on in a character while time passes. Each is a process of the timeline."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from math import ceil

from rules.character.rest import BETWEEN_HEALING_ROLLS, REST_FOR_FP, REST_FOR_HP
from rules.dice.rolls import roll_dice
from rules.edits.health import HP
from rules.edits.spells import FP
from rules.edits.time.timeline import Process
from rules.edits.time.vitals import Vitals
from rules.entries.effects import Repeat

_RECOVERING_FP = Repeat(amount="1", every=REST_FOR_FP, heals=True, pool="fp")


@dataclass(frozen=True)
class Passage:
    """Some time that is to pass, and how it is spent."""

    seconds: int
    resting: bool = False
    # Whether casters pay the upkeep that falls due, for as long as they have the FP.
    pays_upkeep: bool = True


class Priority(IntEnum):
    """Which goes first, of what happens in one second."""

    REPEAT = auto()
    EFFECT_ENDS = auto()
    UPKEEP = auto()
    RECOVERY = auto()
    WAKING = auto()


def start_processes(party: Mapping[int, Vitals], id: int, passage: Passage) -> None:
    """Put on the timeline all that will go on in one of the party."""
    own = party[id]

    def start(process: Process, priority: Priority) -> None:
        own.timeline.start(process, priority, own)

    for key, active in sorted(own.effects.items()):
        if active.effect.repeat:
            start(_repeat(own, active.effect.repeat, active.elapsed, key), Priority.REPEAT)
        caster = None if active.giver is None else party.get(active.giver)
        if caster and active.spell in caster.kept_up:
            caster.under_spell[active.spell].append((own, key))
        elif key == "unconscious":
            start(_wake(own), Priority.WAKING)
        elif active.seconds_left:
            start(_run_out(own, key, active.seconds_left), Priority.EFFECT_ENDS)
    for key in sorted(own.kept_up):
        start(_keep_up(own, key, passage.pays_upkeep), Priority.UPKEEP)
    if passage.resting:
        rested = own.first_sheet.character.play.rest.seconds
        start(_repeat(own, _RECOVERING_FP, rested), Priority.RECOVERY)
        start(_heal_by_rest(own, rested), Priority.RECOVERY)


def _repeat(own: Vitals, repeat: Repeat, elapsed: int, key: str = "") -> Process:
    """Injure or heal at each interval. `key` is the effect's, and empty for resting."""
    dice, every = repeat.dice, repeat.every
    can_end = repeat.roll and repeat.success == "ends"
    place = own.effects[key].place if key else ""
    due = every - elapsed % every
    while not own.is_dead and (not key or key in own.effects):
        has_work = own.lost[repeat.pool] if repeat.heals else own.can_lose(repeat.pool)
        is_outdone = bool(key) and key not in own.repeats
        if is_outdone or not (has_work or can_end):
            yield None
            # A stronger effect that has just ended has already had this second.
            earliest = own.timeline.now + 1 if is_outdone else own.timeline.now
            intervals_missed = max(ceil((earliest - due) / every), 0)
            due += intervals_missed * every
            continue
        yield due
        due += every
        if own.is_dead or (key and key not in own.repeats):
            continue
        if repeat.roll and own.succeeds(repeat.roll, repeat.modifier):
            if can_end:
                own.end_effect(key)
            continue
        amount = max(roll_dice(dice, own.roller)[1], 0)
        if repeat.heals:
            own.regain(repeat.pool, amount)
        else:
            own.lose(repeat.pool, amount, place)


def _run_out(own: Vitals, key: str, seconds: int) -> Process:
    yield seconds
    own.end_effect(key)


def _keep_up(own: Vitals, key: str, pays: bool) -> Process:
    """Pay a spell's upkeep each time that it falls due, or else end the spell."""
    spell = own.kept_up[key]
    if not (spell.seconds and spell.seconds_left) or (pays and not spell.upkeep):
        return
    for due in range(max(spell.seconds_left, 1), own.timeline.end + 1, spell.seconds):
        yield due
        if key not in own.kept_up:
            return
        if pays and own.fp >= spell.upkeep:
            own.lose(FP, spell.upkeep)
        else:
            own.end_spell(key)


def _heal_by_rest(own: Vitals, rested: int) -> Process:
    """Roll HT after each long enough rest, at most once a day. A success heals 1 HP."""
    due = max(REST_FOR_HP - rested, own.next_healing_roll, 1)
    while True:
        yield due
        if own.lost[HP] and not own.is_dead:
            own.healing_rolls.append(own.succeeds("ht"))
            own.regain(HP, int(own.healing_rolls[-1]))
            own.next_healing_roll = due + BETWEEN_HEALING_ROLLS
        due = max(due + REST_FOR_HP, own.next_healing_roll)


def _wake(own: Vitals) -> Process:
    """End Unconscious when its time is up. That runs only at more than 0 HP."""
    if own.hp > 0:
        yield own.effects["unconscious"].seconds_left
        if own.hp > 0:
            own.end_effect("unconscious")
