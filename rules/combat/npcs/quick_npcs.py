"""An ordinary character, made from the few figures that a fight needs."""

from dataclasses import dataclass, replace
from decimal import Decimal

from rules.attributes.defaults import Default
from rules.character import Build, Character, PlayState, Profile
from rules.core.text import Text
from rules.entries.bonuses import AttributeBonus, Bonus, DRBonus
from rules.gear import Item, ItemRow, ItemState
from rules.sheet import compute
from rules.sheet.protection import EVERYWHERE
from rules.traits import Trait, TraitRow
from rules.weapons.attacks import Attack

PLENTY_OF_ROUNDS = 99
WEAPON = Text("Weapon", "Arma")
FIGURES = Text("Dodge and DR", "Esquiva y RD")


@dataclass(frozen=True)
class QuickNpc:
    name: str
    hp: int
    speed: Decimal
    dodge: int
    dr: int
    weapon: str
    skill: int
    damage: str
    length: Decimal | None = None
    # With one, the weapon shoots.
    max_range: Decimal | None = None


def build_character(npc: QuickNpc) -> Character:
    """Build a character whose sheet shows a quick NPC's figures, with its weapon in hand."""
    ranged = npc.max_range is not None
    attack = Attack(
        damage=npc.damage,
        ranged=ranged,
        max_range=npc.max_range,
        defaults=(Default(str(npc.skill)),),
        parry=None if ranged else 0,
    )
    name = Text(npc.weapon) or WEAPON
    weapon = Item(name=name, kind="weapon", hands=1, length=npc.length, attacks=(attack,))
    average = compute(Character()).attributes
    wanted = {"hp": Decimal(npc.hp), "basic_speed": npc.speed}
    adjustments = {id: value - average[id].value for id, value in wanted.items()}
    bought = {id: amount for id, amount in adjustments.items() if amount}
    build = Build(adjustments=bought, items={"weapon": ItemRow(entry=weapon, position=1)})
    play = PlayState(items={"weapon": ItemState("ready", spare=PLENTY_OF_ROUNDS * ranged)})
    character = Character(Profile(npc.name), build, play)

    nimbleness = npc.dodge - compute(character).physique.dodge.value
    bonuses: tuple[Bonus, ...] = (
        AttributeBonus(to="attribute", attribute="dodge", amount=Decimal(nimbleness)),
        DRBonus(to="dr", places=(EVERYWHERE,), amount=Decimal(npc.dr)),
    )
    if granted := tuple(bonus for bonus in bonuses if bonus.amount):
        row = TraitRow(entry=Trait(name=FIGURES, bonuses=granted), position=1)
        character = replace(character, build=replace(build, traits={"figures": row}))
    spent = compute(character).points.spent
    return replace(character, ledger=replace(character.ledger, starting_points=max(spent, 0)))
