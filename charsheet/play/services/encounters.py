"""Setting up an encounter, ending it and deleting it."""

import secrets
from collections.abc import Mapping
from functools import partial

from django.db import transaction
from django.db.models import Q

from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.services.actions import new_key
from charsheet.party.services import campaigns, members
from charsheet.play.models import Encounter, Move, Stage
from charsheet.play.services import fights
from charsheet.play.services.open_encounter import locked_by_gm
from charsheet.ui import quotas
from rules.combat import turns
from rules.combat.quick_npcs import QuickNpc, character_of
from rules.combat.scene import Scene
from rules.edits import items


@transaction.atomic
def create(*, user: User, pk: int, name: str, counts: Mapping[int, int], armed: bool) -> Encounter:
    campaign = campaigns.run_by(user, pk)
    quotas.check(campaign.encounters, quotas.ENCOUNTERS_OF_A_CAMPAIGN)
    encounter = campaign.encounters.create(name=name)
    add(user=user, encounter=encounter, counts=counts, armed=armed)
    # Undoing this would only leave the encounter empty.
    encounter.moves.all().delete()
    return encounter


def add(*, user: User, encounter: Encounter, counts: Mapping[int, int], armed: bool) -> None:
    """`counts` go by the id of the character. With `armed`, empty hands draw a weapon."""
    joining = partial(_join, campaign=encounter.campaign_id, counts=counts, armed=armed)
    fights.change_order(user=user, encounter=encounter, change=joining)


@transaction.atomic
def add_quick_npc(*, user: User, encounter: Encounter, npc: QuickNpc, count: int) -> None:
    record = members.create_character(
        user=user, pk=encounter.campaign_id, character=character_of(npc), npc=True
    )
    add(user=user, encounter=encounter, counts={record.pk: count}, armed=False)


@transaction.atomic
def end(*, user: User, encounter: Encounter) -> None:
    encounter = locked_by_gm(user, encounter).encounter
    if encounter.stage == Stage.RUNNING:
        # Only the latest to end can be resumed with its undo.
        ended = Encounter.objects.filter(campaign=encounter.campaign_id, stage=Stage.ENDED)
        Move.objects.filter(encounter__in=ended).delete()
        encounter.stage, encounter.beat = Stage.ENDED, encounter.beat + 1
        encounter.save()


@transaction.atomic
def resume(*, user: User, encounter: Encounter) -> None:
    encounter = locked_by_gm(user, encounter).encounter
    if encounter.stage == Stage.ENDED:
        encounter.stage = Stage.RUNNING
        encounter.save()


@transaction.atomic
def delete(*, user: User, encounter: Encounter) -> None:
    locked_by_gm(user, encounter).encounter.delete()


def _join(scene: Scene, campaign: int, counts: Mapping[int, int], armed: bool) -> Scene:
    records = list(store.records(Q(campaign=campaign, archived=False, pk__in=counts)))
    sheets = store.sheets(records)
    for record in records:
        count = counts[record.pk]
        for key in (new_key() for _ in range(count)):
            options = {"npc": record.npc, "copy": count > 1}
            draw = secrets.randbits(30)
            scene = turns.join(scene, key, record.pk, sheets[record.pk], draw=draw, **options)
            if armed:
                scene = scene.with_character(key, items.draw(scene.sheets[key]))
    return scene
