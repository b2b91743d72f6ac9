"""What a sampled fight keeps of each combatant."""

from typing import NamedTuple

from rules.character import PlayState
from rules.character.effects import repeats_that_count, spell_key
from rules.character.postures import POSTURES
from rules.combat.odds import states, tactics
from rules.combat.odds.states import AttackOdds, State
from rules.combat.odds.tactics import Plan, Supplies
from rules.combat.rolls import checks, optional_rules
from rules.combat.state.scene import Scene
from rules.dice import Dice
from rules.edits import effects, health, items, spells
from rules.entries.effects import Repeat
from rules.sheet.items import ItemLine

# Each thing that can break doubles the states that a sheet must be worked out in.
MOST_BROKEN = 3


class RunningEffect(NamedTuple):
    """An effect's course, in the rounds of the fight."""

    last_round: int | None
    # The key of the caster who keeps it up, if they are in the fight.
    caster: str
    # What it repeats, with its dice, and the round in which that first comes.
    repeat: Repeat | None
    dice: Dice | None
    first_round: int


class Start:
    """How a combatant begins each sampled fight. Copies that are alike share one."""

    def __init__(self, scene: Scene, key: str) -> None:
        sheet = scene.sheets[key]
        self.sheet, self.supplies = sheet, tactics.supplies_of(sheet)
        self.hp, self.most_hp = health.hp_left(sheet), health.max_hp(sheet)
        self.most_fp = self.supplies.fp + sheet.character.play.damage.get(spells.FP, 0)
        self.state = State(sheet.after(states.unhurt(sheet)))
        self.effects = _running_effects(scene, self.state.sheet.character.play)
        self._breakable: set[str] = set()

    def lets_break(self, item: str) -> bool:
        """Return whether an item is among the first few to have worn out in any fight."""
        if len(self._breakable) < MOST_BROKEN:
            self._breakable.add(item)
        return item in self._breakable


class Fighter:
    """A combatant in a sampled fight."""

    def __init__(self, key: str, npc: bool, mook: bool, start: Start) -> None:
        self.key, self.npc, self.mook, self.start = key, npc, mook, start
        self.counts_defenses = start.sheet.terms.rules.repeated_defense_rule
        self.reset()

    def reset(self) -> None:
        start, play = self.start, self.start.sheet.character.play
        # The second changes only as effects end, and tells what low HP and FP take off Dodge.
        self.state = self._with_first_gear = start.state
        self.hp, self.hp_lost = start.hp, 0
        self.supplies = Supplies(dict(start.supplies.rounds), start.supplies.fp)
        self.effects = dict(start.effects)
        # One who begins the fight down may yet come to, when an effect ends.
        self.down = self.asleep = health.is_out(play)
        self.stunned = optional_rules.rolls_to_recover(start.sheet)
        self.prone = play.posture != "standing"
        self.foe: Fighter | None = None
        # The turns that each of its fires has left.
        self.burns = [play.effects[each].seconds_left or 1 for each in play.fires]
        # The Integrity lost, by item, and the means of each defense since its turn began.
        self.wear: dict[str, int] = {}
        self.defended: list[str] = []
        # What it is reloading or casting, and for how many turns it has been.
        self.busy_with, self.busy_for = "", 0
        self._update_dodge()

    def work_on(self, task: str, turns: int) -> bool:
        """Spend a turn on a task that takes so many in a row, and return whether it is done."""
        self.busy_for = self.busy_for + 1 if self.busy_with == task else 1
        self.busy_with = "" if self.busy_for >= turns else task
        return not self.busy_with

    def set_hp(self, hp: int) -> None:
        self.hp = min(hp, self.start.most_hp)
        self._update_dodge()

    def set_fp(self, fp: int) -> None:
        self.supplies.fp = min(fp, self.start.most_fp)
        self._update_dodge()

    def end_effect(self, key: str) -> None:
        del self.effects[key]
        self.state = self.state.after(effects.end, key)
        self._with_first_gear = self._with_first_gear.after(effects.end, key)
        self._update_dodge()

    def _update_dodge(self) -> None:
        fresh = self._with_first_gear
        worn = fresh.after(states.round_pool, health.HP, self.hp)
        worn = worn.after(states.round_pool, spells.FP, self.supplies.fp)
        self.dodge_lost = fresh.sheet.physique.dodge.value - worn.sheet.physique.dodge.value

    def lose_concentration(self) -> None:
        self.busy_with = self.supplies.casting = ""

    def wear_down(self, line: ItemLine) -> None:
        self.wear[line.key] = self.wear.get(line.key, 0) + 1
        if self.wear[line.key] == line.integrity and self.start.lets_break(line.key):
            self.state = self.state.after(items.set_integrity, line.key, 0)

    def use_best_defense(self, attack: AttackOdds) -> int:
        """Return the level of its best defense, and count that as used."""
        best, used = attack.dodge - self.dodge_lost, "dodge"
        for level, means, penalty in attack.other_defenses:
            earlier = self.defended.count(means)
            if level + penalty * earlier > best and not (earlier and means == "block"):
                best, used = level + penalty * earlier, means
        if self.counts_defenses:
            self.defended.append(used)
        return best + self.stunned * checks.STUNNED + self.prone * POSTURES["prone"].defense

    def reload(self, plan: Plan) -> None:
        counted, (_, spare) = plan.weapon.line.rounds, self.supplies.rounds[plan.supply]
        assert counted is not None
        loaded = min(counted.magazine or 0, spare)
        self.supplies.rounds[plan.supply] = loaded, spare - loaded

    def spend(self, plan: Plan) -> int:
        """Use up an attack's rounds, thrown weapon or held spell, and return the rounds fired."""
        line = plan.weapon.line
        if line.spell:
            self.state = self.state.after(spells.release)
        if not plan.supply:
            return plan.rounds
        ready, spare = self.supplies.rounds[plan.supply]
        fired = min(plan.rounds, ready)
        self.supplies.rounds[plan.supply] = ready - fired, spare
        if line.item and plan.weapon.throws and ready == fired:
            self.state = self.state.after(items.put, line.item.key, "left")
        return fired


def _running_effects(scene: Scene, play: PlayState) -> dict[str, RunningEffect]:
    """Return the effects that could end, injure or heal during a fight, by key."""
    casters = {
        (each.character, spell_key(spell, each.copy)): key
        for key, each in scene.combatants.items()
        for spell in scene.play(key).kept_up
    }
    repeats, found = repeats_that_count(play.effects), {}
    for key, active in play.effects.items():
        caster, repeat = casters.get((active.giver or 0, active.spell), ""), repeats.get(key)
        if caster or repeat or active.seconds_left:
            last, first = None if caster else active.seconds_left, active.seconds_to_repeat or 0
            dice = repeat.dice if repeat else None
            found[key] = RunningEffect(last, caster, repeat, dice, first)
    return found
