import json
from argparse import ArgumentParser
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from charsheet.formats.character_file import read_character
from charsheet.formats.decoding import read_file
from charsheet.formats.own_files import MAX_MEGABYTES
from charsheet.formats.results import results
from charsheet.ui.wording import explain
from charsheet.ui.wording.stored_figures import difference, in_words
from rules.refusals import Refusal
from rules.sheet import compute


class Command(BaseCommand):
    help = "Print the computed sheet of each GCS or Charsheet file, as one line of JSON."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        failed = False
        for name in options["files"]:
            try:
                line = _computed(Path(name))
            except Refusal as refusal:
                line, failed = {"error": explain(refusal)}, True
            self.stdout.write(json.dumps({"file": name, **line}, default=_number))
        if failed:
            raise SystemExit(1)


def _computed(path: Path) -> dict[str, Any]:
    read = read_character(read_file(path, MAX_MEGABYTES))
    sheet = compute(read.character)
    return {
        **results(sheet, read.own_ids),
        "problems": [explain(each) for each in sheet.problems],
        "unsupported": [explain(each) for each in read.unsupported],
        "warnings": [difference(in_words(x)) for x in read.compared_with(sheet) if x.differs],
    }


def _number(figure: Decimal) -> int | float:
    return int(figure) if figure == figure.to_integral_value() else float(figure)
