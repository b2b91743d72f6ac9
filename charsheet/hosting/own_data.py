"""All that a site holds of one user, as a ZIP file."""

import json
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q

from charsheet import access
from charsheet.access.journal import entries_to_download
from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.display.history_text import change_text
from charsheet.characters.models import Character, Kind
from charsheet.characters.services.files import export_character
from charsheet.formats.supplement_file import write_supplement
from charsheet.journal.models import Entry, Picture
from charsheet.play.display.log_text import log_text
from charsheet.play.models import LogEntry
from charsheet.supplements import store as supplement_store
from charsheet.ui.responses import file_stem
from charsheet.wording.numbers import text


def build_archive(user: User) -> IO[bytes]:
    """Return a temporary ZIP file of all the user's data, open and rewound."""
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in _archive_files(user):
            archive.writestr(name, content)
    file.seek(0)
    return file


def _archive_files(user: User) -> Iterator[tuple[str, bytes]]:
    account = {"username": user.username, "units": user.units, "joined": user.date_joined}
    yield "account.json", _dump_json(account)
    stashes = Q(kind=Kind.STASH, campaign__in=access.campaigns_run(user))
    for record in store.records(access.characters_to_manage(user) | stashes).order_by("pk"):
        name = f"{record.pk} {file_stem(record.name)}.json"
        yield f"characters/{name}", export_character(record, store.load_sheets([record])[record.pk])
        yield f"history/{name}", _dump_json(_history(record))
    for each in user.supplements.order_by("pk"):
        name = f"supplements/{each.pk} {file_stem(text(each.name))}.json"
        yield name, write_supplement(supplement_store.load(each))
    yield "campaigns.json", _dump_json(list(_campaigns(user)))
    yield "rolls.json", _dump_json(list(_rolls(user)))
    yield from _journal_files(user)


def _history(record: Character) -> dict[str, Any]:
    """Return a character's changes, approved versions and comments, ready for JSON."""
    changes = record.changes.select_related("action__author").order_by("pk")
    return {
        "archived": record.archived,
        "campaign": record.campaign and record.campaign.name,
        "changes": [
            {
                "at": change.action.made_at,
                "by": change.action.author and change.action.author.username,
                "what": change_text(change),
                "patch": change.patch,
            }
            for change in changes
        ],
        "versions": list(record.versions.order_by("pk").values("approved_at", "spent", "build")),
        "comments": list(record.comments.order_by("pk").values("anchor", "words")),
    }


def _campaigns(user: User) -> Iterator[dict[str, Any]]:
    """Yield the user's campaigns, with the notes and encounters of those that they run."""
    for member in user.memberships.select_related("campaign").order_by("pk"):
        campaign = member.campaign
        shown = {"name": campaign.name, "description": campaign.description, "gm": member.is_gm}
        shown["settings"] = campaign.settings
        if member.is_gm:
            shown["notes"] = campaign.notes
            shown["encounters"] = list(campaign.encounters.values("name", "stage", "fight"))
        yield shown


def _journal_files(user: User) -> Iterator[tuple[str, bytes]]:
    """Yield the pictures of the journal entries that the user may have, and then the entries."""
    entries = Entry.objects.filter(entries_to_download(user)).select_related("campaign", "author")
    listed = []
    for entry in entries.order_by("campaign", "date", "pk"):
        picture, name = Picture.objects.filter(entry=entry).first(), None
        if picture:
            name = f"journal/{entry.pk} {file_stem(entry.title)}.webp"
            yield name, bytes(picture.image)
        listed.append(
            {
                "campaign": entry.campaign.name,
                "date": entry.date,
                "title": entry.title,
                "by": entry.author and entry.author.username,
                "for_party": entry.for_party,
                "text": entry.text,
                "picture": name,
            }
        )
    yield "journal.json", _dump_json(listed)


def _rolls(user: User) -> Iterator[dict[str, Any]]:
    """Yield the log entries that the user made, worded as they may read them now."""
    run = set(user.memberships.filter(is_gm=True).values_list("campaign", flat=True))
    for entry in LogEntry.objects.filter(author=user).order_by("pk").iterator():
        is_gm = entry.campaign_id in run
        if is_gm or not entry.secret:
            (told,) = log_text([entry], is_gm)
            lines = [f"{line.words}. {line.sums}".strip() for line in told.lines]
            yield {"at": entry.made_at, "undone": entry.undone, "what": lines}


def _dump_json(value: object) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1).encode()
