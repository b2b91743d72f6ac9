"""All that is done in a fight: who may do it, and then saving and logging it in one transaction."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial, reduce

from charsheet.accounts.models import User
from charsheet.characters.models import Character as Record
from charsheet.characters.services import actions as character_actions
from charsheet.characters.services.action_kinds import FightMove, Loot
from charsheet.core.errors import NotFound
from charsheet.core.idempotency import atomic
from charsheet.party.services import giving
from charsheet.play.models import Encounter, LogEntry, Stage
from charsheet.play.services import automatic_play, log
from charsheet.play.services.open_encounter import OpenEncounter, lock_as_gm, lock_encounter
from charsheet.play.services.sheets import save_sheets
from charsheet.play.services.typing_slips import erase_corrected_deaths
from charsheet.play.store import fights
from charsheet.play.store import moves as stored_moves
from rules.character import Character
from rules.combat import moves
from rules.combat.moves import looting
from rules.combat.npcs import control
from rules.combat.state.fight import Command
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


def take_turn(seen: OpenEncounter, change: SceneChange, real_dice: bool = False) -> None:
    with _moving_if_unchanged(seen) as opened:
        check_turn(opened)
        _make_move(opened, change, real_dice=real_dice)


def answer(seen: OpenEncounter, change: SceneChange, real_dice: bool) -> None:
    """Make the roll or the choice that the fight is waiting for."""
    with _moving_if_unchanged(seen) as opened:
        check_step(opened)
        _make_move(opened, change, real_dice=real_dice, settles_a_step=True)


def end_turn(seen: OpenEncounter) -> None:
    """End the current turn. Only a GM may end one that is still waiting for a roll."""
    with _moving_if_unchanged(seen) as opened:
        if not opened.is_gm:
            check_turn(opened)
        _make_move(opened, turn_order.end_turn)


def trigger_wait(seen: OpenEncounter, key: str) -> None:
    """Let a combatant who chose Wait act now."""
    with _moving_if_unchanged(seen) as opened:
        _check_control(opened, key)
        _make_move(opened, lambda scene: turn_order.trigger_wait(scene, key))


def apply_gm_move(
    seen: OpenEncounter, change: SceneChange, settles_a_step: bool = False, by_hand: bool = False
) -> None:
    """Make a move that only a GM may make."""
    with _moving_if_unchanged(seen) as opened:
        _check_gm(opened)
        _make_move(opened, change, settles_a_step=settles_a_step, by_hand=by_hand)


def change_order(
    *, user: User, encounter: Encounter, change: SceneChange, joining: Sequence[Record] = ()
) -> None:
    """Apply a GM's change to who is in the fight, and how they act. `joining` are locked."""
    with _moving(user, encounter) as opened:
        _check_gm(opened)
        _check_unended(opened)
        opened.records |= {record.pk: record for record in joining}
        known = fights.translations(opened.records.values())
        opened.scene = replace(opened.scene, translations=known)
        _make_move(opened, change, by_hand=True)


def give_orders(
    *, user: User, encounter: Encounter, keys: Sequence[str], command: Command, target: str = ""
) -> None:
    """Tell some NPCs to attack `target`, to hold or to flee. An empty command lifts the last."""
    give = partial(control.give_command, command=command, target=target)
    change_order(user=user, encounter=encounter, change=_for_each(keys, give))


def set_mooks(*, user: User, encounter: Encounter, keys: Sequence[str], on: bool) -> None:
    change = _for_each(keys, partial(control.set_mook, on=on))
    change_order(user=user, encounter=encounter, change=change)


def _for_each(keys: Sequence[str], change: Callable[[Scene, str], Scene]) -> SceneChange:
    """Return one change that makes `change` to each of some combatants in turn."""
    return lambda scene: reduce(change, keys, scene)


def edit_sheet(*, user: User, encounter: Encounter, key: str, edit: character_actions.Edit) -> None:
    """Edit a combatant's sheet, as a move by hand.

    A copy has no sheet but in its fight, so this goes on working once the fight has ended.
    """
    with _moving(user, encounter) as opened:
        _check_control(opened, key)
        _make_move(opened, lambda scene: moves.edit_combatant(scene, key, edit), by_hand=True)


def edit_by_roll(seen: OpenEncounter, key: str, change: SceneChange, **options: bool) -> LogEntry:
    """Make a logged change from the play view of the combatant `key`, as one move to undo."""
    with _moving(seen.user, seen.encounter) as opened:
        _check_control(opened, key)
        entry = _make_move(opened, change, by_hand=True, **options)
    assert entry is not None
    return entry


def change_by_hand(seen: OpenEncounter, change: SceneChange) -> None:
    """Make a move that is no part of a turn. The caller checks that the user may."""
    with _moving(seen.user, seen.encounter) as opened:
        _make_move(opened, change, by_hand=True)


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
    changed = fights.changed_characters(opened.scene, scene)
    notes |= dict.fromkeys(changed, Difference("transfer", "gave", name=giving.STASH))

    def effect(sheets: Mapping[int, Sheet]) -> dict[int, Character]:
        seed = character_actions.new_key()
        return changed | {stash.pk: trading.receive_all(sheets[stash.pk].character, parcels, seed)}

    applied = character_actions.apply(
        user=user, pks=notes, effect=effect, kind=Loot(headings=notes)
    )
    stored_moves.record(opened.encounter, applied.action, by_hand=True, part_of=None)
    fights.save(opened.encounter, scene.fight)


@contextmanager
def _moving(user: User, encounter: Encounter) -> Iterator[OpenEncounter]:
    """Lock and open an encounter for one move. Once that is saved, play what follows by itself."""
    with atomic():
        opened = lock_encounter(user, encounter)
        beat = opened.encounter.beat
        yield opened
    if opened.encounter.beat != beat:
        automatic_play.play_on(opened)


@contextmanager
def _moving_if_unchanged(seen: OpenEncounter) -> Iterator[OpenEncounter]:
    """Do as `_moving`, but refuse if the fight has moved on since it was `seen`, or ended."""
    with _moving(seen.user, seen.encounter) as opened:
        if opened.state_token != seen.state_token:
            raise Refusal("fight_moved_on")
        _check_unended(opened)
        yield opened


def _check_unended(opened: OpenEncounter) -> None:
    if opened.encounter.stage == Stage.ENDED:
        raise Refusal("fight_is_over")


def _check_gm(opened: OpenEncounter) -> None:
    if not opened.is_gm:
        raise NotFound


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
    follows = settles_a_step and moves.is_mid_action(before)
    part_of = stored_moves.move_awaiting_roll(encounter, before.fight) if follows else None
    action = save_sheets(opened, before, after, FightMove())
    move = stored_moves.record(encounter, action, by_hand, part_of)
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
    erase_corrected_deaths(encounter, before, after)
    # A change by hand to somebody else must not spoil the choices that a player is making.
    encounter.beat += replace(after.fight, combatants=()) != replace(before.fight, combatants=())
    fights.save(encounter, after.fight)
    opened.scene = after
    return entry
