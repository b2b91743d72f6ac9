"""Characters to and from files."""

from dataclasses import dataclass, field, replace

from django.db import transaction

from charsheet.accounts.models import User
from charsheet.characters import models
from charsheet.characters.services import roster
from charsheet.formats.character_file import read_character, write_character
from charsheet.formats.gcs.stored import Disagreement, disagreements
from charsheet.formats.results import results
from rules import limits
from rules.edits.character import standing_alone
from rules.refusals import Refusal
from rules.sheet import Sheet, compute


@dataclass
class Report:
    file: str
    refusal: Refusal | None = None
    record: models.Character | None = None
    sheet: Sheet | None = None
    unsupported: list[Refusal] = field(default_factory=list)
    # None for a file that stores no results.
    disagreements: list[Disagreement] | None = None


def import_character(*, user: User, file: str, content: bytes) -> Report:
    """All of the file is stored, or none of it."""
    try:
        read = read_character(content)
        sheet = compute(read.character)
        report = Report(file, sheet=sheet, unsupported=list(read.unsupported))
        report.disagreements = disagreements(read.gcs, results(sheet)) if read.gcs else None
    except Refusal as refusal:
        return Report(file, refusal)
    try:
        image = read.image()
    except Refusal as refusal:
        image = None
        report.unsupported.append(Refusal("portrait_left_out", reason=refusal))

    profile = read.character.profile
    name = profile.name or file.rpartition(".")[0][: limits.NAME_LENGTH] or "?"
    profile = replace(profile, name=name, portrait=roster.digest_of(image) if image else "")
    try:
        with transaction.atomic():
            character = replace(read.character, profile=profile)
            report.record = roster.create(user=user, character=character)
            if image:
                report.record.portraits.create(digest=profile.portrait, image=image)
    except Refusal as refusal:
        return Report(file, refusal)
    return report


def export_character(record: models.Character, sheet: Sheet) -> bytes:
    portrait = record.portraits.filter(digest=record.portrait).first()
    return write_character(standing_alone(sheet), bytes(portrait.image) if portrait else None)
