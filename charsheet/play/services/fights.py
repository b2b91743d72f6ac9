"""The one way to move a fight on: lock, ask `rules`, save and log, in one transaction."""

from collections.abc import Callable
from dataclasses import replace

from django.db import transaction
from django.http import Http404

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Action
from charsheet.characters.services import actions
from charsheet.characters.services.undo import take_back
from charsheet.formats import values
from charsheet.play.models import Encounter, Move, Stage
from charsheet.play.services import log
from charsheet.play.services.open_encounter import OpenEncounter, open_encounter
from rules.combat.fight import Fight
from rules.combat.scene import Scene
from rules.refusals import Refusal

UNDOABLE_MOVES = 200
# In place of a combatant's key, for what nobody but a GM may do.
GM = ""


@transaction.atomic
def play(
    *,
    user: User,
    encounter: Encounter,
    move: Callable[[Scene], Scene],
    by: str = GM,
    moment: str | None = None,
    follows: bool = False,
    real_dice: bool = False,
) -> None:
    """With a `moment`, a second tap or a stale page is refused."""
    opened = locked(user, encounter)
    if moment not in (None, opened.moment):
        raise Refusal("fight_moved_on")
    if not opened.controls(by):
        raise Http404
    encounter, before = opened.encounter, opened.scene
    if encounter.stage == Stage.ENDED:
        raise Refusal("fight_is_over")
    after = move(before)
    if after == before:
        return

    made = encounter.moves.create(
        fight_before=encounter.fight,
        action=_change_sheets(user, before, after),
        follows=follows,
    )
    kept = encounter.moves.order_by("-pk").values_list("pk", flat=True)
    encounter.moves.filter(pk__in=list(kept[UNDOABLE_MOVES:])).delete()
    if after.events:
        log.write(
            user=user,
            to=encounter.campaign,
            events=after.events,
            encounter=encounter,
            move=made,
            real_dice=real_dice,
        )
    # A change by hand to somebody else must not spoil the choices that a player is making.
    encounter.beat += replace(after.fight, combatants=()) != replace(before.fight, combatants=())
    _save(encounter, after.fight)


@transaction.atomic
def undo(*, user: User, encounter: Encounter, latest: int, whole_action: bool) -> None:
    """`latest` is the move that the GM saw last."""
    opened = locked(user, encounter)
    if not opened.is_gm:
        raise Http404
    encounter, moves = opened.encounter, opened.encounter.moves.order_by("-pk")
    move = moves.first()
    if move is None or move.pk != latest or encounter.stage == Stage.ENDED:
        raise Refusal("fight_moved_on")
    while move:
        _take_back(user, encounter, move)
        move = moves.first() if whole_action and move.follows else None


def locked(user: User, encounter: Encounter) -> OpenEncounter:
    """Whoever holds the campaign holds its fights and its characters."""
    Campaign.objects.filter(pk=encounter.campaign_id).amend()
    return open_encounter(user, encounter.campaign_id, encounter.pk)


def _change_sheets(user: User, before: Scene, after: Scene) -> Action | None:
    """A copy's state is in the fight. Everybody else's goes to their sheet."""
    characters = {
        each.character: after.sheets[key].character
        for key, each in after.combatants.items()
        if not each.copy and after.sheets[key] is not before.sheets.get(key)
    }
    return actions.apply(
        user=user,
        pks=characters,
        effect=lambda _sheets: characters,
        policy=access.anyone_at_the_table,
        in_fight=True,
    ).action


def _take_back(user: User, encounter: Encounter, move: Move) -> None:
    if move.action:
        take_back(user=user, action=move.action)
    move.log.update(undone=True)
    encounter.beat += 1
    _save(encounter, values.load(Fight, move.fight_before))
    move.delete()


def _save(encounter: Encounter, fight: Fight) -> None:
    encounter.fight = values.dump(fight)
    encounter.stage = Stage.RUNNING if fight.round else Stage.PREPARING
    encounter.save()
