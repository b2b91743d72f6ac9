"""Importing characters from files, and exporting them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from charsheet.accounts.models import User
from charsheet.characters import models
from charsheet.characters.services import bestiary, roster
from charsheet.core.idempotency import atomic
from charsheet.formats import values
from charsheet.formats.character_file import read_character, write_character
from charsheet.formats.gcs import originals
from charsheet.formats.gcs.write.sheets import write_sheet
from charsheet.wording import explain
from charsheet.wording.stored_figures import describe_comparison
from rules.character import Character
from rules.character.terms import CampaignRules, Terms
from rules.core import limits
from rules.core.refusals import Refusal
from rules.edits.character import as_standalone, set_rules
from rules.sheet import Sheet, compute
from rules.sheet.creatures import unarmed_attacks

REPORTS_KEPT = 20
# The most warnings, and the most disagreements, that are reported for one file.
MOST_REMARKS = 200


@dataclass(frozen=True)
class FileReport:
    """What came of reading one file, in the language of whoever uploaded it."""

    file: str
    refusal: str = ""
    character: int | None = None
    warnings: tuple[str, ...] = ()
    # How many of the figures that the file stores were compared with ours.
    compared: int = 0
    # Each is what the figure is, ours, and the file's.
    disagreements: tuple[tuple[str, str, str], ...] = ()


class Stored(NamedTuple):
    """An imported character's record, and what to tell the user of how it was stored."""

    record: models.Character
    warnings: tuple[str, ...] = ()


# Stores a user's imported character where they asked for it, or raises a Refusal.
Destination = Callable[[User, Character], Stored]


def to_own_characters(user: User, character: Character) -> Stored:
    return Stored(roster.create(user=user, character=character))


def to_bestiary(user: User, character: Character, tags: str) -> Stored:
    """Store a creature. One that is there already only gains the tags."""
    namesakes = bestiary.find_namesakes(user, character.profile.name)
    wanted = roster.as_stored(character) if namesakes else None
    if same := next((record for record, sheet in namesakes if sheet.character == wanted), None):
        bestiary.set_tags(user=user, pk=same.pk, tags=f"{same.tags},{tags}")
        return Stored(same, (_("It is in your bestiary already, so it was not added again."),))
    record = roster.create(user=user, character=character, kind=models.Kind.CREATURE, tags=tags)
    if namesakes:
        return Stored(record, (_("Your bestiary has another of this name. Both are kept."),))
    return Stored(record)


def import_characters(
    *, user: User, files: Iterable[tuple[str, bytes]], destination: Destination
) -> models.ImportReport:
    """Store the character of each file, and report what came of each."""
    reports = [values.dump(_import_file(user, *file, destination)) for file in files]
    with atomic():
        older = user.reports.order_by("-pk").values_list("pk", flat=True)[REPORTS_KEPT:]
        user.reports.filter(pk__in=list(older)).delete()
        return user.reports.create(files=reports)


def _import_file(user: User, file: str, content: bytes, destination: Destination) -> FileReport:
    """Store all of one file's character or none of it, and report which."""
    try:
        character, image, report = examine_file(file, content)
        character = name_after_file(character, file)
        with atomic():
            record, warnings = destination(user, character)
            if image:
                roster.store_portrait(record, image)
    except Refusal as refusal:
        return FileReport(file, explain(refusal))
    return replace(report, character=record.pk, warnings=(*warnings, *report.warnings))


def name_after_file(character: Character, file: str) -> Character:
    """Give a character that has no name that of its file."""
    name = character.profile.name or file.rpartition(".")[0][: limits.NAME_LENGTH] or "?"
    return replace(character, profile=replace(character.profile, name=name))


def examine_file(file: str, content: bytes) -> tuple[Character, bytes | None, FileReport]:
    """Return the character in a file, its portrait, and a report of warnings and disagreements."""
    read = read_character(content)
    sheet, remarks = compute(read.character), list(read.unsupported)
    compared = read.compare_with(sheet)
    try:
        image = read.image()
    except Refusal as refusal:
        image = None
        remarks.append(Refusal("portrait_left_out", reason=refusal))
    profile = replace(read.character.profile, portrait=roster.digest_of(image) if image else "")
    report = FileReport(
        file,
        warnings=tuple(dict.fromkeys(map(explain, remarks[:MOST_REMARKS]))),
        compared=len(compared),
        disagreements=tuple(describe_comparison(each) for each in compared if each.differs)[
            :MOST_REMARKS
        ],
    )
    return replace(read.character, profile=profile), image, report


def export_character(record: models.Character, sheet: Sheet) -> bytes:
    return write_character(as_standalone(sheet), _portrait(record))


def export_to_gcs(record: models.Character, sheet: Sheet, language: str) -> bytes:
    terms = Terms(CampaignRules(unarmed=unarmed_attacks(sheet.terms, sheet.traits)))
    alone, seed = compute(as_standalone(sheet), terms), f"{record.owner_id} {record.pk}"
    return write_sheet(alone, _portrait(record), language, seed, record.changed_at)


def _portrait(record: models.Character) -> bytes | None:
    portrait = record.portraits.filter(digest=record.portrait).first()
    return bytes(portrait.image) if portrait else None


def set_rules_from_files(sheet: Sheet, original: dict[str, Any], **changes: Any) -> Character:
    """Set a character's attributes or body from GCS files.

    The files themselves are kept, for what an export can't make up from our values.
    """
    kept = originals.with_keys(sheet.character.build.ruleset.kept, original)
    return set_rules(sheet, kept=kept, **changes)
