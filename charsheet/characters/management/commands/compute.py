"""The `compute` command, which prints computed sheets as JSON."""

import json
from argparse import ArgumentParser
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from charsheet.formats.character_file import MAX_VALUES, load_character
from charsheet.formats.decoding import read_file
from charsheet.formats.gcs.read.sheets import is_template
from charsheet.formats.gcs.read.templates import read_template
from charsheet.formats.gcs.read.upgrade import upgrade
from charsheet.formats.own_files import MAX_MEGABYTES, read_document
from charsheet.formats.results import sheet_results
from charsheet.wording import explain
from charsheet.wording.stored_figures import describe_comparison, describe_difference
from rules.catalogue.templates.picks import Picks, Plan
from rules.character import Character, Profile
from rules.core.refusals import Refusal
from rules.edits import templates
from rules.edits.suggestions import suggest
from rules.sheet import compute


class Command(BaseCommand):
    help = "Print the computed sheet of each character or GCS template, as one line of JSON."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        failed = False
        for name in options["files"]:
            try:
                line = _compute_file(Path(name))
            except Refusal as refusal:
                line, failed = {"error": explain(refusal)}, True
            self.stdout.write(json.dumps({"file": name, **line}, default=_json_number))
        if failed:
            raise SystemExit(1)


def _compute_file(path: Path) -> dict[str, Any]:
    """Return the JSON line for a character file, a GCS sheet or a GCS template."""
    document = read_document(read_file(path, MAX_MEGABYTES), MAX_VALUES)
    if is_template(document):
        return _compute_template(document, path.name)
    read = load_character(document)
    sheet = compute(read.character)
    return {
        **sheet_results(sheet, read.own_ids),
        "problems": [explain(each) for each in sheet.problems],
        "unsupported": [explain(each) for each in read.unsupported],
        "warnings": [
            describe_difference(describe_comparison(x))
            for x in read.compare_with(sheet)
            if x.differs
        ],
    }


def _compute_template(document: dict[str, Any], file: str) -> dict[str, Any]:
    """Return the JSON line for a blank character given the template, with suggested choices."""
    own_ids, unsupported = upgrade(document), list[Refusal]()
    template = read_template(document, file, unsupported)
    blank = compute(Character(Profile(template.name.en)))
    plan = Plan(template, suggest(blank, template, Picks())).given_to({})
    sheet = blank.after(templates.add_picks(blank, plan, source="", key="", language="en"))
    choices = [
        {
            "id": own_ids.get(key, key),
            "taken": [own_ids.get(each, each) for each in plan.taken(key)],
            "met": plan.is_met(key),
        }
        for key in plan.choices
    ]
    return {
        **sheet_results(sheet, own_ids),
        "choices": choices,
        "problems": [explain(each) for each in sheet.problems],
        "unsupported": [explain(each) for each in unsupported],
        "warnings": [],
    }


def _json_number(figure: Decimal) -> int | float:
    return int(figure) if figure == figure.to_integral_value() else float(figure)
