"""Generated users, campaigns and big sheets."""

from dataclasses import dataclass, replace
from itertools import count, cycle, islice
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.test import Client

from charsheet.accounts.models import User
from charsheet.characters import models, store
from charsheet.characters.forms.sections import SECTIONS
from charsheet.characters.services.actions import new_key
from charsheet.formats import values
from charsheet.party.services import campaigns, members, reviews
from charsheet.play.forms.dice import DiceRoller
from charsheet.play.models import LogEntry
from charsheet.supplements.models import Supplement
from charsheet.supplements.services import editing
from charsheet.supplements.services.bundled import read_bundled
from rules.catalogue import supplements
from rules.character import Build, Character, Profile
from rules.combat.rolls.checks import check_for
from rules.combat.state.events import roll_event
from rules.core.text import Text

BIG_SHEET = {"skills": 60, "traits": 30, "items": 40}
# Enough for a benchmark never to run out.
POINTS = 100_000

_numbers = count(1)


@dataclass(frozen=True)
class Member:
    """A logged-in user, and the page that they keep open."""

    session: str
    page: str
    user: int
    skills: tuple[str, ...] = ()


def catalogue(sizes: dict[str, int]) -> Supplement:
    """The bundled entries, and then numbered copies of them up to each size."""
    lists: dict[str, Any] = {}
    for kind, size in sizes.items():
        bundled = [each.complete(entry) for each in read_bundled() for entry in getattr(each, kind)]
        usable = [entry for entry in bundled if _stands_alone(entry)]
        # Every seventh, so that forty items are a mix of weapons, armor and gear.
        mixed = [usable[at] for at in sorted(range(len(usable)), key=lambda at: at % 7)]
        lists[kind] = tuple(
            replace(entry, id=f"{entry.id}-{at}", name=_numbered(entry.name, at // len(mixed)))
            for at, entry in enumerate(islice(cycle(mixed), size))
        )
    value = supplements.Supplement(name=Text(f"Generated {next(_numbers)}"), **lists)
    return editing.create(owner=None, supplement=value)


def sheet_from(source: Supplement, times: int = 1) -> Character:
    sections: dict[str, Any] = {}
    for kind, size in BIG_SHEET.items():
        entries = source.entries.filter(kind=kind).order_by("pk")[: size * times]
        sections[kind] = {
            new_key(): replace(
                SECTIONS[kind].row.first(entry.value),
                source=source.slug,
                edition=entry.edition,
                position=position,
            )
            for position, entry in enumerate(entries)
        }
    return Character(Profile("Big"), Build(**sections))


@transaction.atomic
def party(source: Supplement, character: Character, size: int) -> tuple[Member, list[Member]]:
    """A GM at the board, and players whose characters are approved and in play."""
    gm = new_user()
    settings = {"starting_points": POINTS}
    campaign = campaigns.start(user=gm, supplements=[source], name="Party", settings=settings)
    players = []
    for user in (new_user() for _ in range(size)):
        members.join(user=user, invitation=campaign.invitation)
        record = members.create_character(user=user, pk=campaign.pk, character=character, npc=False)
        _, sheet = store.open_sheet(Q(), record.pk)
        seen = reviews.build_fingerprint(sheet)
        if problems := [each.id for each in sheet.problems]:
            reviews.waive(user=gm, pk=record.pk, seen=seen, problems=problems, waived=True)
        reviews.approve(user=gm, pk=record.pk, seen=seen)
        players.append(
            Member(log_in(user), record.get_absolute_url(), user.pk, tuple(sheet.skills))
        )
    return Member(log_in(gm), f"{campaign.get_absolute_url()}board/", gm.pk), players


@transaction.atomic
def lengthen_history(entries: int) -> None:
    """Bring each character's history up to so many entries."""
    for record in models.Character.objects.exclude(campaign=None):
        last = record.changes.latest("pk")
        missing = range(entries - record.changes.count())
        actions = models.Action.objects.bulk_create(
            models.Action(author_id=record.owner_id) for _ in missing
        )
        models.Change.objects.bulk_create(
            models.Change(
                action=action, character=record, patch=last.patch, differences=last.differences
            )
            for action in actions
        )


@transaction.atomic
def fill_log(player: Member, entries: int) -> None:
    """Log so many rolls for a player's character, against each of its skills in turn."""
    record, sheet = store.open_sheet(Q(), models.Character.objects.get(owner=player.user).pk)
    checks = (check_for(sheet, "skills", key) for key in player.skills if sheet.skills[key].level)
    events = (
        roll_event("rolls", record.name, record.pk, x, x.roll(DiceRoller()), npc=False)
        for x in checks
    )
    LogEntry.objects.bulk_create(
        LogEntry(campaign=record.campaign, author_id=player.user, events=[values.dump(event)])
        for event in islice(cycle(events), entries)
    )


def _stands_alone(entry: Any) -> bool:
    """A sheet of any such entries can be approved."""
    return not entry.prerequisites and not getattr(entry, "needs_specialization", False)


def _numbered(name: Text, number: int) -> Text:
    return Text.format("{} {}", name, number) if number else name


def new_user() -> User:
    return User.objects.create_user(f"user{next(_numbers)}")


def log_in(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value
