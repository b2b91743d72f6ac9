"""All that is done in a fight: who may do it, and then saving and logging it in one transaction."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from charsheet.accounts.models import User
from charsheet.characters.models import Action
from charsheet.characters.models import Character as Record
from charsheet.characters.services import actions as character_actions
from charsheet.characters.services.action_kinds import FightMove, Loot
from charsheet.core.errors import NotFound
from charsheet.core.idempotency import atomic
from charsheet.party.services import giving
from charsheet.play.models import Encounter, LogEntry, Stage
from charsheet.play.services import log
from charsheet.play.services.open_encounter import OpenEncounter, lock_as_gm, lock_encounter
from charsheet.play.store import fights
from charsheet.play.store import moves as stored_moves
from rules.character import Character
from rules.combat import moves
from rules.combat.moves import looting
from rules.combat.state.events import Event
from rules.combat.state.scene import Scene
from rules.combat.steps import answers
from rules.combat.turns import actions, turn_order
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits import trading
from rules.sheet import Sheet
from rules.sheet.differences import Difference

SceneChange = Callable[[Scene], Scene]


def check_turn(opened: OpenEncounter) -> None:
    """Raise NotFound unless the user plays the acting combatant, or is a GM."""
    _check_control(opened, actions.current_turn(opened.scene).combatant)


def check_step(opened: OpenEncounter) -> None:
    """Raise NotFound unless the user plays whoever must roll or choose next, or is a GM."""
    answers.waiting_step(opened.scene)
    _check_control(opened, opened.scene.fight.awaited)


@atomic()
def take_turn(seen: OpenEncounter, change: SceneChange, real_dice: bool = False) -> None:
    opened = _lock_if_unchanged(seen)
    check_turn(opened)
    _make_move(opened, change, real_dice=real_dice)


@atomic()
def answer(seen: OpenEncounter, change: SceneChange, real_dice: bool) -> None:
    """Make the roll or the choice that the fight is waiting for."""
    opened = _lock_if_unchanged(seen)
    check_step(opened)
    _make_move(opened, change, real_dice=real_dice, settles_a_step=True)


@atomic()
def end_turn(seen: OpenEncounter) -> None:
    """End the current turn. Only a GM may end one that is still waiting for a roll."""
    opened = _lock_if_unchanged(seen)
    if not opened.is_gm:
        check_turn(opened)
    _make_move(opened, turn_order.end_turn)


@atomic()
def trigger_wait(seen: OpenEncounter, key: str) -> None:
    """Let a combatant who chose Wait act now."""
    opened = _lock_if_unchanged(seen)
    _check_control(opened, key)
    _make_move(opened, lambda scene: turn_order.trigger_wait(scene, key))


@atomic()
def apply_gm_move(
    seen: OpenEncounter, change: SceneChange, settles_a_step: bool = False, by_hand: bool = False
) -> None:
    """Make a move that only a GM may make."""
    opened = _lock_if_unchanged(seen)
    if not opened.is_gm:
        raise NotFound
    _make_move(opened, change, settles_a_step=settles_a_step, by_hand=by_hand)


@atomic()
def change_order(
    *, user: User, encounter: Encounter, change: SceneChange, joining: Sequence[Record] = ()
) -> None:
    """Apply a GM's change to who is in the fight, and when they act. `joining` are locked."""
    opened = _require_unended(lock_as_gm(user, encounter))
    opened.records |= {record.pk: record for record in joining}
    _make_move(opened, change, by_hand=True)


@atomic()
def edit_sheet(*, user: User, encounter: Encounter, key: str, edit: character_actions.Edit) -> None:
    """Edit a combatant's sheet, as a move by hand.

    A copy has no sheet but in its fight, so this goes on working once the fight has ended.
    """
    opened = lock_encounter(user, encounter)
    _check_control(opened, key)
    _make_move(opened, lambda scene: moves.edit_combatant(scene, key, edit), by_hand=True)


@atomic()
def edit_by_roll(
    seen: OpenEncounter,
    key: str,
    edit: character_actions.Edit,
    told: Sequence[Event],
    **options: bool,
) -> LogEntry:
    """Edit a combatant's sheet and log the roll that caused it, as one move to undo."""
    opened = lock_encounter(seen.user, seen.encounter)
    _check_control(opened, key)
    entry = _make_move(
        opened, lambda scene: moves.edit_combatant(scene, key, edit, told), by_hand=True, **options
    )
    assert entry is not None
    return entry


@atomic()
def loot(*, user: User, encounter: Encounter, wanted: Mapping[str, Collection[str]]) -> None:
    """Move loot into the stash, as one move. `wanted` are row keys, and MONEY, by combatant."""
    opened = lock_as_gm(user, encounter)
    scene, parcels = looting.loot(opened.scene, wanted)
    stash = giving.stash_of(opened.encounter.campaign)
    # The name of one that is still being prepared may give away an ambush.
    is_secret = opened.encounter.stage == Stage.PREPARING
    source = giving.GM if is_secret else Text(opened.encounter.name)
    notes = {stash.pk: Difference("transfer", "looted", name=source)}
    changed = _changed_characters(opened.scene, scene)
    notes |= dict.fromkeys(changed, Difference("transfer", "gave", name=giving.STASH))

    def effect(sheets: Mapping[int, Sheet]) -> dict[int, Character]:
        seed = character_actions.new_key()
        return changed | {stash.pk: trading.receive_all(sheets[stash.pk].character, parcels, seed)}

    applied = character_actions.apply(
        user=user, pks=notes, effect=effect, kind=Loot(headings=notes)
    )
    stored_moves.record(opened.encounter, applied.action, by_hand=True, part_of=None)
    fights.save(opened.encounter, scene.fight)


def _lock_if_unchanged(seen: OpenEncounter) -> OpenEncounter:
    """Lock and reopen an encounter. Refuse if it has moved on since it was `seen`, or ended."""
    opened = lock_encounter(seen.user, seen.encounter)
    if opened.state_token != seen.state_token:
        raise Refusal("fight_moved_on")
    return _require_unended(opened)


def _require_unended(opened: OpenEncounter) -> OpenEncounter:
    if opened.encounter.stage == Stage.ENDED:
        raise Refusal("fight_is_over")
    return opened


def _check_control(opened: OpenEncounter, key: str) -> None:
    if not opened.controls(key):
        raise NotFound


def _make_move(
    opened: OpenEncounter,
    change: SceneChange,
    *,
    real_dice: bool = False,
    settles_a_step: bool = False,
    by_hand: bool = False,
    secret: bool = False,
) -> LogEntry | None:
    """Apply a change to the scene, save the sheets and the fight, and log it as one move."""
    user, encounter, before = opened.user, opened.encounter, opened.scene
    after = change(before)
    if after == before:
        return None
    follows = settles_a_step and answers.waiting_step(before).kind not in moves.OPEN_A_TURN
    part_of = stored_moves.move_awaiting_roll(encounter, before.fight) if follows else None
    move = stored_moves.record(encounter, _save_sheets(opened, after), by_hand, part_of)
    entry = None
    if after.events:
        entry = log.write(
            user=user,
            to=encounter.campaign,
            events=after.events,
            encounter=encounter,
            move=move,
            real_dice=real_dice,
            secret=secret,
        )
    # A change by hand to somebody else must not spoil the choices that a player is making.
    encounter.beat += replace(after.fight, combatants=()) != replace(before.fight, combatants=())
    fights.save(encounter, after.fight)
    return entry


def _changed_characters(before: Scene, after: Scene) -> dict[int, Character]:
    """Return the changed characters by id, except copies, whose state is stored in the fight."""
    return {
        each.character: after.sheets[key].character
        for key, each in after.combatants.items()
        if not each.copy and after.sheets[key] is not before.sheets.get(key)
    }


def _save_sheets(opened: OpenEncounter, after: Scene) -> Action | None:
    """Save what a move did to the sheets that were locked for it, as one action."""
    characters = _changed_characters(opened.scene, after)
    records = [opened.records[pk] for pk in sorted(characters)]
    return character_actions.apply_to_locked(
        user=opened.user, records=records, effect=lambda _sheets: characters, kind=FightMove()
    ).action
