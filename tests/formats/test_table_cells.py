from decimal import Decimal
from io import BytesIO

import openpyxl
import pytest

from charsheet.formats.tables.export import write_csv, write_xlsx
from rules.equipment import Item
from rules.text import Text
from tests.formats.tables import delimited, markdown, read


def reading(header, cell):
    return read(delimited([["Name", header, "TL"], ["Thing", cell, "8"]]))


def weapon(header, cell):
    (only,) = reading(header, cell).weapons
    return only


def codes(reading, severity="warning"):
    return [each.reason.code for each in reading.remarks if each.severity == severity]


def properties(item):
    return {each.id: each.number for each in item.attacks[0].properties}


@pytest.mark.parametrize(
    ("cell", "notation", "kind"),
    [
        ("1D8 + 2", "1d8+2", ""),
        ("1d 10", "1d10", ""),
        ("d6 perforante", "1d6", "perforante"),
        ("+1D6*", "1d6", ""),
        ("1d8 (1)", "1d8", ""),
        ("1 perforante", "1", "perforante"),
        ("2d+1 pi+", "2d+1", "pi+"),
        ("2d−1(2) cut", "2d-1(2)", "cut"),
        ("6d×3(3) burn", "6dx3(3)", "burn"),
        ("sw cut", "sw", "cut"),
        ("thr-1 imp", "thr-1", "imp"),
        ("—", "", ""),
    ],
)
def test_damage(cell, notation, kind):
    attack = weapon("Damage", cell).attacks[0]
    assert (attack.damage, attack.damage_type.read("es"), attack.properties) == (notation, kind, ())


@pytest.mark.parametrize(
    ("cell", "notation"),
    [("1-3d6", "3d6"), ("1d8/1d6", "1d8"), ("Fue+d6", "1d6"), ("1d8+1d4", "1d8"), ("Special", "")],
)
def test_damage_that_is_read_in_part_says_so_and_is_kept(cell, notation):
    item = weapon("Damage", cell)
    assert (item.attacks[0].damage, item.description.en.splitlines()[0]) == (
        notation,
        f"Damage: {cell}",
    )
    assert len(codes(reading("Damage", cell))) == 1


@pytest.mark.parametrize(
    ("header", "cell", "field", "value"),
    [
        ("Weight", "2 lbs.", "weight", "1"),
        ("Weight (lb)", "3", "weight", "1.5"),
        ("Weight (lb)", "3 kg", "weight", "3"),
        ("Peso", "1/4 lb", "weight", "0.125"),
        ("Peso", "2.4E+00", "weight", "2.4"),
        ("Peso", "1½", "weight", "1.5"),
        ("Peso", "250 g", "weight", "0.25"),
        ("Peso", "6.1kg/0.8kg", "weight", "6.1"),
        ("Peso", "9/1 lb", "weight", "4.5"),
        ("Peso", "1.234,5", "weight", "1234.5"),
        ("Longitud", "90 cm", "length", "0.9"),
        ("Length", "4'6\"", "length", "1.5"),
        ("Integridad", "12", "integrity", "12"),
        ("Mun.", "4.000", "magazine", "4000"),
        ("Precio", "5 pp", "price", "0.5"),
        ("Cost", "$1,200.50", "price", "1200.5"),
        ("Manos", "dos", "hands", "2"),
        ("ST", "10†", "hands", "2"),
        ("Nivel", "3", "quality", "3"),
    ],
)
def test_figures_and_units(header, cell, field, value):
    assert getattr(weapon(header, cell), field) == Decimal(value)


@pytest.mark.parametrize(
    ("cell", "metres"),
    [
        ("170/1900", 1900),
        ("160/1,800", 1800),
        ("5’-50’ / 51’-150’", 50),
        ("30 pies", 10),
        ("1,5 km", 1500),
    ],
)
def test_the_last_range_is_the_maximum(cell, metres):
    assert weapon("Alcance", cell).attacks[0].max_range == metres


@pytest.mark.parametrize(
    ("header", "cell", "expected"),
    [
        (
            "Propiedades",
            "RAFAGA 3; Recarga (1)<br>Área 1,5 m",
            {"burst": 3, "reload": 1, "area": 1.5},
        ),
        (
            "Propiedades",
            "Versátil (1d8) y alcance mínimo 1",
            {"versatile": None, "minimum_range": 1},
        ),
        ("Propiedades", "Perforante, dos manos", {}),
        (
            "Propiedades",
            "Perforante 2, modular (B, P o S)",
            {"piercing": 2, "modular-b-p-o-s": None},
        ),
        ("CdF", "1", {}),
        ("RoF", "6x9", {"burst": 6}),
        ("PA", "2", {"piercing": 2}),
        ("Shots", "30+1(3)", {"reload": 3}),
    ],
)
def test_properties(header, cell, expected):
    assert properties(weapon(header, cell)) == expected


def test_an_unknown_property_becomes_the_supplements_own_with_a_notice():
    found = reading("Propiedades", "Dispersión 2")
    assert [(p.name.en, p.takes_number) for p in found.new_properties] == [("Dispersión", True)]
    assert codes(found) == ["new_property"]


@pytest.mark.parametrize(
    ("header", "cell", "code"),
    [
        ("Daño", "mucho", "bad_damage"),
        ("Daño", "1d8+", "bad_damage"),
        ("Daño", "9999d6", "too_many_dice"),
        ("Peso", "-2", "not_a_number"),
        ("Peso", "2 m", "unknown_unit"),
        ("Peso", "1,500", "ambiguous_number"),
        ("Nivel", "7", "bad_quality"),
        ("Integridad", "2,5", "not_whole"),
        ("Alcance", "2026-10-20", "date_in_cell"),
    ],
)
def test_a_bad_cell_is_an_error_with_its_row_and_column(header, cell, code):
    (remark,) = reading(header, cell).remarks
    assert (remark.severity, remark.reason.code, remark.row, remark.column) == (
        "error",
        code,
        2,
        header,
    )


@pytest.mark.parametrize(
    ("other", "mark", "kg"), [("0,5", None, 1.5), ("0.5", None, 1500), ("2", ",", 1.5)]
)
def test_1_500_is_settled_by_the_rest_of_the_file_or_by_the_user(other, mark, kg):
    assert read(f"Arma;Peso\nA;1,500\nB;{other}", mark=mark).weapons[0].weight == kg


def test_an_unquoted_decimal_comma_is_not_misread():
    assert codes(read("Arma,Peso,Precio\nDaga,0,5,20\nMaza,2,30"), "error") == ["extra_cells"]


def test_columns_are_recognised_by_their_cells_and_the_rest_are_notes():
    (item,) = read("name,rollstr,Volumen\nClub,1d4,3").weapons
    assert (item.attacks[0].damage, item.weight, item.description.en) == ("1d4", None, "Volumen: 3")
    assert codes(read("Club,4,1d4\nAxe,3,1d8")) == ["no_header", "column_guessed", "column_guessed"]


def test_a_continuation_row_is_another_attack():
    rows = [
        ["Weapon", "Damage", "Weight"],
        ["Laser", "5d(2) burn", "5"],
        ["_overload_", "9d burn", ""],
    ]
    (item,) = read(markdown(rows)).weapons
    assert [(a.usage.en, a.damage) for a in item.attacks] == [("", "5d(2)"), ("overload", "9d")]


def test_a_guessed_skill_is_marked_as_a_guess():
    guessed, told = read("Arma,Habilidad\nEscopeta corta,-\nCosa,arco").lines
    assert (guessed.skill_guessed, guessed.item.attacks[0].skill.es) == (
        True,
        "Arma de Fuego (Escopeta)",
    )
    assert (told.skill_guessed, told.item.attacks[0].skill.en) == (False, "Bow")


def test_users_text_never_becomes_a_formula():
    risky = [Item(name=Text("=1+1"), description=Text("@SUM(A1)"))]
    assert write_csv(risky, "en").decode().splitlines()[1].startswith("'=1+1,")
    cell = openpyxl.load_workbook(BytesIO(write_xlsx(risky, "en"))).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert read(write_csv(risky, "en")).weapons[0].name.en == "=1+1"
