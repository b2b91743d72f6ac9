"""A campaign's roll calls, with the results that have gathered."""

from typing import NamedTuple

from django.db.models import Q

from charsheet.access.rolls import sees_called_results
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.play.display.log_text import Line, log_text
from charsheet.play.models import CalledRoll, RollCall
from charsheet.play.services import roll_calls


class Result(NamedTuple):
    called: CalledRoll
    # None until it is rolled, or where the reader may not see it.
    line: Line | None
    can_roll: bool


class Gathering(NamedTuple):
    call: RollCall
    results: list[Result]

    @property
    def waiting(self) -> int:
        return sum(not each.called.entry_id for each in self.results)

    @property
    def rolled(self) -> int:
        return len(self.results) - self.waiting


def gatherings(user: User, campaign: Campaign, is_gm: bool) -> list[Gathering]:
    """Return the calls that the user is told of, newest first. A secret one names only theirs."""
    found: dict[int, Gathering] = {}
    for called in roll_calls.standing(Q(call__campaign=campaign)).select_related("entry"):
        is_own = is_gm or called.character.owner_id == user.pk
        is_open = sees_called_results(called.call.secret, is_gm)
        if is_open or is_own:
            line = log_text([called.entry], is_gm)[0].lines[0] if called.entry and is_open else None
            gathering = found.setdefault(called.call_id, Gathering(called.call, []))
            gathering.results.append(Result(called, line, is_own and not called.entry))
    return [*reversed(found.values())]
