import json
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from charsheet.accounts.models import User, fold_case
from charsheet.formats.decoding import ENCODINGS, read_file
from charsheet.formats.own_files import MAX_MEGABYTES
from charsheet.formats.preview import EMPTY_SUPPLEMENT, Choices, Preview
from charsheet.formats.preview_json import preview_as_json
from charsheet.formats.tables.kinds import KINDS
from charsheet.hosting.management.base import HostingCommand
from charsheet.hosting.preparing import prepare
from charsheet.supplements.models import Supplement
from charsheet.supplements.services import importing
from charsheet.wording import explain
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.core.units import KILOGRAMS_IN, METRES_IN


class Command(HostingCommand):
    help = "Import a spreadsheet, a table or a GCS library into a supplement."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--supplement", metavar="NAME", help="made if it doesn't exist")
        parser.add_argument("--owner", metavar="USERNAME", help="whose supplement it is")
        parser.add_argument("--decimal", choices=["comma", "point"], help="settles 1,500")
        parser.add_argument(
            "--encoding", type=_parse_encoding, default="", help=f"such as {', '.join(ENCODINGS)}"
        )
        parser.add_argument("--kind", choices=KINDS, default="", help="what every row is")
        parser.add_argument(
            "--unit",
            action="append",
            choices=[*KILOGRAMS_IN, *METRES_IN],
            default=[],
            help="of the weights, or of the lengths and ranges, that give none",
        )
        parser.add_argument("--skip-bad-rows", action="store_true")
        parser.add_argument("--dry-run", action="store_true", help="write nothing")
        parser.add_argument("--json", action="store_true", help="print the reading as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["supplement"]
        choices = Choices(
            mark=importing.DECIMAL_MARKS.get(options["decimal"]),
            encoding=options["encoding"],
            kind=options["kind"],
            usual_units=tuple(options["unit"]),
        )
        if not name and not options["dry_run"]:
            raise CommandError("Name a supplement with --supplement, or pass --dry-run.")
        try:
            content = read_file(options["file"], MAX_MEGABYTES)
            if options["dry_run"]:
                preview = importing.read_preview(content, EMPTY_SUPPLEMENT, choices)
            else:
                preview = self._import(content, choices, options)
        except Refusal as refusal:
            preview = Preview.refused(refusal)

        if options["json"]:
            self.stdout.write(json.dumps(preview_as_json(preview, explain)))
        else:
            self._report(preview, options)
        if preview.has_errors and not (options["skip_bad_rows"] and preview.entries):
            raise SystemExit(1)

    def _import(self, content: bytes, choices: Choices, options: dict[str, Any]) -> Preview:
        """Read the file and write its entries, unless it has bad rows that aren't to be skipped."""
        prepare()
        name, owner = options["supplement"], _find_owner(options["owner"])
        pending = importing.PendingImport.of(content, choices, _find_supplement(name, owner), name)
        if options["skip_bad_rows"] or not pending.preview.has_errors:
            pending.write(pending.rows(leave_out_bad_rows=True), owner)
        return pending.preview

    def _report(self, preview: Preview, options: dict[str, Any]) -> None:
        for remark in preview.remarks:
            row = f"row {remark.row}" if remark.row else ""
            where = ", ".join(filter(None, (remark.sheet, row, remark.column))) or "file"
            self.stdout.write(f"{remark.severity}: {where}: {explain(remark.reason)}")
        counts = preview.outcomes
        self.stdout.write(
            f"{counts['new']} new, {counts['changed']} changed, {counts['same']} unchanged, "
            f"{counts['failed']} with errors."
        )
        if options["dry_run"] or (preview.has_errors and not options["skip_bad_rows"]):
            self.stdout.write("Nothing was written.")


def _parse_encoding(name: str) -> str:
    try:
        "".encode(name or "utf-8")
    except LookupError as error:
        raise ArgumentTypeError(f"{name} is not an encoding") from error
    return name.lower()


def _find_owner(username: str | None) -> User | None:
    owner = User.objects.filter(folded_name=fold_case(username)).first() if username else None
    if username and not owner:
        raise CommandError(f"There is no user called {username}.")
    return owner


def _find_supplement(name: str, owner: User | None) -> Supplement | None:
    """Return the writable supplement of that name, or None if one is to be created."""
    candidates = Supplement.objects.filter(owner=owner) if owner else Supplement.objects.all()
    named = [each for each in candidates if each.name.matches(Text(name))]
    writable = [each for each in named if not each.digest]
    if len(writable) > 1:
        raise CommandError(f"Several supplements are called {name}. Say whose with --owner.")
    if named and not writable:
        raise CommandError(f"{name} is bundled, and read-only. Choose another name.")
    return next(iter(writable), None)
