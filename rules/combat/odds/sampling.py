"""One sampled fight: the engine's turns, with only what decides who is left standing.

The fight engine is too slow to repeat, so this draws each attack from its exact odds.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from rules.character.effects import BURN_SIDES
from rules.combat.odds import states, tactics
from rules.combat.odds.fighters import Fighter
from rules.combat.odds.states import Matchup
from rules.combat.odds.tactics import Plan
from rules.combat.rolls import optional_rules
from rules.dice import highest_critical, success_chance
from rules.dice.rolls import KEPT_DICE, Roll
from rules.edits import health, items, spells

MOST_ROUNDS = 60

# Gives a number from 0 up to 1, as `random.Random(seed).random` does.
Chance = Callable[[], float]


class SampledFight:
    """A fight between the same fighters, to be played over and over."""

    def __init__(self, fighters: Sequence[Fighter], chance: Chance) -> None:
        self.fighters, self.chance, self.turns = fighters, chance, 0
        self.standing: dict[bool, list[Fighter]] = {}
        # How many are attacking each.
        self.attackers: Counter[Fighter] = Counter()

    def play(self) -> int:
        """Play it once, and return the round in which it ended."""
        for each in self.fighters:
            each.reset()
        self.attackers.clear()
        self.standing = {
            npc: [each for each in self.fighters if each.npc == npc and not each.down]
            for npc in (False, True)
        }
        party, npcs = self.standing.values()
        for round in range(1, MOST_ROUNDS + 1):
            for each in self.fighters:
                if not (party and npcs):
                    return round
                if not each.down:
                    self._play_turn(each)
            if not (party and npcs):
                return round
        return MOST_ROUNDS

    def _play_turn(self, own: Fighter) -> None:
        self.turns += 1
        shock = optional_rules.shock_penalty(own.start.sheet, own.hp_lost) if own.hp_lost else 0
        own.hp_lost, own.defended, was_spent = 0, [], own.hp <= 0
        if own.burns:
            damage = sum(self._pick(BURN_SIDES) + 1 for _ in own.burns)
            own.burns = [turns - 1 for turns in own.burns if turns > 1]
            self._injure(own, damage)
            self._disturb(own)
        if own.down:
            return
        if was_spent and not self._succeeds(own.state.ht):
            self._take_out(own)
        elif own.stunned:
            own.stunned = not self._succeeds(own.state.ht)
        elif own.prone:
            own.prone = False
        else:
            self._fight(own, shock)

    def _fight(self, own: Fighter, shock: int) -> None:
        """Attack a foe in the best way, or do what that needs first."""
        foe = self._choose_target(own)
        matchup = own.state.against(foe.state)
        plan = matchup.choose_plan(own.supplies)
        if plan is None:
            return
        task, item = plan.next_task(own.supplies), plan.weapon.line.item
        if task == "cast":
            self._cast(own, plan, shock)
        elif task == "reload" and plan.reload_turns:
            if own.work_on(plan.supply, plan.reload_turns):
                own.reload(plan)
        else:
            # Ready and Attack both leave an action to put out a fire.
            own.busy_with, own.burns = "", []
            if task == "reload":
                own.reload(plan)
            if task == "wield" and item:
                own.state = own.state.after(items.wield, item.key)
            else:
                self._attack(own, foe, matchup, plan, shock)

    def _choose_target(self, own: Fighter) -> Fighter:
        last, attackers = own.foe, self.attackers
        # Nobody could be attacked by fewer.
        if last and not last.down and attackers[last] == 1:
            return last
        if last:
            attackers[last] -= 1
        own.foe = tactics.choose_target(last, self.standing[not own.npc], attackers, self._pick)
        attackers[own.foe] += 1
        return own.foe

    def _cast(self, own: Fighter, plan: Plan, shock: int) -> None:
        assert plan.casting is not None
        spell = own.supplies.casting = plan.casting.spell
        if not own.work_on(spell, plan.casting.seconds):
            return
        outcome = self._roll(plan.casting_level + shock).outcome
        own.supplies.casting = ""
        own.supplies.fp -= spells.cost_after(outcome, plan.cost)
        own.state = own.state.after(states.round_pool, spells.FP, own.supplies.fp)
        if outcome in ("success", "critical_success"):
            own.state = own.state.after(tactics.hold_spell, spell)

    def _attack(self, own: Fighter, foe: Fighter, matchup: Matchup, plan: Plan, shock: int) -> None:
        attack = matchup.odds(plan, own.spend(plan))
        roll, level = self.chance(), attack.level + shock
        if roll >= _chance(level):
            return
        defense = None if roll < _critical_chance(level) else foe.use_best_defense(attack)
        if defense is not None and self._succeeds(defense):
            self._disturb(foe)
            return
        injury = attack.injuries[bisect(attack.running_chances, self.chance())]
        if injury:
            for line in attack.armor:
                foe.wear_down(line)
            foe.burns += [attack.burns] * bool(attack.burns)
            self._injure(foe, injury)
        elif (weapon := plan.weapon.line.item) and weapon.integrity:
            own.wear_down(weapon)
        if injury or defense is not None:
            self._disturb(foe)

    def _disturb(self, own: Fighter) -> None:
        if own.supplies.casting and not self._succeeds(own.state.will):
            own.lose_concentration()

    def _injure(self, own: Fighter, injury: int) -> None:
        most = own.start.most_hp
        was = max(-own.hp // most, 0)
        own.hp, own.hp_lost = own.hp - injury, own.hp_lost + injury
        now = max(-own.hp // most, 0)
        lives = now < health.CERTAIN_DEATH and not (own.mook and own.hp <= 0)
        if not (lives and all(self._succeeds(own.state.ht) for _ in range(now - was))):
            self._take_out(own)
            return
        own.state = own.state.after(states.round_pool, health.HP, own.hp)
        if optional_rules.calls_for_knockdown(own.start.sheet, injury):
            roll = self._roll(own.state.ht)
            if not roll.success:
                own.stunned = own.prone = True
                own.lose_concentration()
                if optional_rules.knocks_out(roll):
                    self._take_out(own)

    def _take_out(self, own: Fighter) -> None:
        own.down = True
        self.standing[own.npc].remove(own)
        if own.foe:
            self.attackers[own.foe] -= 1

    def _succeeds(self, level: int) -> bool:
        return self.chance() < _chance(level)

    def _roll(self, level: int) -> Roll:
        return Roll(level, sum(self._pick(6) + 1 for _ in range(KEPT_DICE)))

    def _pick(self, count: int) -> int:
        return int(self.chance() * count)


@cache
def _chance(level: int) -> float:
    return float(success_chance(level))


@cache
def _critical_chance(level: int) -> float:
    return _chance(highest_critical(level))
