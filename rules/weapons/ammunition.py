"""Magazines, carried rounds, bursts and reloading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.core.refusals import Refusal
from rules.dice import MAX_MISFORTUNE
from rules.weapons.attacks import Attack

MAX_BURST_BONUS = 3
ACTIONS_IN_A_TURN = 3
SUPPRESSING_BURST = 5


@dataclass(frozen=True)
class Rounds:
    """A weapon's ammunition: its capacity, the rounds loaded and the spare ones."""

    # None for a weapon such as a bow, which shoots straight from the spare rounds.
    magazine: int | None
    loaded: int
    spare: int

    @property
    def ready(self) -> int:
        """The rounds that can be fired without reloading."""
        return self.spare if self.magazine is None else self.loaded


class Shot(NamedTuple):
    """The rounds that go to one target."""

    rounds: int
    bonus: int
    misfortune: int


def max_burst(attack: Attack) -> int:
    """Return the most rounds that one attack can fire."""
    return max(int(attack.number("burst")), 1)


def fire(attack: Attack, rounds: Rounds, declared: Sequence[int]) -> tuple[list[Shot], Rounds]:
    """Fire the declared rounds at each target in turn, and return the shots and what is left.

    With too few rounds left, it fires what it has.
    """
    if not declared or min(declared) < 1:
        raise Refusal("no_rounds_declared")
    if sum(declared) > max_burst(attack):
        raise Refusal("over_burst", limit=max_burst(attack))
    _check_loaded(rounds)

    shots: list[Shot] = []
    left = rounds.ready
    for wanted in declared:
        if fired := min(wanted, left):
            bonus = min(fired - 1, MAX_BURST_BONUS)
            shots.append(Shot(fired, bonus, min(len(shots), MAX_MISFORTUNE)))
            left -= fired
    return shots, _with_ready(rounds, left)


def suppress(attack: Attack, rounds: Rounds, targets: int) -> tuple[list[Shot], Rounds]:
    """Empty the magazine into an area: one wild round for each target, while they last."""
    if max_burst(attack) < SUPPRESSING_BURST:
        raise Refusal("too_slow_to_suppress", burst=SUPPRESSING_BURST)
    _check_loaded(rounds)
    fired = rounds.ready if rounds.magazine else min(rounds.ready, max_burst(attack))
    shots = [Shot(1, 0, MAX_MISFORTUNE)] * min(targets, fired)
    return shots, _with_ready(rounds, rounds.ready - fired)


def _check_loaded(rounds: Rounds) -> None:
    if not rounds.ready:
        raise Refusal("magazine_empty") if rounds.spare else Refusal("no_ammunition")


def _with_ready(rounds: Rounds, left: int) -> Rounds:
    return replace(rounds, spare=left) if rounds.magazine is None else replace(rounds, loaded=left)


def reload(rounds: Rounds) -> Rounds:
    """Fill the magazine from the spare rounds."""
    if rounds.magazine is None or rounds.loaded >= rounds.magazine:
        raise Refusal("nothing_to_reload")
    if not rounds.spare:
        raise Refusal("no_ammunition")
    moved = min(rounds.magazine - rounds.loaded, rounds.spare)
    return Rounds(rounds.magazine, rounds.loaded + moved, rounds.spare - moved)


def reload_actions(attack: Attack) -> int:
    return max(int(attack.number("reload")), 1)


def actions_after_reload(attack: Attack, actions_left: int) -> int:
    """Return the actions left in a turn after reloading, or refuse if there are too few."""
    needed = reload_actions(attack)
    if needed > actions_left:
        raise Refusal("no_time_to_reload", needed=needed, left=actions_left)
    return actions_left - needed


def turns_to_reload(attack: Attack) -> int:
    """Return how many turns a reload takes, if they are spent on nothing else."""
    return -(-reload_actions(attack) // ACTIONS_IN_A_TURN)
