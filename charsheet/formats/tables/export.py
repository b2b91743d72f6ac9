"""Weapons as a table that a spreadsheet opens, and that imports again."""

import csv
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from io import BytesIO, StringIO

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font

from charsheet.formats.tables.rows import column_letter
from rules.equipment import Item
from rules.figures import plain
from rules.text import Text
from rules.weapons.attacks import Attack

Cell = str | int | Decimal | None

_HEADERS = (
    Text("Name", "Nombre"),
    Text("Damage", "Daño"),
    Text("Damage type", "Tipo de daño"),
    Text("Quality", "Nivel"),
    Text("Material", "Material"),
    Text("Integrity", "Integridad"),
    Text("Length (m)", "Longitud (m)"),
    Text("Reach", "Alcance CC"),
    Text("Max range (m)", "Alcance Máximo (m)"),
    Text("Weight (kg)", "Peso (kg)"),
    Text("Magazine", "Cargador"),
    Text("Ammunition type", "Tipo de munición"),
    Text("Accuracy", "Precisión"),
    Text("Parry", "Parada"),
    Text("Minimum ST", "Fuerza mínima"),
    Text("Skill", "Habilidad"),
    Text("Hands", "Manos"),
    Text("Mode", "Modo"),
    Text("Price", "Precio"),
    Text("Properties", "Propiedades"),
    Text("Notes", "Notas"),
)
_MODES = (Text("melee", "cuerpo a cuerpo"), Text("ranged", "a distancia"))


def write_csv(weapons: Iterable[Item], language: str) -> bytes:
    """As Excel expects it in that language."""
    separator, mark = (";", ",") if language == "es" else (",", ".")
    text = StringIO()
    rows = ([_csv_cell(cell, mark) for cell in row] for row in _rows(weapons, language))
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(weapons: Iterable[Item], language: str) -> bytes:
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    for number, row in enumerate(_rows(weapons, language), start=1):
        for column, value in enumerate(row, start=1):
            if isinstance(value, str) and value:
                cell = sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub("", value))
                # openpyxl takes text that starts with = for a formula.
                cell.data_type = "s"
            elif value not in (None, ""):
                sheet.cell(number, column, value)
    for column in range(1, len(_HEADERS) + 1):
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[column_letter(column - 1)].width = 28 if column == 1 else 16
    sheet.freeze_panes = "B2"
    saved = BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def _csv_cell(cell: Cell, mark: str) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if re.match(r"\s*[=+\-@']", cell) else cell
    digits = "" if cell is None else plain(cell)
    # With three decimals it could be read as thousands.
    return (f"{digits}0" if re.search(r"\.\d{3}$", digits) else digits).replace(".", mark)


def _rows(weapons: Iterable[Item], language: str) -> Iterator[list[Cell]]:
    def read(row: Iterable[Cell | Text]) -> list[Cell]:
        return [cell.read(language) if isinstance(cell, Text) else cell for cell in row]

    yield read(_HEADERS)
    for item in weapons:
        first, *others = item.attacks or (Attack(),)
        yield read(_cells(item, first))
        for attack in others:
            # In italics, as tables mark another attack of the weapon above.
            name = Text.format("_{}_", attack.usage) if attack.usage else Text("or", "o")
            yield read(_cells(Item(name=name, hands=item.hands), attack))


def _cells(item: Item, attack: Attack) -> tuple[Cell | Text, ...]:
    balance = attack.parry_mark
    per_st = attack.range_per_st and attack.max_range is not None
    names = [each.name for each in attack.properties]
    return (
        item.name,
        attack.damage,
        attack.damage_type,
        item.quality,
        item.material,
        item.integrity,
        item.length,
        attack.reach,
        f"x{plain(attack.max_range or 0)}" if per_st else attack.max_range,
        item.weight,
        item.magazine,
        item.ammunition,
        attack.accuracy,
        f"{attack.parry}{balance}" if balance and attack.parry is not None else attack.parry,
        attack.minimum_st,
        attack.skill,
        item.hands,
        _MODES[attack.ranged],
        item.price,
        Text.joined(", ", names),
        item.description,
    )
