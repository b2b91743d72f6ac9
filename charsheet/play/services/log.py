"""The roll log: writing to it, and reading it as far as the reader may."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Character
from charsheet.formats import values
from charsheet.play.display.log_text import Line, event_text
from charsheet.play.models import LogEntry
from rules.combat.events import Event, for_players


class LogText(NamedTuple):
    entry: LogEntry
    lines: list[Line]


@transaction.atomic
def write(
    *, user: User, to: Campaign | Character, events: Sequence[Event], **fields: Any
) -> LogEntry:
    type(to).objects.filter(pk=to.pk).amend()
    return to.log.create(
        author=user,
        events=[values.dump(event) for event in events],
        secret=fields.pop("secret", False) or not for_players(list(events)),
        **fields,
    )


def entries(of: Campaign | Character, is_gm: bool) -> QuerySet[LogEntry]:
    return of.log.filter(access.log_to_read(is_gm)).select_related("author").order_by("-pk")


def written_by(user: User, to: Campaign | Character, pk: str) -> list[LogEntry]:
    """One roll of the user's own, out of a fight, if `pk` names one."""
    own = to.log.filter(author=user, encounter=None)
    return list(own.filter(pk=int(pk[:18]))) if pk.isdecimal() else []


def read(found: Iterable[LogEntry], is_gm: bool) -> list[LogText]:
    told = []
    for entry in found:
        events = [values.load(Event, each) for each in entry.events]
        told.append(
            LogText(
                entry, [event_text(each) for each in (events if is_gm else for_players(events))]
            )
        )
    return told
