"""A weapon from a catalogue, tried in somebody's hands against somebody else."""

from dataclasses import dataclass, replace
from fractions import Fraction

from rules import odds
from rules.character import Character
from rules.combat.odds import maneuver_odds
from rules.combat.rolls import weapons
from rules.combat.steps import harm
from rules.edits import health, items
from rules.gear import Item, ItemRow
from rules.sheet import Sheet, compute
from rules.weapons.attacks import Attack
from rules.weapons.hits import Blow

_KEY = "on-trial"


@dataclass(frozen=True)
class Trial:
    """A weapon's odds for one wielder against one target."""

    level: int
    blow: Blow
    # The chance to hit and not be defended, and the DR of the torso.
    lands: Fraction
    dr: int

    @property
    def injuries(self) -> odds.Distribution:
        return odds.attack_distribution(self.lands, self.blow.distribution(self.dr))

    @property
    def wounds(self) -> Fraction:
        """The chance that an attack injures."""
        return 1 - self.injuries[0]

    @property
    def injury(self) -> Fraction:
        """The expected injury of an attack, counting misses."""
        return self.lands * self.blow.expected(self.dr)


def try_weapon(item: Item, wielder: Sheet | None, target: Sheet | None) -> Trial | None:
    """Return the odds of an item's most harmful attack, or None if none can be rolled.

    It fires one round. Without a wielder, it is somebody untrained with 10 in everything.
    Without a target, nothing defends and there is no armor. Both are taken as unhurt, and the
    target as armed.
    """
    armed = _with_item_in_hand(_without_wounds(wielder) if wielder else compute(Character()), item)
    foe = _without_wounds(target) if target else armed
    scene, found = maneuver_odds.duel(armed, foe.after(items.draw(foe))), []
    for weapon in weapons.in_hand(armed).values():
        line = weapon.line
        # What is made for the hand is judged in the hand.
        if line.item and line.item.key == _KEY and line.damage and weapon.key == line.key:
            strike = maneuver_odds.plain_strike(scene, "attacker", weapon, "target")
            level = strike.check.level.value
            lands = odds.landing_chance(
                level, maneuver_odds.best_defenses(scene, strike) if target else []
            )
            dr = harm.target_dr(scene, strike) if target else 0
            found.append(Trial(level, harm.blow_of(strike), lands, dr))
    return max(found, key=lambda each: each.injury, default=None)


def armor_dr(armor: Item, attack: Attack) -> int:
    """Return the DR that a piece of armor gives against an attack.

    That is at the torso, or else at the best of the places that it covers.
    """
    bare = compute(Character())
    build = replace(bare.character.build, items={_KEY: ItemRow(entry=armor)})
    worn = bare.after(replace(bare.character, build=build))
    gains = {
        id: line.against(attack.damage_type) - bare.places[id].against(attack.damage_type)
        for id, line in worn.places.items()
    }
    return gains["torso"] or max(gains.values())


def _without_wounds(sheet: Sheet) -> Sheet:
    return sheet.after(replace(sheet.character, play=health.without_harm(sheet.character.play)))


def _with_item_in_hand(sheet: Sheet, item: Item) -> Sheet:
    build = sheet.character.build
    build = replace(build, items={**build.items, _KEY: ItemRow(entry=item)})
    sheet = sheet.after(replace(sheet.character, build=build))
    return sheet.after(items.wield(sheet, _KEY))
