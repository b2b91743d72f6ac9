import json
from argparse import ArgumentParser, ArgumentTypeError
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from charsheet.accounts.models import User, fold_case
from charsheet.formats.decoding import ENCODINGS, read_file
from charsheet.formats.tables.lines import Line
from charsheet.formats.tables.reading import Choices, Reading
from charsheet.formats.tables.rows import MAX_MEGABYTES
from charsheet.hosting.management.base import HostingCommand
from charsheet.hosting.preparing import prepare
from charsheet.supplements.models import Supplement
from charsheet.supplements.services import importing
from charsheet.ui.wording import explain
from rules import supplements
from rules.equipment import Item
from rules.refusals import Refusal
from rules.text import Text, fold
from rules.weapons.properties import UNIVERSAL

MARKS: dict[str | None, Any] = {"comma": ",", "point": ".", None: None}


class Command(HostingCommand):
    help = "Import a weapon table into a supplement."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--supplement", metavar="NAME", help="made if it doesn't exist")
        parser.add_argument("--owner", metavar="USERNAME", help="whose supplement it is")
        parser.add_argument("--decimal", choices=["comma", "point"], help="settles 1,500")
        parser.add_argument(
            "--encoding", type=_codec, default="", help=f"such as {', '.join(ENCODINGS)}"
        )
        parser.add_argument("--skip-bad-rows", action="store_true")
        parser.add_argument("--dry-run", action="store_true", help="write nothing")
        parser.add_argument("--json", action="store_true", help="print the reading as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["supplement"]
        choices = Choices(mark=MARKS[options["decimal"]], encoding=options["encoding"])
        if not name and not options["dry_run"]:
            raise CommandError("Name a supplement with --supplement, or pass --dry-run.")
        try:
            content = read_file(options["file"], MAX_MEGABYTES)
            if options["dry_run"]:
                reading = importing.read(content, supplements.Supplement(name=Text()), choices)
            else:
                reading = self._import(content, choices, options)
        except Refusal as refusal:
            reading = Reading.refused(refusal)

        if options["json"]:
            self.stdout.write(json.dumps(_as_json(reading)))
        else:
            self._report(reading, options)
        if reading.has_errors and not (options["skip_bad_rows"] and reading.weapons):
            raise SystemExit(1)

    def _import(self, content: bytes, choices: Choices, options: dict[str, Any]) -> Reading:
        prepare()
        name, owner = options["supplement"], _owner(options["owner"])
        pending = importing.Import.of(content, choices, _supplement(name, owner), name)
        if options["skip_bad_rows"] or not pending.reading.has_errors:
            pending.write(pending.rows(leave_out_bad_rows=True), owner)
        return pending.reading

    def _report(self, reading: Reading, options: dict[str, Any]) -> None:
        for remark in reading.remarks:
            row = f"row {remark.row}" if remark.row else ""
            where = ", ".join(filter(None, (remark.sheet, row, remark.column))) or "file"
            self.stdout.write(f"{remark.severity}: {where}: {explain(remark.reason)}")
        counts = reading.outcomes
        self.stdout.write(
            f"{counts['new']} new, {counts['changed']} changed, {counts['same']} unchanged, "
            f"{counts['failed']} with errors."
        )
        if options["dry_run"] or (reading.has_errors and not options["skip_bad_rows"]):
            self.stdout.write("Nothing was written.")


def _codec(name: str) -> str:
    try:
        "".encode(name or "utf-8")
    except LookupError as error:
        raise ArgumentTypeError(f"{name} is not an encoding") from error
    return name.lower()


def _owner(username: str | None) -> User | None:
    owner = User.objects.filter(folded_name=fold_case(username)).first() if username else None
    if username and not owner:
        raise CommandError(f"There is no user called {username}.")
    return owner


def _supplement(name: str, owner: User | None) -> Supplement | None:
    candidates = Supplement.objects.filter(owner=owner) if owner else Supplement.objects.all()
    named = [each for each in candidates if each.name.means(Text(name))]
    writable = [each for each in named if not each.digest]
    if len(writable) > 1:
        raise CommandError(f"Several supplements are called {name}. Say whose with --owner.")
    if named and not writable:
        raise CommandError(f"{name} is bundled, and read-only. Choose another name.")
    return next(iter(writable), None)


def _as_json(reading: Reading) -> dict[str, Any]:
    return {
        "weapons": [
            _weapon(line, line.item)
            for line in reading.lines
            if isinstance(line.item, Item) and line.item.attacks and not line.failed
        ],
        "problems": [
            {
                "row": remark.row,
                "column": remark.column,
                "severity": remark.severity,
                "message": explain(remark.reason),
                **({"sheet": remark.sheet} if remark.sheet else {}),
            }
            for remark in reading.remarks
        ],
    }


def _weapon(line: Line, item: Item) -> dict[str, Any]:
    attack = item.attacks[0]
    damage = attack.base_damage(line.facts.supplement.complete(item).quality)
    kind = attack.damage_type
    in_spanish = kind.es and fold(kind.es) in fold(" ".join(line.cells))
    numbers = {p.id: True if p.number is None else _number(p.number) for p in attack.properties}
    return {
        "name": item.name.read("en"),
        "damage": damage.dice_alone if damage else None,
        "damage_type": kind.read("es" if in_spanish else "en") or None,
        "armor_divisor": _number(damage.armor_divisor) if damage else None,
        "weight_kg": _number(item.weight),
        "length_m": _number(item.length),
        "max_range_m": None if attack.range_per_st else _number(attack.max_range),
        "integrity": item.integrity,
        "magazine": item.magazine,
        "price": _number(item.price),
        "properties": {id: number for id, number in numbers.items() if id in UNIVERSAL},
        "own_properties": {id: number for id, number in numbers.items() if id not in UNIVERSAL},
    }


def _number(figure: Decimal | None) -> int | float | None:
    if figure is None:
        return None
    return float(figure) if figure % 1 else int(figure)
