"""Sorting uploaded files into characters and supplement entries, and importing each kind."""

from collections.abc import Iterable
from typing import NamedTuple

from charsheet.accounts.models import User
from charsheet.characters.models import ImportReport
from charsheet.characters.services.files import (
    Destination,
    Stored,
    import_characters,
    to_own_characters,
)
from charsheet.formats import archives
from charsheet.formats.file_kinds import kind_of_file
from charsheet.party.services import members
from charsheet.supplements.models import Draft, Supplement
from charsheet.supplements.services import importing
from rules.character import Character

File = tuple[str, bytes]


class ImportResult(NamedTuple):
    """The report on the characters imported, and the draft of entries awaiting preview."""

    report: ImportReport | None
    draft: Draft | None


def import_files(
    *,
    user: User,
    files: Iterable[File],
    into: Supplement | None = None,
    name: str = "",
    if_unsure: str = "entries",
    destination: Destination = to_own_characters,
) -> ImportResult:
    """Import the characters among the files at once, and put the rest in one draft to preview.

    Raises the Refusal of entries that can't be read, before any character is stored.
    """
    sent = list(files)
    by_kind: dict[str, list[File]] = {"character": [], "entries": []}
    for file in archives.expand_archives(sent):
        by_kind[kind_of_file(*file) or if_unsure].append(file)
    characters, entries = by_kind["character"], by_kind["entries"]
    draft = None
    if entries or not characters:
        stem = sent[0][0].rpartition(".")[0] if len(sent) == 1 else ""
        draft = importing.start_draft(
            user=user, supplement=into, name=name, file_name=stem, content=_pack_files(entries)
        )
    if not characters:
        return ImportResult(None, draft)
    report = import_characters(user=user, files=characters, destination=destination)
    return ImportResult(report, draft)


def to_campaign(user: User, character: Character, pk: int, npc: bool) -> Stored:
    """Store a character in a campaign. A player's joins as any of theirs would, to be reviewed."""
    if npc:
        return Stored(members.create_character(user=user, pk=pk, character=character, npc=True))
    own = to_own_characters(user, character).record
    return Stored(members.bring_character(user=user, pk=pk, character_pk=own.pk, npc=False))


def _pack_files(files: list[File]) -> bytes:
    """Return a lone file's bytes, or a ZIP of several.

    A lone GCS template is zipped too, since it has no name but its file's.
    """
    is_alone = len(files) == 1 and not files[0][0].lower().endswith(".gct")
    return files[0][1] if is_alone else archives.pack(files)
