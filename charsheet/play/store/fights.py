"""An encounter's row to a `rules` scene, and back."""

from collections.abc import Collection
from dataclasses import replace

from django.db.models import Q

from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.models import Character
from charsheet.formats import values
from charsheet.play.models import Encounter, Stage
from rules.combat.state.fight import Fight
from rules.combat.state.scene import Scene, combatant_sheet
from rules.combat.turns import turn_order


def load(encounter: Encounter, lock: bool = False) -> tuple[Scene, dict[int, Character]]:
    """Return an encounter's scene, and the records of the characters in it by id."""
    fight = values.load(Fight, encounter.fight)
    wanted = {each.character for each in fight.combatants}
    records = combatants_among(encounter, wanted, lock)
    sheets = store.load_sheets(records)
    # Since the last move, a character may have been deleted, withdrawn or knocked out by hand.
    fight = turn_order.remove_combatants(
        fight, {c.key for c in fight.combatants if c.character not in sheets}
    )
    scene = Scene(fight, {c.key: combatant_sheet(c, sheets[c.character]) for c in fight.combatants})
    if encounter.stage == Stage.RUNNING:
        scene = replace(turn_order.advance(scene), events=())
    return scene, {record.pk: record for record in records}


def combatants_among(encounter: Encounter, pks: Collection[int], lock: bool) -> list[Character]:
    """Return those of the characters that can be in the encounter. `lock` needs its campaign's."""
    found = store.records(Q(campaign=encounter.campaign_id, archived=False, pk__in=pks))
    return list(found.order_by("pk").select_for_update(of=["self"]) if lock else found)


def save(encounter: Encounter, fight: Fight) -> None:
    """Store a fight on its encounter, set the stage to match, and notify the members."""
    encounter.fight = values.dump(fight)
    if encounter.stage != Stage.ENDED:
        encounter.stage = Stage.RUNNING if fight.round else Stage.PREPARING
    encounter.save()
    Campaign.objects.filter(pk=encounter.campaign_id).notify_members()
