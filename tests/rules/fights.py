"""Small fights with fixed dice, for the tests of the combat rules."""

from dataclasses import replace
from decimal import Decimal

from rules.attributes.defaults import Default
from rules.character import Profile
from rules.character.terms import CampaignRules, Terms
from rules.combat import moves
from rules.combat.rolls import weapons
from rules.combat.state.fight import Fight
from rules.combat.state.scene import Scene
from rules.combat.steps import answers, defenses
from rules.combat.steps.answers import Answer
from rules.combat.turns import actions, turn_order
from rules.combat.turns.maneuvers import MANEUVERS
from rules.combat.turns.orders import Order, Target
from rules.edits import health
from rules.entries.bonuses import DRBonus
from rules.gear import ItemState
from rules.sheet import compute
from rules.skills import cost
from tests.rules.sheets import attack, item, sheet, skill, to_attribute

# Rolls against a level of 12 and a Dodge of 8.
HIT, MISS, DODGED, FAILED = 10, 17, 7, 12


def weapon(damage="1d8", level=12, name="Sword", hands=1, entry=None, **options):
    """Keywords go to its attack, and `entry` to the item."""
    options.setdefault("parry", None if options.get("ranged") else 0)
    way = attack(damage, defaults=(Default(str(level)),), **options)
    return item(name, kind="weapon", hands=hands, attacks=(way,), **entry or {})


def gun(magazine=12, damage="1d8", **options):
    entry = {"magazine": magazine}
    return weapon(damage, name="Gun", ranged=True, max_range=Decimal(50), entry=entry, **options)


def shield(bonus=2):
    way = attack("1d4", defaults=(Default("12"),), block=0)
    bonuses = (to_attribute("block", bonus),)
    return item("Shield", kind="shield", hands=1, attacks=(way,), bonuses=bonuses)


def spell(level=12, name="Bolt", attacks=(), **facts):
    """For a caster with IQ 10. Keywords are its facts."""
    facts = {"casting_cost": "3", "casting_time": "1 s", **facts}
    points = cost("H", level - 10)
    return skill(name, "iq", "H", points, kind="spell", attacks=attacks, facts=(*facts.items(),))


def bolt(**facts):
    way = attack("2d6", ranged=True, max_range=Decimal(50), defaults=(Default("12"),))
    return spell(attacks=(way,), **facts)


def armor(dr, **entry):
    bonus = DRBonus(to="dr", places=("torso",), amount=Decimal(dr))
    return item("Mail", kind="armor", bonuses=(bonus,), **entry)


def fighter(*gear, state=None, **bought):
    """All the gear is wielded or worn. `state` is that of the first piece."""
    character = sheet(items=gear, **bought).character
    states = {key: ItemState("ready") for key in character.build.items}
    if state:
        states["i0"] = replace(states["i0"], **state)
    return replace(character, play=replace(character.play, items=states))


# Its spell takes two turns and 3 of its 10 FP. It has nothing else.
WIZARD = fighter(skills=[bolt(casting_time="2 s")])
# Its bow is on its back.
ARCHER = fighter(gun(None, "2d6"), state={"whereabouts": "carried", "spare": 5})
# It has three, in hand, which do more harm thrown.
_STAB = attack("1d4", defaults=(Default("12"),))
_THROW = attack("2d6", defaults=(Default("12"),), ranged=True, thrown=True)
KNIFE_THROWER = fighter(item("Knife", 3, kind="weapon", hands=1, attacks=(_STAB, _THROW)))


def dice(*faces):
    return lambda count, sides: faces


class Combat:
    """Fighters are named by their keywords, and among equals go in that order."""

    def __init__(self, rules=None, npcs=(), **fighters):
        self.terms, self.scene = Terms(rules or CampaignRules()), Scene(Fight(), {})
        for name, character in fighters.items():
            self.join(name, character, npc=name in npcs)
        self.do(turn_order.begin)

    def join(self, name, character, npc=False):
        own = compute(replace(character, profile=Profile(name)), self.terms)
        count = len(self.scene.combatants)
        self.do(turn_order.join, name, count, own, npc=npc, copy=False, draw=-count)

    def do(self, move, *arguments, **options):
        self.scene = move(self.scene, *arguments, **options)
        return self

    def order(self, maneuver, option="", at=None, using=0, rounds=1, distance=None, **order):
        """`at` is a name, or rounds by name. `using` counts the ways to attack that are in hand."""
        at = at or next(key for key in self.scene.combatants if key != self.turn)
        at = {at: rounds} if isinstance(at, str) else at
        targets = tuple(Target(key, count, distance) for key, count in at.items())
        held = list(weapons.in_hand(self.scene.sheets[self.turn]))
        return Order(maneuver, option, held[using], targets, **order)

    def act(self, maneuver, option="", roll=MISS, **order):
        return self.do(moves.act, self.order(maneuver, option, **order), Answer(), dice(roll))

    def attack(self, roll=HIT, **order):
        return self.act("attack", roll=roll, **order)

    def wait_a_turn(self):
        return self.act("do_nothing")

    def roll(self, *faces, **answer):
        return self.do(moves.answer, Answer(**answer), dice(*faces))

    def defend(self, kind, roll, **answer):
        key = next(key for key, each in self.defenses().items() if each.kind == kind)
        return self.roll(roll, defense=key, **answer)

    def hit(self, damage, **order):
        """An attack that succeeds, isn't defended, and rolls that damage."""
        self.attack(**order)
        if self.waiting[0] == "defense":
            self.roll()
        return self.roll(damage)

    def edit(self, name, edit, *arguments):
        return self.do(moves.edit_combatant, name, lambda own: edit(own, *arguments))

    def defenses(self, retreat=False):
        step = answers.waiting_step(self.scene)
        return defenses.available(self.scene, step.strike, step.tried, retreat)

    def defense_levels(self, retreat=False):
        return {each.kind: each.check.level.value for each in self.defenses(retreat).values()}

    def metres(self, maneuver, option=""):
        return actions.metres_allowed(self.scene, MANEUVERS[maneuver], option)

    def hp(self, name):
        return health.hp_left(self.scene.sheets[name])

    def play(self, name):
        return self.scene.play(name)

    def gear(self, name, key="i0"):
        return self.scene.sheets[name].items[key]

    def rounds(self, name):
        rounds = next(x.rounds for x in self.scene.sheets[name].attacks.values() if x.rounds)
        return rounds.loaded, rounds.spare

    def last(self, code):
        return next(each for each in reversed(self.scene.events) if each.code == code)

    @property
    def turn(self):
        return self.scene.fight.acting.combatant

    @property
    def waiting(self):
        return next(((step.kind, step.actor) for step in self.scene.fight.steps), (None, None))

    @property
    def level(self):
        """That of the latest attack."""
        return self.last("attacks").roll.level

    @property
    def misfortune(self):
        return sum(part.amount for part in self.last("attacks").roll.misfortunes)
