"""Compares forecasts with seeded fights that `rules.combat` plays by the same tactics."""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from random import Random
from statistics import median_high
from typing import Any, NamedTuple

from rules.attributes.defaults import Default
from rules.character import Character
from rules.character.effects import ActiveEffect
from rules.character.terms import CampaignRules, Terms
from rules.combat.npcs import automatic
from rules.combat.npcs.quick_npcs import QuickNpc, build_character
from rules.combat.odds.forecast import forecast
from rules.combat.odds.sampling import MOST_ROUNDS
from rules.combat.state.fight import Fight
from rules.combat.state.scene import Scene
from rules.combat.turns import turn_order
from rules.combat.turns.sides import side_down, standing
from rules.core.text import Text
from rules.edits.effects import with_effects
from rules.edits.items import with_state
from rules.entries.bonuses import DRBonus
from rules.entries.effects import Effect, Repeat
from rules.gear import Item, ItemRow
from rules.sheet import compute
from rules.skills import Skill, SkillRow
from rules.weapons.attacks import Attack

FIGHTS = 1_000
USUAL, HARSH = CampaignRules(), CampaignRules(shock_rule=True, knockdown_rule=True)


class Results(NamedTuple):
    party_wins: Fraction
    rounds: int
    goes_down: Mapping[str, Fraction]


def scene_of(
    party: Sequence[Character], npcs: Sequence[Character], rules: CampaignRules = USUAL
) -> Scene:
    """Set up a fight, with keys from "0". NPCs that are one object are copies, and so mooks."""
    scene, terms = Scene(Fight(), {}), Terms(rules)
    for at, character in enumerate([*party, *npcs]):
        npc = at >= len(party)
        same = [n for n, each in enumerate(npcs, len(party)) if npc and each is character] or [at]
        sheet, copy = compute(character, terms), len(same) > 1
        scene = turn_order.join(scene, str(at), same[0], sheet, npc=npc, copy=copy, draw=-at)
    return scene


def play_out(scene: Scene, dice: Random) -> tuple[Scene, int]:
    """Play a fight automatically for both sides, and return its end and its last round."""

    def roll(count: int, sides: int) -> list[int]:
        return [dice.randint(1, sides) for _ in range(count)]

    scene, round = turn_order.begin(scene), 1
    while not side_down(scene) and scene.fight.round <= MOST_ROUNDS:
        round = scene.fight.round
        scene = automatic.play_next(replace(scene, events=()), roll)
    return scene, round


def played(scene: Scene, fights: int) -> Results:
    dice, wins, rounds = Random(1), 0, []
    party = standing(scene, npc=False)
    down: Counter[str] = Counter()
    for _ in range(fights):
        ended, round = play_out(scene, dice)
        wins += side_down(ended) == "npcs"
        rounds.append(round)
        down.update(set(party) - set(standing(ended, npc=False)))
    shares = {key: Fraction(down[key], fights) for key in party}
    return Results(Fraction(wins, fights), median_high(rounds), shares)


def foreseen(scene: Scene) -> Results:
    told = forecast(scene, Random(1).random)
    return Results(told.party_wins, told.rounds, told.goes_down)


def widest_gap(one: Results, other: Results) -> float:
    """In points, of the chance to win and of each member's chance to go down."""
    gaps = [one.goes_down[key] - other.goes_down[key] for key in one.goes_down]
    return float(100 * max(map(abs, [one.party_wins - other.party_wins, *gaps])))


def _fighter(skill: int, damage: str, hp: int = 10, dr: int = 0, speed: int = 5) -> Character:
    return build_character(
        QuickNpc(
            name="",
            weapon="",
            hp=hp,
            speed=Decimal(speed),
            dr=dr,
            skill=skill,
            damage=damage,
            dodge=8,
        )
    )


def _with_row(character: Character, section: str, key: str, row: SkillRow | ItemRow) -> Character:
    rows: dict[str, Any] = {section: {**getattr(character.build, section), key: row}}
    return replace(character, build=replace(character.build, **rows))


def _caster() -> Character:
    """With a poor staff, and a spell of two seconds that sets its target alight."""
    flame = Attack(damage="2d8", ranged=True).with_number("incendiary", Decimal(2))
    facts = ("casting_cost", "3"), ("casting_time", "2 s")
    spell = Skill(name=Text("Flame"), kind="spell", attribute="iq", attacks=(flame,), facts=facts)
    return _with_row(_fighter(9, "1d4"), "skills", "flame", SkillRow(entry=spell, points=16))


def _archer() -> Character:
    """With a knife in hand, and a bow on its back."""
    shot = Attack(damage="1d10", ranged=True, defaults=(Default("14"),))
    bow = Item(name=Text("Bow"), kind="weapon", hands=2, attacks=(shot,))
    archer = _with_row(_fighter(10, "1d4", speed=6), "items", "bow", ItemRow(entry=bow))
    return with_state(archer, "bow", whereabouts="carried", spare=6)


def under(character: Character, *effects: Effect) -> Character:
    return with_effects(character, {f"e{n}": ActiveEffect(x) for n, x in enumerate(effects)})


def encounters() -> dict[str, Scene]:
    knight, squire = _fighter(14, "1d10", hp=13, dr=3), _fighter(12, "1d8", dr=1, speed=6)
    bandit, ogre = _fighter(11, "1d8", dr=1), _fighter(12, "2d+1", hp=25, dr=2, speed=4)
    hide = DRBonus(to="dr", places=("torso",), amount=Decimal(3))
    ward = Effect(name=Text("Ward"), bonuses=(hide,), seconds=4)
    daze = Effect(name=Text("Daze"), condition="stunned", seconds=2)
    venom = Effect(name=Text("Venom"), repeat=Repeat(amount="1d4", every=2, roll="ht"))
    mending = Effect(name=Text("Mending"), repeat=Repeat(amount="1", every=1, heals=True))
    enchanted = [under(knight, venom), under(squire, ward)], [under(ogre, daze, mending)]
    return {
        "A duel": scene_of([squire], [bandit]),
        "Two against an ogre": scene_of([knight, squire], [ogre]),
        "The same, with four effects": scene_of(*enchanted),
        "Two against four mooks": scene_of([knight, squire], [bandit] * 4),
        "The same, with shock, knockdown and repeated defenses": scene_of(
            [knight, squire], [bandit] * 4, replace(HARSH, repeated_defense_rule=True)
        ),
        "A caster and an archer against three mooks": scene_of(
            [_caster(), _archer()], [bandit] * 3
        ),
    }


def main() -> int:
    print("| Encounter | Party wins: forecast | Played | Rounds: forecast | Played | Widest gap |")
    gaps = []
    for name, scene in encounters().items():
        told, seen = foreseen(scene), played(scene, FIGHTS)
        gaps.append(widest_gap(told, seen))
        wins = " | ".join(f"{float(each.party_wins):.1%}" for each in (told, seen))
        print(f"| {name} | {wins} | {told.rounds} | {seen.rounds} | {gaps[-1]:.1f} |", flush=True)
    return int(max(gaps) > 5)


if __name__ == "__main__":
    sys.exit(main())
