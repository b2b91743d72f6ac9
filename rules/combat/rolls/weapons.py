"""The ways in which a combatant can attack just now."""

from dataclasses import dataclass, replace
from decimal import Decimal

from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine
from rules.weapons.attacks import Attack

THROWN = Text("thrown", "arrojada")
# A broken weapon still leaves the hand when it is thrown, and is no quicker to load.
KEPT_WHEN_BROKEN = ("thrown", "reload")


@dataclass(frozen=True)
class Weapon:
    """A line of the attack table, used one way. A dagger is two: in the hand, and thrown."""

    key: str
    line: AttackLine
    ranged: bool

    @property
    def name(self) -> Text:
        hurled = self.ranged and not self.line.attack.ranged
        return self.line.name.qualified(THROWN) if hurled else self.line.name

    @property
    def throws(self) -> bool:
        """Whether attacking this way throws the weapon."""
        return self.ranged and self.line.thrown

    @property
    def broken(self) -> bool:
        return bool(self.line.item and self.line.item.broken)

    @property
    def attack(self) -> Attack:
        return broken_attack(self.line.attack) if self.broken else self.line.attack


def broken_attack(attack: Attack) -> Attack:
    """Return an attack without the properties that a broken weapon loses."""
    left = tuple(each for each in attack.properties if each.id in KEPT_WHEN_BROKEN)
    return replace(attack, properties=left)


def in_hand(sheet: Sheet) -> dict[str, Weapon]:
    """Return the usable attacks by key: a held spell, weapons, shields, then fists and feet."""
    ready = (line for line in sheet.attacks.values() if line.ready)
    lines = sorted(ready, key=lambda line: (not line.spell, line.unarmed, bool(line.block)))
    return {weapon.key: weapon for line in lines for weapon in ways_to_use(line)}


def ways_to_use(line: AttackLine) -> list[Weapon]:
    """Return how a line of the attack table can be used: as it is listed, and perhaps thrown."""
    if not line.level or line.attack.hidden:
        return []
    listed = Weapon(line.key, line, line.attack.ranged)
    if line.thrown and not line.attack.ranged:
        return [listed, Weapon(f"{line.key}-thrown", line, ranged=True)]
    return [listed]


def find_in_hand(sheet: Sheet, key: str) -> Weapon:
    """Return the weapon with this key, or refuse with the reason that it can't be used."""
    if weapon := in_hand(sheet).get(key):
        return weapon
    if line := sheet.attacks.get(key.removesuffix("-thrown")):
        if line.uncast:
            raise Refusal("not_cast", name=line.name)
        raise Refusal("not_in_hand", name=line.name)
    raise Refusal("weapon_missing")


def reach_of(sheet: Sheet, line: AttackLine) -> Decimal:
    """Return an attack's longest reach in metres, or the arm's if it lists none.

    A GURPS table gives reach in metres already, as in "C,1" or "1-2*".
    """
    if line.reach is not None:
        return line.reach
    listed = [Decimal(digit) for digit in line.attack.reach if digit in "123456789"]
    return max(listed, default=sheet.character.build.ruleset.arm)


def longest_reach(sheet: Sheet) -> Decimal:
    armed = (w.line for w in in_hand(sheet).values() if not w.ranged and not w.line.unarmed)
    return max((reach_of(sheet, x) for x in armed), default=sheet.character.build.ruleset.arm)
