"""One sampled fight: the engine's turns, with only what decides who is left standing.

The fight engine is too slow to repeat, so this draws each attack from its exact odds.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import cache

from rules.character.effects import BURN_SIDES
from rules.combat.odds import states, tactics
from rules.combat.odds.fighters import Fighter
from rules.combat.odds.states import Matchup
from rules.combat.odds.tactics import Plan
from rules.combat.rolls import optional_rules
from rules.dice import highest_critical, success_chance
from rules.dice.rolls import KEPT_DICE, Roll, roll_dice
from rules.edits import health, items, spells

MOST_ROUNDS = 60

# Gives a number from 0 up to 1, as `random.Random(seed).random` does.
Chance = Callable[[], float]


class SampledFight:
    """A fight between the same fighters, to be played over and over."""

    def __init__(self, fighters: Sequence[Fighter], chance: Chance) -> None:
        self.fighters, self.chance, self.turns = fighters, chance, 0
        self.standing: dict[bool, list[Fighter]] = {}
        self.under_effects = [each for each in fighters if each.start.effects]
        # How many are attacking each.
        self.attackers: dict[Fighter, int] = {}
        # Those who would choose the same target again, since nobody has changed theirs or fallen.
        self.sure_of_target: set[Fighter] = set()

    def play(self) -> int:
        """Play it once, and return the round in which it ended."""
        for each in self.fighters:
            each.reset()
        self.attackers = dict.fromkeys(self.fighters, 0)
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
            if party and npcs:
                self._end_round(round)
            if not (party and npcs):
                return round
        return MOST_ROUNDS

    def _end_round(self, round: int) -> None:
        for own in self.under_effects:
            for key, effect in list(own.effects.items()):
                every = effect.repeat.every if effect.repeat else 1
                if every > 1 and not (round - effect.first_round) % every:
                    self._repeat(own, key)
                if round == effect.last_round and key in own.effects:
                    self._end_effect(own, key)

    def _repeat(self, own: Fighter, key: str) -> None:
        """Roll an effect's injury or healing, unless it is resisted."""
        effect = own.effects.get(key)
        if own.down or not (effect and (repeat := effect.repeat) and effect.dice):
            return
        if repeat.roll and self._succeeds(own.state.level(repeat.roll) + repeat.modifier):
            if repeat.success == "ends":
                self._end_effect(own, key)
            return
        amount = max(roll_dice(effect.dice, self._roll_faces)[1], 0)
        if repeat.pool == spells.FP:
            own.set_fp(own.supplies.fp + (amount if repeat.heals else -amount))
        elif repeat.heals:
            own.set_hp(own.hp + amount)
        elif amount:
            self._injure(own, amount)
            self._disturb(own)

    def _end_effect(self, own: Fighter, key: str) -> None:
        own.end_effect(key)
        if own.asleep and not health.is_out(own.state.sheet.character.play):
            own.down = own.asleep = False
            self.standing[own.npc].append(own)
            self.sure_of_target.clear()

    def _play_turn(self, own: Fighter) -> None:
        self.turns += 1
        shock = optional_rules.shock_penalty(own.start.sheet, own.hp_lost) if own.hp_lost else 0
        own.hp_lost, own.defended, was_spent = 0, [], own.hp <= 0
        if own.burns:
            damage = sum(self._roll_faces(len(own.burns), BURN_SIDES))
            own.burns = [turns - 1 for turns in own.burns if turns > 1]
            self._injure(own, damage)
            self._disturb(own)
        if own.effects:
            for key in [k for k, x in own.effects.items() if x.repeat and x.repeat.every == 1]:
                self._repeat(own, key)
        if own.down:
            return
        if was_spent and own.hp <= 0 and not self._succeeds(own.state.level("ht")):
            self._take_out(own)
        elif own.stunned:
            own.stunned = not self._succeeds(own.state.level("ht"))
        elif own.state.is_stunned:
            own.lose_concentration()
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
        if last and own in self.sure_of_target:
            return last
        if last:
            attackers[last] -= 1
        own.foe = tactics.choose_target(last, self.standing[not own.npc], attackers, self._pick)
        attackers[own.foe] += 1
        if own.foe is not last:
            self.sure_of_target.clear()
        self.sure_of_target.add(own)
        return own.foe

    def _cast(self, own: Fighter, plan: Plan, shock: int) -> None:
        assert plan.casting is not None
        spell = own.supplies.casting = plan.casting.spell
        if not own.work_on(spell, plan.casting.seconds):
            return
        outcome = self._roll(plan.casting_level + shock).outcome
        own.supplies.casting = ""
        own.set_fp(own.supplies.fp - spells.cost_after(outcome, plan.cost))
        if outcome in ("success", "critical_success"):
            own.state = own.state.after(states.hold_spell, spell)

    def _attack(self, own: Fighter, foe: Fighter, matchup: Matchup, plan: Plan, shock: int) -> None:
        attack = matchup.odds(plan, own.spend(plan))
        roll, level = self.chance(), attack.level + shock
        if roll >= _chance(level):
            return
        defends = roll >= _critical_chance(level)
        if defends and self._succeeds(foe.use_best_defense(attack)):
            self._disturb(foe)
            return
        injury = attack.injuries[bisect(attack.running_chances, self.chance())]
        if injury:
            for line in foe.state.armor:
                foe.wear_down(line)
            foe.burns += [attack.burns] * bool(attack.burns)
            self._injure(foe, injury)
        elif (weapon := plan.weapon.line.item) and weapon.integrity:
            own.wear_down(weapon)
        if injury or defends:
            self._disturb(foe)

    def _disturb(self, own: Fighter) -> None:
        if own.supplies.casting and not self._succeeds(own.state.level("will")):
            own.lose_concentration()

    def _injure(self, own: Fighter, injury: int) -> None:
        most = own.start.most_hp
        rolls = health.death_rolls_between(own.hp, own.hp - injury, most)
        own.hp, own.hp_lost = own.hp - injury, own.hp_lost + injury
        may_live = own.hp > (0 if own.mook else -health.CERTAIN_DEATH * most)
        if not (may_live and all(self._succeeds(own.state.level("ht")) for _ in range(rolls))):
            self._take_out(own)
            return
        own.set_hp(own.hp)
        if optional_rules.calls_for_knockdown(own.start.sheet, injury):
            roll = self._roll(own.state.level("ht"))
            if not roll.success:
                own.stunned = own.prone = True
                own.lose_concentration()
                if optional_rules.knocks_out(roll):
                    self._take_out(own)

    def _take_out(self, own: Fighter) -> None:
        own.down = True
        self.standing[own.npc].remove(own)
        self.sure_of_target.clear()
        if own.foe:
            self.attackers[own.foe] -= 1
        for other in self.under_effects:
            for key in [key for key, each in other.effects.items() if each.caster == own.key]:
                self._end_effect(other, key)

    def _succeeds(self, level: int) -> bool:
        return self.chance() < _chance(level)

    def _roll(self, level: int) -> Roll:
        return Roll(level, sum(self._roll_faces(KEPT_DICE, 6)))

    def _roll_faces(self, count: int, sides: int) -> list[int]:
        return [self._pick(sides) + 1 for _ in range(count)]

    def _pick(self, count: int) -> int:
        return int(self.chance() * count)


@cache
def _chance(level: int) -> float:
    return float(success_chance(level))


@cache
def _critical_chance(level: int) -> float:
    return _chance(highest_critical(level))
