"""The bundled creatures. Like archetypes, their files name catalogue entries by id."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from charsheet.formats import archetypes, values
from charsheet.formats.archetypes import MAX_VALUES, Find, Listing
from charsheet.formats.decoding import read_json
from rules.character import Build, Character, Ledger, PlayState, Profile, Ruleset
from rules.combat.npcs.bodies import BODIES, Shape
from rules.combat.npcs.creatures import NaturalAttack, natural_armor, natural_attack
from rules.core.text import Text
from rules.gear import ItemState
from rules.sheet import compute
from rules.traits import TraitRow


@dataclass(frozen=True, kw_only=True)
class Creature(Listing):
    id: str
    description: Text
    tags: tuple[Text, ...]
    attributes: Mapping[str, Decimal]
    # None for a person's.
    shape: Shape | None = None
    size: int = 0
    dr: int = 0
    attacks: tuple[NaturalAttack, ...] = ()
    in_use: tuple[str, ...] = ()
    money: Decimal = Decimal(0)


def read_creatures(content: bytes) -> list[Creature]:
    return [values.load(Creature, each) for each in read_json(content.decode(), MAX_VALUES)]


def build_character(creature: Creature, find: Find, language: str) -> Character:
    """Return a creature as a character in play, with the starting points that it costs."""
    rows = dict((*_natural_traits(creature), *archetypes.build_rows(creature, "", find)))
    sections = archetypes.place_in_sections(rows)
    wielded = {archetypes.row_key("items", id) for id in creature.in_use}
    states = {key: ItemState("ready" if key in wielded else None) for key in sections["items"]}
    profile = Profile(creature.name.read(language), creature.description.read(language))
    body = BODIES[creature.shape] if creature.shape else None
    build = Build(Ruleset(body=body, size=creature.size), creature.attributes, **sections)
    play = PlayState(items=states, money=creature.money)
    character = Character(profile, build, play, in_play=True)
    return replace(character, ledger=Ledger(max(compute(character).points.spent, 0)))


def _natural_traits(creature: Creature) -> Iterator[tuple[str, TraitRow]]:
    """Yield the key and trait row of each natural attack, and of natural armor."""
    for number, attack in enumerate(creature.attacks):
        yield f"attack{number}", natural_attack(attack)
    if creature.dr:
        yield "hide", natural_armor(creature.dr)
