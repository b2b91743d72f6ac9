"""Taking back the latest action of a fight, or its last roll."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Action
from charsheet.characters.services import actions
from charsheet.characters.services.action_kinds import AutomaticMove
from charsheet.characters.services.undo import revert_action, undo_for_all
from charsheet.characters.store import diff
from charsheet.core.errors import get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.formats import values
from charsheet.party.services import campaigns
from charsheet.play.models import Encounter, Move, Stage
from charsheet.play.services import log
from charsheet.play.services.open_encounter import lock_as_gm
from charsheet.play.store import fights, runs
from rules.character import Character
from rules.combat.moves.undoing import keep_switches, replay_change
from rules.combat.state.fight import Fight
from rules.core.refusals import Refusal
from rules.sheet import Sheet


@atomic()
def undo_move(*, user: User, encounter: Encounter, latest: int, whole_action: bool) -> None:
    """Undo a fight's latest roll, or the whole action or run of turns that it is part of.

    `latest` is the move that the GM saw last. What was changed by hand in between stays.
    """
    encounter = lock_as_gm(user, encounter).encounter
    last = encounter.moves.order_by("pk").last()
    # Looting comes after the end.
    if last is None or last.pk != latest or (encounter.stage == Stage.ENDED and not last.by_hand):
        raise Refusal("fight_moved_on")
    now = values.load(Fight, encounter.fight)
    if whole_action:
        fight = _undo_from(user, encounter, last.part_of_id or last.pk, now)
    elif len(last.steps) > 1:
        fight = _undo_last_step(user, last, now)
    else:
        fight = _undo_from(user, encounter, last.pk, now)
    encounter.beat += 1
    fights.save(encounter, fight)


def _undo_from(user: User, encounter: Encounter, first: int, now: Fight) -> Fight:
    """Take back the move `first` and its parts, and return the fight without them."""
    since = list(encounter.moves.filter(pk__gte=first).order_by("pk"))
    undone = [move for move in since if first in (move.pk, move.part_of_id)]
    fight = _replay_without(undone, since, now)
    for move in reversed(undone):
        if move.action:
            revert_action(user=user, action=move.action)
        move.log.update(undone=True)
        move.delete()
    return fight


@atomic()
def undo_logged_action(*, user: User, campaign: Campaign, log_pk: int) -> None:
    """Undo, as a GM, what an entry of the log did outside a fight, such as passing time."""
    campaigns.lock(campaigns.as_gm(user, campaign.pk))
    entry = get_or_raise(campaign.log.filter(action__in_fight=False), pk=log_pk)
    assert entry.action is not None
    undo_for_all(user, entry.action)


def _replay_without(undone: list[Move], since: list[Move], now: Fight) -> Fight:
    """Return the fight with only the other moves made, and rebase those so they can be undone."""
    states = [keep_switches(values.load(Fight, move.fight_before), now) for move in since]
    fight = states[0]
    for move, (before, after) in zip(since, pairwise(states), strict=False):
        if move not in undone:
            # Its steps were patches to another fight, so it can now be undone only whole.
            move.fight_before, move.steps = values.dump(fight), []
            move.save(update_fields=["fight_before", "steps"])
            fight = replay_change(fight, before, after)
    return fight


def _undo_last_step(user: User, move: Move, now: Fight) -> Fight:
    """Take back the last step of an automatic move, and return the fight without it."""
    *kept, step = move.steps
    if step["sheets"] and move.action:
        revert_action(user=user, action=move.action)
        move.action = _redo_on_sheets(user, move.encounter, kept)
    log.strike_out_last(move, step["events"])
    # With a new id, a second press from the same page is refused as out of date.
    earlier = move.pk
    move.pk, move.steps = None, kept
    move.save()
    move.encounter.log.filter(move=earlier).update(move=move)
    Move.objects.filter(pk=earlier).delete()
    return runs.fight_before(step, now)


def _redo_on_sheets(user: User, encounter: Encounter, steps: Sequence[runs.Step]) -> Action | None:
    """Do again what some steps did to the sheets that are still in the campaign, as one action."""

    def redo(pk: int, sheet: Sheet) -> Character:
        for patch in filter(None, (step["sheets"].get(str(pk)) for step in steps)):
            sheet = sheet.after(diff.apply_patch(sheet, patch))
        return sheet.character

    touched = {int(pk) for step in steps for pk in step["sheets"]}
    present = fights.combatants_among(encounter, touched, lock=False)
    edits = {each.pk: partial(redo, each.pk) for each in present}
    return actions.apply_edits(user=user, edits=edits, kind=AutomaticMove()).action
