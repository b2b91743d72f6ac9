"""Seeded fights in which everybody does anything at all."""

import random
from contextlib import suppress
from decimal import Decimal

import pytest

from charsheet.formats import values
from rules.character import Character
from rules.character.terms import CampaignRules
from rules.combat import moves
from rules.combat.moves import readying
from rules.combat.rolls import weapons
from rules.combat.state.fight import Fight
from rules.combat.steps.answers import Answer
from rules.combat.turns import actions, turn_order
from rules.combat.turns.maneuvers import MANEUVERS
from rules.combat.turns.orders import Order, Target
from rules.core.refusals import Refusal
from tests.rules.fights import Combat, armor, fighter, gun, shield, weapon


def brawl():
    brittle = {"integrity": 2}
    return Combat(
        CampaignRules(reach_rule=True),
        npcs=("dora",),
        ana=fighter(gun(magazine=7, burst=6, reload=2), state={"spare": 9}, hp=20),
        bea=fighter(weapon(entry=brittle, thrown=True), shield(), armor(5, integrity=2), hp=20),
        cleo=fighter(gun(magazine=2, area=3, incendiary=2), state={"spare": 3}, hp=20),
        dora=fighter(weapon("1d4", entry=brittle, nonlethal=True), armor(7), hp=20),
    )


def any_order(combat, chance):
    sheet, keys = combat.scene.sheets[combat.turn], list(combat.scene.combatants)
    maneuver = MANEUVERS[chance.choice([*MANEUVERS, *["attack"] * 12])]
    options = readying.tasks(sheet) if maneuver.id == "ready" else maneuver.options
    held = list(weapons.in_hand(sheet))
    targets = chance.sample(keys, chance.randint(1, 2))
    return Order(
        maneuver.id,
        chance.choice(["", *options]),
        chance.choice([held[0], *held[:2]]),
        tuple(Target(key, chance.randint(1, 3)) for key in targets),
        place=chance.choice(["torso", "torso", "leg", ""]),
        note="a sign",
    )


def do_anything(combat, chance):
    def roller(count, sides):
        return [chance.randint(1, sides) for _ in range(count)]

    keys, luck = list(combat.scene.combatants), chance.random()
    if combat.scene.fight.steps:
        defenses = combat.defenses() if combat.waiting[0] == "defense" else ()
        distances = {key: Decimal(chance.randint(0, 5)) for key in keys}
        answer = Answer(defense=chance.choice(["", *defenses]), distances=distances)
        combat.do(moves.answer, answer, roller)
    elif luck < 0.1:
        combat.do(turn_order.trigger_wait, chance.choice(keys))
    elif luck < 0.3:
        combat.do(
            moves.reload,
            chance.choice(["i0", *actions.reloadable(combat.scene.sheets[combat.turn])]),
        )
    elif luck < 0.35:
        combat.do(moves.put_out_fire)
    elif combat.scene.fight.acting.declared:
        combat.do(turn_order.end_turn)
    else:
        combat.do(moves.act, any_order(combat, chance), Answer(), roller)


def rounds_held(combat):
    return {key: combat.rounds(key) for key in ("ana", "cleo")}


@pytest.mark.parametrize("seed", range(12))
def test_no_round_comes_from_nowhere_and_nothing_goes_below_zero(seed):
    combat, chance = brawl(), random.Random(seed)
    at_first = rounds_held(combat)
    for _ in range(250):
        with suppress(Refusal):
            do_anything(combat, chance)
        for key, rounds in rounds_held(combat).items():
            fired = sum(e.amount for e in combat.scene.events if (e.code, e.who) == ("fires", key))
            assert min(rounds) >= 0
            assert sum(rounds) + fired == sum(at_first[key])
        for sheet in combat.scene.sheets.values():
            assert all((line.integrity or 0) >= 0 <= line.count for line in sheet.items.values())
        assert values.load(Fight, values.dump(combat.scene.fight)) == combat.scene.fight

    assert {"attacks", "hits", "fires"} <= {event.code for event in combat.scene.events}
    for sheet in combat.scene.sheets.values():
        assert values.load(Character, values.dump(sheet.character)) == sheet.character
