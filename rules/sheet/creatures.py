"""How a creature of the bestiary differs from a character."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.character.terms import Terms
from rules.sheet.traits import TraitLine
from rules.weapons.attacks import Attack


@dataclass(frozen=True)
class CreatureTerms(Terms):
    """The terms of a creature, which has no budget and may fight with its own teeth and claws."""


def unarmed_attacks(terms: Terms, traits: Mapping[str, TraitLine]) -> tuple[Attack, ...]:
    """Return the campaign's unarmed attacks, or none for a creature that has natural ones.

    A natural attack is a trait's blow in melee. A breath or an aura leaves a creature its fists.
    """
    if isinstance(terms, CreatureTerms):
        own = (each for line in traits.values() if line.active for each in line.row.entry.attacks)
        if any(each.defaults and not each.ranged and not each.hidden for each in own):
            return ()
    return terms.rules.unarmed_attacks
