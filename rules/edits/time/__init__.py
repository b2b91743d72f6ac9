"""Passing time outside a fight, resting or not: effects, upkeep, recovery and waking."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.character import Character
from rules.core.durations import DAY
from rules.dice.rolls import Roller
from rules.edits.time.processes import Passage, start_processes
from rules.edits.time.timeline import Timeline
from rules.edits.time.vitals import Vitals
from rules.sheet import Sheet

__all__ = ["LONGEST", "Passage", "TimePassed", "pass_time"]

LONGEST = 366 * DAY


@dataclass(frozen=True)
class TimePassed:
    """What some time did to some characters, by the id of each."""

    # Less than was asked for, if somebody died.
    seconds: int
    characters: Mapping[int, Character]
    died: tuple[int, ...]
    # Whether each of its rolls to heal by rest succeeded.
    healing_rolls: Mapping[int, list[bool]]


def pass_time(sheets: Mapping[int, Sheet], passage: Passage, roller: Roller) -> TimePassed:
    """Let time pass for several characters together. It stops for all of them at a death."""
    timeline = Timeline(passage.seconds)
    party = {
        id: Vitals(sheet, timeline, roller)
        for id, sheet in sorted(sheets.items())
        if "dead" not in sheet.character.play.conditions
    }
    for id in party:
        start_processes(party, id, passage)
    timeline.run()
    later = {id: each.to_character(passage.resting) for id, each in party.items()}
    return TimePassed(
        timeline.end,
        {id: later.get(id, sheet.character) for id, sheet in sheets.items()},
        tuple(id for id, each in party.items() if each.is_dead),
        {id: each.healing_rolls for id, each in party.items()},
    )
