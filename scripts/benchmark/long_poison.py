"""A month of a poison that repeats each minute."""

import time

from charsheet.formats.effect_notation import read_effect
from charsheet.play.services.time import foresee
from rules.character import Character, PlayState
from rules.character.effects import ActiveEffect
from rules.core.durations import DAY
from rules.edits.time import Passage
from rules.sheet import compute

POISON = "injures 1d6 HP every 1 min (HT resists)"
# It keeps the poison from killing, so that the whole month passes.
REGROWTH = "heals 6 HP every 1 min"


def seconds_to_pass(*effects: str) -> float:
    held = {f"e{n}": ActiveEffect(read_effect(each)) for n, each in enumerate(effects)}
    sheet = compute(Character(play=PlayState(effects=held)))
    start = time.perf_counter()
    foresee({1: sheet}, Passage(30 * DAY, resting=True), seed=1)
    return time.perf_counter() - start
