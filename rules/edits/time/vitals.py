"""What changes in a character while time passes, kept in plain numbers.

A month may hold tens of thousands of injuries, which is too many to work out a sheet for each.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from math import floor

from rules.character import Character
from rules.character.effects import CONDITIONS, ActiveEffect, repeats_that_count
from rules.character.rest import Rest
from rules.character.wounds import Wound, heal_wounds
from rules.core import limits
from rules.dice import highest_success
from rules.dice.rolls import KEPT_DICE, Roller
from rules.edits import effects, health, spells
from rules.edits.health import HP
from rules.edits.spells import FP
from rules.edits.time.timeline import Timeline
from rules.sheet import Sheet


class Vitals:
    """One character's HP, FP, effects and kept-up spells, at the timeline's present second."""

    def __init__(self, sheet: Sheet, timeline: Timeline, roller: Roller) -> None:
        play = sheet.character.play
        self.first_sheet, self.timeline, self.roller = sheet, timeline, roller
        self.effects = {key: each for key, each in play.effects.items() if key != "stunned"}
        self.repeats = repeats_that_count(self.effects)
        self.kept_up = spells.kept_up(sheet)
        # By the key of a spell that it keeps up: who is under it, and the key of that effect.
        self.under_spell: dict[str, list[tuple[Vitals, str]]] = defaultdict(list)
        self.lost = {pool: play.damage.get(pool, 0) for pool in (HP, FP)}
        self.healed = 0
        self.burned: Counter[str] = Counter()
        self.has_fallen = self.is_dead = False
        self.healing_rolls: list[bool] = []
        # The second from which rest may give a roll to heal.
        self.next_healing_roll = play.rest.wait
        self._read_figures(sheet)

    @property
    def hp(self) -> int:
        return self._max_hp - self.lost[HP]

    @property
    def fp(self) -> int:
        return self._scores.get(FP, 0) - self.lost[FP]

    def succeeds(self, attribute: str, modifier: int = 0) -> bool:
        """Roll against an attribute, at 10 if the sheet lacks it."""
        level = self._scores.get(attribute, 10) + modifier
        return sum(self.roller(KEPT_DICE, 6)) <= highest_success(level)

    def can_lose(self, pool: str) -> bool:
        return pool == HP or self.lost[pool] < self._most_lost[pool]

    def lose(self, pool: str, amount: int, place: str = "") -> None:
        """Take HP or FP. At 0 HP or less it falls unconscious, and rolls to live as in a fight."""
        had, lost = self.hp, self.lost[pool]
        self.lost[pool] = max(min(lost + amount, self._most_lost[pool]), lost)
        if place:
            self.burned[place] += amount
        if pool == HP and amount and self.hp <= 0:
            rolls = health.death_rolls_between(had, self.hp, self._max_hp)
            is_certain = self.lost[HP] >= self._most_lost[HP]
            self._fall(dies=is_certain or not all(self.succeeds("ht") for _ in range(rolls)))
        self.timeline.resume(self)

    def regain(self, pool: str, amount: int) -> None:
        """Give back HP or FP. HP that rise above 0 wake it."""
        amount = min(amount, self.lost[pool])
        self.lost[pool] -= amount
        if pool == HP and amount:
            self.healed += amount
            if self.hp > 0:
                self.effects.pop("unconscious", None)
        self.timeline.resume(self)

    def end_effect(self, key: str) -> None:
        if ended := self.effects.pop(key, None):
            self.repeats = repeats_that_count(self.effects)
            if ended.effect.bonuses:
                left = effects.with_effects(self.first_sheet.character, dict(self.effects))
                self._read_figures(self.first_sheet.after(left))
            self.timeline.resume(self)

    def end_spell(self, key: str) -> None:
        del self.kept_up[key]
        for bearer, effect in self.under_spell.pop(key, ()):
            bearer.end_effect(effect)

    def to_character(self, has_rested: bool) -> Character:
        """Return the character as it is at the end of the timeline."""
        character, seconds = self.first_sheet.character, self.timeline.end
        for pool, lost in self.lost.items():
            character = health.with_lost(character, pool, lost)
        play = character.play
        kept_up = {key: each.after(seconds) for key, each in self.kept_up.items()}
        rested = min(play.rest.seconds + seconds, limits.MEASURE) if has_rested else 0
        rest = Rest(rested if play.damage else 0, max(self.next_healing_roll - seconds, 0))
        falls = self.has_fallen and play.posture != "supine"
        play = replace(
            play,
            wounds=self._wounds(),
            kept_up=kept_up,
            rest=rest,
            posture="prone" if falls else play.posture,
        )
        left = {
            key: each if key == "unconscious" and self.hp <= 0 else each.after(seconds)
            for key, each in self.effects.items()
        }
        return effects.with_effects(replace(character, play=play), left)

    def _fall(self, dies: bool) -> None:
        condition = "dead" if dies else "unconscious"
        if condition not in self.effects:
            self.effects[condition] = ActiveEffect(CONDITIONS[condition])
        self.has_fallen = True
        for key in list(self.kept_up):
            self.end_spell(key)
        if dies:
            self.is_dead = True
            self.timeline.stop()

    def _wounds(self) -> tuple[Wound, ...]:
        sheet = self.first_sheet
        for place, damage in self.burned.items():
            sheet = sheet.after(health.injure(sheet, damage, place, burn=True))
        wounds = sheet.character.play.wounds
        return heal_wounds(wounds, self.healed) if self.healed else wounds

    def _read_figures(self, sheet: Sheet) -> None:
        self._scores = {id: floor(line.value) for id, line in sheet.attributes.items()}
        self._max_hp = health.max_hp(sheet)
        self._most_lost = {pool: health.most_drained(sheet, pool) for pool in self.lost}
