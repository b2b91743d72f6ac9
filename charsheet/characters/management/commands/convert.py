"""The `convert` command, which converts between GCS sheets and Charsheet files."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from charsheet.characters.services.files import examine_file
from charsheet.formats.character_file import write_character
from charsheet.formats.decoding import read_file
from charsheet.formats.gcs.write.sheets import write_sheet
from charsheet.formats.own_files import MAX_MEGABYTES
from charsheet.wording import explain
from charsheet.wording.stored_figures import describe_difference
from rules.core.refusals import Refusal
from rules.sheet import compute


class Command(BaseCommand):
    help = "Convert a character between a GCS sheet and a Charsheet file, by OUT's extension."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", type=Path, metavar="IN")
        parser.add_argument("target", type=Path, metavar="OUT", help="ends in .gcs or .json")
        parser.add_argument("--language", choices=["en", "es"], default="en", help="of a .gcs")

    def handle(self, *args: Any, **options: Any) -> None:
        source, target = options["source"], options["target"]
        if target.suffix.lower() not in (".gcs", ".json"):
            raise CommandError(f"{target} must end in .gcs or .json.")
        try:
            character, image, report = examine_file(source.name, read_file(source, MAX_MEGABYTES))
            if target.suffix.lower() == ".json":
                content = write_character(character, image)
            else:
                seed, now = character.profile.name, timezone.now()
                content = write_sheet(compute(character), image, options["language"], seed, now)
            target.write_bytes(content)
        except Refusal as refusal:
            raise CommandError(f"{source}: {explain(refusal)}") from refusal
        except OSError as error:
            raise CommandError(f"{target} can't be written: {error.strerror}.") from error
        for warning in (*report.warnings, *map(describe_difference, report.disagreements)):
            self.stderr.write(f"warning: {warning}")
