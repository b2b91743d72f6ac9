"""Rolling 3d6 against a level, Quick Contests, and rolling other dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from rules.core.figures import Figure, Part, Tally
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.dice import ALWAYS_FAILS, MAX_MISFORTUNE, Dice, highest_critical, highest_success
from rules.dice import success_chance as chance_of

# Given how many dice and their sides: what each one shows, or only what they come to.
Roller = Callable[[int, int], Sequence[int]]
Outcome = Literal["critical_success", "success", "failure", "critical_failure"]

KEPT_DICE = 3
CRITICAL_MARGIN = -10


@dataclass(frozen=True)
class Roll:
    """The result of a 3d6 roll against a level."""

    level: int
    total: int
    # Empty if only the total was given.
    faces: tuple[int, ...] = ()
    # What the level, and the number of Misfortune dice, were summed from.
    parts: tuple[Part, ...] = ()
    misfortunes: tuple[Part, ...] = ()

    @property
    def margin(self) -> int:
        return self.level - self.total

    @property
    def success(self) -> bool:
        return self.total <= highest_success(self.level)

    @property
    def outcome(self) -> Outcome:
        if self.success:
            lucky = self.total <= highest_critical(self.level)
            return "critical_success" if lucky else "success"
        fumble = ALWAYS_FAILS if self.level <= 15 else ALWAYS_FAILS + 1
        disaster = self.total >= fumble or self.margin <= CRITICAL_MARGIN
        return "critical_failure" if disaster else "failure"

    @property
    def kept(self) -> tuple[int, ...]:
        """The three highest faces, which make the total."""
        return tuple(sorted(self.faces, reverse=True)[:KEPT_DICE])

    @property
    def dropped(self) -> tuple[int, ...]:
        return tuple(sorted(self.faces, reverse=True)[KEPT_DICE:])


@dataclass(frozen=True)
class Check:
    """A roll of 3d6 that is about to be made."""

    name: Text
    parts: tuple[Part, ...]
    misfortunes: tuple[Part, ...] = ()

    @classmethod
    def against(cls, name: Text, level: int) -> "Check":
        """Return a check at a plain level, with no modifiers."""
        return cls(name, (Part("attribute", level, name),))

    @property
    def level(self) -> Figure[int]:
        return Tally(*self.parts).rounded_down()

    @property
    def misfortune(self) -> int:
        return min(int(sum(part.amount for part in self.misfortunes)), MAX_MISFORTUNE)

    @property
    def chance(self) -> Fraction:
        return chance_of(self.level.value, self.misfortune)

    def plus(self, *parts: Part) -> "Check":
        """Return a copy with more modifiers to its level."""
        return replace(self, parts=(*self.parts, *(part for part in parts if part.amount)))

    def with_misfortune(self, *parts: Part) -> "Check":
        """Return a copy with more Misfortune dice."""
        return replace(self, misfortunes=(*self.misfortunes, *(p for p in parts if p.amount)))

    def adjusted(self, modifier: int = 0, misfortune: int = 0, level: int | None = None) -> "Check":
        """Return a copy with an extra modifier and extra Misfortune dice.

        `level` is a GM's override of the whole sum.
        """
        check = self.plus(Part("modifier", modifier)).with_misfortune(
            Part("misfortune", misfortune)
        )
        return check if level is None else check.plus(Part("gm", level - check.level.value))

    def roll(self, roller: Roller) -> Roll:
        faces, total = throw(roller, KEPT_DICE + self.misfortune, 6, KEPT_DICE)
        return Roll(self.level.value, total, faces, self.parts, self.misfortunes)


def throw(roller: Roller, count: int, sides: int, kept: int) -> tuple[tuple[int, ...], int]:
    """Roll dice, and return the faces and the sum of the highest `kept`.

    The roller may give only the total, and then there are no faces.
    """
    if not count:
        return (), 0
    faces = tuple(roller(count, sides))
    if len(faces) == count and all(1 <= face <= sides for face in faces):
        return faces, sum(sorted(faces)[-kept:])
    if len(faces) == 1 and kept <= faces[0] <= kept * sides:
        return (), faces[0]
    raise Refusal("bad_dice", dice=f"{count}d{sides}", low=kept, high=kept * sides)


def roll_dice(dice: Dice, roller: Roller) -> tuple[tuple[int, ...], int]:
    """Roll, and return the faces and the result with the adds and the multiplier."""
    if dice.more:
        faces, total = _throw_mixed(roller, Dice(dice.count, dice.sides, more=dice.more))
    else:
        faces, total = throw(roller, dice.count, dice.sides, dice.count)
    return faces, (total + dice.adds) * dice.multiplier


def _throw_mixed(roller: Roller, dice: Dice) -> tuple[tuple[int, ...], int]:
    """Roll dice of several sizes, and return the faces, if known, and their sum."""
    sizes = dice.each_die
    # Asked for no dice, a roller gives only what was typed, which stands for the whole throw.
    faces = tuple(roller(0, dice.sides) or (roller(1, sides)[0] for sides in sizes))
    if len(faces) == len(sizes) and all(1 <= x <= n for x, n in zip(faces, sizes, strict=True)):
        return faces, sum(faces)
    if len(faces) == 1 and len(sizes) <= faces[0] <= sum(sizes):
        return (), faces[0]
    raise Refusal("bad_dice", dice=str(dice), low=len(sizes), high=sum(sizes))


def compare_rolls(first: Roll, second: Roll) -> int:
    """Settle a Quick Contest: 1 if the first wins, -1 if the second does, and 0 for a tie."""
    one, other = ((roll.success, roll.margin) for roll in (first, second))
    return (one > other) - (one < other)


def feint_penalty(feinter: int, foe: Roll) -> int:
    """Return what a feint takes off the foe's defense. `feinter` is its margin of success."""
    return max(feinter - (max(foe.margin, 0) if foe.success else 0), 0)
