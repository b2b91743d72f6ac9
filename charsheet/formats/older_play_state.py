"""Play state as it was stored before conditions and fires were effects.

It is found in the database, in the history's patches, in character files and in GCS exports, so it
is brought up to date wherever it is read.
"""

from typing import Any

from rules.character.effects import CONDITIONS, ActiveEffect, fire
from rules.core import limits

_FIRE = "fire"


def upgrade(play: Any) -> Any:
    """Put effects in the place of `conditions` and `burns`. What is malformed is left to refuse."""
    if not isinstance(play, dict) or not play.keys() & {"conditions", "burns"}:
        return play
    play, effects = dict(play), play.get("effects", {})
    if not isinstance(effects, dict):
        return play
    if _is_list_of(play.get("conditions"), _is_condition):
        held = {id: effects.get(id, ActiveEffect(CONDITIONS[id])) for id in play.pop("conditions")}
        effects = {key: each for key, each in effects.items() if key not in CONDITIONS} | held
    if _is_list_of(play.get("burns"), _is_burn):
        burns = (each for each in play.pop("burns") if each["turns"])
        fires = {f"{_FIRE}{n}": fire(**each) for n, each in enumerate(burns)}
        effects = {key: each for key, each in effects.items() if _FIRE not in key} | fires
    return {**play, "effects": effects}


def _is_list_of(data: Any, is_valid: Any) -> bool:
    return isinstance(data, list) and len(data) <= limits.LIST_LENGTH and all(map(is_valid, data))


def _is_condition(data: Any) -> bool:
    return isinstance(data, str) and data in CONDITIONS


def _is_burn(data: Any) -> bool:
    match data:
        case {"place": str(place), "turns": int(turns), **others} if not others:
            return len(place) <= limits.NAME_LENGTH and 0 <= turns <= limits.MEASURE
    return False
