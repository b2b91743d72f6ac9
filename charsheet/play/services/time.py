"""Passing time, or resting, for some of a campaign's characters or for one on its own."""

from collections.abc import Mapping, Sequence
from random import Random

from charsheet.characters.services import actions
from charsheet.characters.services.action_kinds import Direction
from charsheet.core.errors import NotFound
from charsheet.core.idempotency import atomic
from charsheet.play.services import log
from charsheet.play.services.company import Company
from charsheet.play.services.effects import events_about
from rules.character import Character
from rules.combat.state.events import Event
from rules.core.durations import duration_text
from rules.edits import time
from rules.edits.time import Passage, TimePassed
from rules.sheet import Sheet
from rules.sheet.differences import Difference


def foresee(sheets: Mapping[int, Sheet], passage: Passage, seed: int) -> TimePassed:
    """Work out what some time would do. One `seed` rolls the same dice, so a preview comes true."""
    random = Random(seed).random
    return time.pass_time(
        sheets, passage, lambda count, sides: [int(random() * sides) + 1 for _ in range(count)]
    )


def sheets_of(company: Company, keys: Sequence[str]) -> dict[int, Sheet]:
    return {int(key): company.members[key].sheet for key in keys}


def pass_time(company: Company, keys: Sequence[str], passage: Passage, seed: int) -> None:
    """Let time pass for some of a company, as one action with one entry in the log."""
    if not company.directs:
        raise NotFound
    # The slow work comes before the lock, and is done again only if a sheet has changed since.
    seen = sheets_of(company, keys)
    passed, headings = foresee(seen, passage, seed), dict[int, Difference]()
    code = "rests" if passage.resting else "time_passes"

    def effect(sheets: Mapping[int, Sheet]) -> Mapping[int, Character]:
        nonlocal passed
        if any(sheets[pk].character != sheet.character for pk, sheet in seen.items()):
            passed = foresee(sheets, passage, seed)
        heading = Difference("time", code, name=duration_text(passed.seconds))
        headings.update(dict.fromkeys(sheets, heading))
        return passed.characters

    with atomic():
        kind = Direction(headings=headings)
        action = actions.apply(user=company.user, pks=seen, effect=effect, kind=kind).action
        events = _events(company, keys, code, passed)
        log.write(user=company.user, to=company.log, events=events, action=action)


def _events(company: Company, keys: Sequence[str], code: str, passed: TimePassed) -> list[Event]:
    """Return the line that tells of the time, without the NPCs beside the party, and any death."""
    told = events_about(company, keys, code, duration_text(passed.seconds))[:1]
    for member in (company.members[str(pk)] for pk in passed.died):
        told.append(Event("dies", member.name, hidden="all" if member.npc else ""))
    return told
