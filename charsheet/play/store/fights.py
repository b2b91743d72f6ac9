"""An encounter's row to a `rules` scene, and back."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from django.db.models import Q
from django.utils.translation import get_language

from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.models import Character as Record
from charsheet.characters.models import Kind
from charsheet.formats import values
from charsheet.play.models import Encounter, Stage
from charsheet.wording.bundled_names import creature_names
from rules.character import Character
from rules.combat.state.fight import Fight
from rules.combat.state.scene import Scene, combatant_sheet
from rules.combat.turns import turn_order
from rules.core.text import Text


def load(encounter: Encounter, lock: bool = False) -> tuple[Scene, dict[int, Record]]:
    """Return an encounter's scene, and the records of the characters in it by id."""
    fight = values.load(Fight, encounter.fight)
    wanted = {each.character for each in fight.combatants}
    records = combatants_among(encounter, wanted, lock)
    sheets = store.load_sheets(records)
    # Since the last move, a character may have been deleted, withdrawn or knocked out by hand.
    fight = turn_order.remove_combatants(
        fight, {c.key for c in fight.combatants if c.character not in sheets}
    )
    by_key = {c.key: combatant_sheet(c, sheets[c.character]) for c in fight.combatants}
    scene = Scene(fight, by_key, translations=translations(records), language=get_language())
    if encounter.stage == Stage.RUNNING:
        scene = replace(turn_order.advance(scene), events=())
    return scene, {record.pk: record for record in records}


def translations(records: Iterable[Record]) -> dict[int, Text]:
    """Return the two names of each creature that still has a bundled one's, by id."""
    known = creature_names()
    return {x.pk: known[x.name] for x in records if x.kind == Kind.CREATURE and x.name in known}


def combatants_among(encounter: Encounter, pks: Collection[int], lock: bool) -> list[Record]:
    """Return those of the characters that can be in the encounter. `lock` needs its campaign's."""
    found = store.records(Q(campaign=encounter.campaign_id, archived=False, pk__in=pks))
    return list(found.order_by("pk").select_for_update(of=["self"]) if lock else found)


def changed_characters(before: Scene, after: Scene) -> dict[int, Character]:
    """Return the changed characters by id, except copies, whose state is stored in the fight."""
    return {
        each.character: after.sheets[key].character
        for key, each in (before.combatants | after.combatants).items()
        if not each.copy and after.sheets[key] is not before.sheets.get(key)
    }


def save(encounter: Encounter, fight: Fight) -> None:
    """Store a fight on its encounter, set the stage to match, and notify the members."""
    encounter.fight = values.dump(fight)
    if encounter.stage != Stage.ENDED:
        encounter.stage = Stage.RUNNING if fight.round else Stage.PREPARING
    encounter.save()
    Campaign.objects.filter(pk=encounter.campaign_id).notify_members()
