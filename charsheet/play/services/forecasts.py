"""The forecast of an encounter, or of one that is only being thought of. Nothing is saved."""

from collections.abc import Mapping
from random import Random

from django.db.models import Q

from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.services import bestiary
from charsheet.play.services.encounters import Creatures, add_characters, add_to_scene
from rules.combat.odds.forecast import Difficulty, Forecast, forecast, numbers_for
from rules.combat.state.scene import Scene
from rules.edits.character import as_standalone, with_campaign_rules
from rules.sheet import compute
from rules.sheet.creatures import CreatureTerms

# The same for every forecast, so that only a change to the encounter moves its figures.
SEED = 1


def run_forecast(scene: Scene) -> Forecast:
    return forecast(scene, Random(SEED).random)


def suggest_numbers(others: Scene, with_one: Scene) -> dict[Difficulty, int]:
    """Return how many of the NPC that was added to `others` would make each difficulty."""
    (key,) = with_one.combatants.keys() - others.combatants.keys()
    return numbers_for(with_one, key, Random(SEED).random)


def with_newcomers(
    scene: Scene, campaign: Campaign, counts: Mapping[int, int], creatures: Creatures, armed: bool
) -> Scene:
    """Return the scene as `encounters.add` would leave it, without saving anything."""
    draws = Random(SEED)
    records = list(
        store.records(Q(campaign=campaign, archived=False, pk__in=counts)).order_by("pk")
    )
    scene = add_characters(scene, records, counts, armed, draws)
    terms = CreatureTerms(campaign.rules.for_npcs())
    listed = bestiary.sheets_of([creature for creature, _ in creatures])
    # They have no character in the campaign yet, so they go by ids that none can have.
    for own, (_, count) in zip(listed, creatures, strict=True):
        id = -1 - len(scene.combatants)
        sheet = compute(with_campaign_rules(as_standalone(own), campaign.rules), terms)
        scene = add_to_scene(scene, id, sheet, count, draws, npc=True, armed=armed, copy=True)
    return scene
