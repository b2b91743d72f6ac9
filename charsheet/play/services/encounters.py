"""Setting up an encounter, ending it and deleting it."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random, SystemRandom

from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.models import Character, Kind
from charsheet.characters.services import bestiary
from charsheet.characters.services.actions import new_key
from charsheet.core import quotas
from charsheet.core.idempotency import atomic
from charsheet.party.services import campaigns, members
from charsheet.play.models import Encounter, Move, Stage
from charsheet.play.services import fights
from charsheet.play.services.open_encounter import lock_as_gm
from charsheet.play.store.fights import combatants_among
from rules.combat.npcs.quick_npcs import QuickNpc, build_character
from rules.combat.state.scene import Scene
from rules.combat.turns import rounds, turn_order
from rules.edits import items
from rules.sheet import Sheet

# From the bestiary, each with how many.
Creatures = Sequence[tuple[bestiary.Creature, int]]


@atomic()
def create(
    *,
    user: User,
    pk: int,
    name: str,
    counts: Mapping[int, int],
    armed: bool,
    creatures: Creatures = (),
) -> Encounter:
    campaign = campaigns.as_gm(user, pk)
    quotas.check(campaign.encounters, quotas.ENCOUNTERS_OF_A_CAMPAIGN)
    encounter = campaign.encounters.create(name=name)
    add(user=user, encounter=encounter, counts=counts, armed=armed, creatures=creatures)
    # Undoing this would only leave the encounter empty.
    encounter.moves.all().delete()
    return encounter


@atomic()
def add(
    *,
    user: User,
    encounter: Encounter,
    counts: Mapping[int, int],
    armed: bool,
    creatures: Creatures = (),
) -> None:
    """Add combatants, with `counts` by character id. With `armed`, empty hands draw a weapon."""
    campaign, counts = campaigns.lock(campaigns.as_gm(user, encounter.campaign_id)), dict(counts)
    for creature, count in creatures:
        pk = bestiary.campaign_copy(user=user, campaign=campaign, creature=creature).pk
        counts[pk] = counts.get(pk, 0) + count
    records = combatants_among(encounter, counts, lock=True)
    change = partial(
        add_characters, records=records, counts=counts, armed=armed, draws=SystemRandom()
    )
    fights.change_order(user=user, encounter=encounter, change=change, joining=records)


@atomic()
def add_quick_npc(*, user: User, encounter: Encounter, npc: QuickNpc, count: int) -> None:
    record = members.create_character(
        user=user, pk=encounter.campaign_id, character=build_character(npc), npc=True
    )
    add(user=user, encounter=encounter, counts={record.pk: count}, armed=False)


@atomic()
def end(*, user: User, encounter: Encounter) -> None:
    opened = lock_as_gm(user, encounter)
    encounter = opened.encounter
    if encounter.stage == Stage.RUNNING:
        fights.change_by_hand(opened, rounds.end_stuns)
        encounter.refresh_from_db()
        # Only the latest to end can be resumed with its undo.
        ended = Encounter.objects.filter(campaign=encounter.campaign_id, stage=Stage.ENDED)
        Move.objects.filter(encounter__in=ended).delete()
        encounter.stage, encounter.beat = Stage.ENDED, encounter.beat + 1
        encounter.save()
        Campaign.objects.filter(pk=encounter.campaign_id).notify_members()


@atomic()
def resume(*, user: User, encounter: Encounter) -> None:
    encounter = lock_as_gm(user, encounter).encounter
    if encounter.stage == Stage.ENDED:
        encounter.stage = Stage.RUNNING
        encounter.save()
        Campaign.objects.filter(pk=encounter.campaign_id).notify_members()


@atomic()
def delete(*, user: User, encounter: Encounter) -> None:
    """Delete an encounter, and the campaign's copies of creatures that no other one uses."""
    lock_as_gm(user, encounter).encounter.delete()
    Campaign.objects.filter(pk=encounter.campaign_id).notify_members()
    lineups = encounter.campaign.encounters.values_list("fight__combatants", flat=True)
    in_use = {each["character"] for combatants in lineups for each in combatants or ()}
    encounter.campaign.characters.filter(kind=Kind.CREATURE).exclude(pk__in=in_use).delete()


def add_to_scene(
    scene: Scene,
    pk: int,
    sheet: Sheet,
    count: int,
    draws: Random,
    *,
    npc: bool,
    armed: bool,
    copy: bool = False,
) -> Scene:
    """Add `count` combatants with one sheet to a scene. Several are always copies."""
    for key in (new_key() for _ in range(count)):
        draw = draws.getrandbits(30)
        scene = turn_order.join(scene, key, pk, sheet, npc=npc, copy=copy or count > 1, draw=draw)
        if armed:
            scene = scene.with_character(key, items.draw(scene.sheets[key]))
    return scene


def add_characters(
    scene: Scene,
    records: Sequence[Character],
    counts: Mapping[int, int],
    armed: bool,
    draws: Random,
) -> Scene:
    """Add each of a campaign's characters to a scene, as many times as `counts` says."""
    sheets = store.load_sheets(records)
    for record in records:
        options = {"npc": record.npc, "armed": armed, "copy": record.kind == Kind.CREATURE}
        scene = add_to_scene(
            scene, record.pk, sheets[record.pk], counts[record.pk], draws, **options
        )
    return scene
