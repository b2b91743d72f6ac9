"""The rolls and the turns that a fight makes by itself, and the switches that ask for them.

They are played before the write lock is taken, and saved only if nothing has changed meanwhile.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, takewhile
from secrets import randbelow

from charsheet.accounts.models import User
from charsheet.characters.services.action_kinds import AutomaticMove
from charsheet.core.errors import NotFound
from charsheet.core.idempotency import atomic
from charsheet.play.models import Automatic, Encounter, Stage
from charsheet.play.services import log
from charsheet.play.services.open_encounter import (
    OpenEncounter,
    Touched,
    lock_encounter,
    lock_untouched,
    open_encounter,
)
from charsheet.play.services.sheets import save_sheets
from charsheet.play.store import fights, runs
from charsheet.play.store import moves as stored_moves
from rules.combat import moves
from rules.combat.npcs import automatic, control
from rules.combat.state.scene import Scene
from rules.core.refusals import Refusal

# How often to play again when somebody saves first. After that, the fight waits for the GM.
ATTEMPTS = 3


@dataclass(frozen=True)
class Run:
    """Automatic moves that are saved, logged and undone together."""

    before: Scene
    # With the events of all the moves.
    after: Scene
    steps: list[runs.Step]
    kind: Automatic


def play_npcs(seen: OpenEncounter) -> None:
    """Take the NPCs' turns, up to the next turn of somebody whom a person plays."""
    if not seen.is_gm:
        raise NotFound
    _play(seen, take_turns=True)


def play_on(saved: OpenEncounter) -> None:
    """Make the automatic moves that follow one that was just saved.

    That one stands whatever happens here. If these can't be made, the GM's page offers them.
    """
    if _is_due(saved):
        with suppress(Refusal):
            _play(_reopen(saved), take_turns=stored_moves.is_within_a_run(saved.encounter))


def _is_due(opened: OpenEncounter) -> bool:
    """Return whether the fight would play on unasked, as a run does after a player's defense."""
    if not automatic.is_due(opened.scene, take_turns=True):
        return False
    return automatic.is_due(opened.scene) or stored_moves.is_within_a_run(opened.encounter)


def set_keep_playing(*, user: User, encounter: Encounter, on: bool) -> None:
    """Set whether the NPCs take their turns without being asked to."""

    def flip(opened: OpenEncounter) -> Scene:
        if not opened.is_gm:
            raise NotFound
        return control.keep_playing(opened.scene, on)

    _flip_switch(user, encounter, flip, restarts=on)


def take_over(*, user: User, encounter: Encounter, keys: Sequence[str], on: bool) -> None:
    """Leave the turns and rolls of some NPCs to the GM, or hand them back."""

    def flip(opened: OpenEncounter) -> Scene:
        if not opened.is_gm:
            raise NotFound
        scene = opened.scene
        for key in keys:
            scene = control.take_over(scene, key, on)
        return scene

    _flip_switch(user, encounter, flip)


def set_auto_roll(*, user: User, encounter: Encounter, roll: str, on: bool) -> None:
    """Have one kind of roll made for the user's characters, or not. A GM's are the whole party."""

    def flip(opened: OpenEncounter) -> Scene:
        scene = opened.scene
        if not opened.own_party or roll not in control.AUTO_ROLLS:
            raise NotFound
        for each in opened.own_party:
            others: list[str] = [kind for kind in each.auto_rolls if kind != roll]
            rolls = [*others, roll] if on else others
            scene = control.set_auto_rolls(scene, each.key, rolls)
        return scene

    _flip_switch(user, encounter, flip)


def _flip_switch(
    user: User, encounter: Encounter, flip: Callable[[OpenEncounter], Scene], restarts: bool = False
) -> None:
    """Save a switch, which is no move and is never undone, and play what it has made due.

    What was due already was left by a GM's undo, and waits unless the switch `restarts` it.
    """
    with atomic():
        opened = lock_encounter(user, encounter)
        was_due = _is_due(opened)
        opened.scene = flip(opened)
        fights.save(opened.encounter, opened.scene.fight)
    if restarts or not was_due:
        play_on(opened)


def _play(seen: OpenEncounter, take_turns: bool) -> None:
    """Play what is due and save it. Play it anew if a sheet is changed in the meantime."""
    opened = seen
    for _ in range(ATTEMPTS):
        if opened.encounter.stage != Stage.RUNNING or opened.state_token != seen.state_token:
            break
        played = _into_runs(opened.scene, automatic.play(opened.scene, _roll, take_turns))
        if not played or _save_if_untouched(opened, played):
            return
        opened = _reopen(opened)
    raise Refusal("fight_moved_on")


def _into_runs(start: Scene, played: Iterable[Scene]) -> list[Run]:
    """Divide automatic moves into the rolls that finish the action under way, and the rest."""
    scenes = [start, *played]
    finishing = len(list(takewhile(moves.is_mid_action, scenes[:-1])))
    parts = (scenes[: finishing + 1], scenes[finishing:])
    return [_run(each) for each in parts if len(each) > 1]


def _run(scenes: Sequence[Scene]) -> Run:
    events = tuple(chain.from_iterable(each.events for each in scenes[1:]))
    kind = Automatic.ROLLS if all(each.fight.steps for each in scenes[:-1]) else Automatic.TURNS
    return Run(scenes[0], replace(scenes[-1], events=events), runs.steps_between(scenes), kind)


def _save_if_untouched(seen: OpenEncounter, played: Sequence[Run]) -> bool:
    try:
        with atomic():
            opened = lock_untouched(seen)
            for run in played:
                _save(opened, run)
    except Touched:
        return False
    return True


def _save(opened: OpenEncounter, run: Run) -> None:
    encounter, fight = opened.encounter, run.before.fight
    follows = moves.is_mid_action(run.before)
    move = stored_moves.record(
        encounter,
        save_sheets(opened, run.before, run.after, AutomaticMove()),
        by_hand=False,
        part_of=stored_moves.move_awaiting_roll(encounter, fight) if follows else None,
        automatic=run.kind,
        steps=run.steps,
    )
    if run.after.events:
        log.write(
            user=None,
            to=encounter.campaign,
            events=run.after.events,
            encounter=encounter,
            move=move,
            automatic=run.kind,
        )
    encounter.beat += 1
    fights.save(encounter, run.after.fight)


def _roll(count: int, sides: int) -> list[int]:
    return [randbelow(sides) + 1 for _ in range(count)]


def _reopen(opened: OpenEncounter) -> OpenEncounter:
    return open_encounter(opened.user, opened.encounter.campaign_id, opened.encounter.pk)
