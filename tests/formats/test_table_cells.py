from decimal import Decimal
from io import BytesIO

import openpyxl
import pytest

from charsheet.formats.tables.export import write_csv, write_xlsx
from charsheet.wording import explain
from rules.catalogue.supplements import Supplement
from rules.core.text import Text
from rules.gear import Item
from tests.formats.tables import delimited, markdown, read


def reading(header, cell):
    return read(delimited([["Weapon", header, "Notes"], ["Thing", cell, "old"]]))


def weapon(header, cell):
    (only,) = reading(header, cell).entries
    return only


def codes(reading, severity="warning"):
    found = (each.reason.code for each in reading.remarks if each.severity == severity)
    return [code for code in found if code not in ("unit_assumed", "dice_from_level")]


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
        ("2D8 + 1D4 + 2", "2d8+1d4+2", ""),
        ("d8+d6 fuego", "1d8+1d6", "fuego"),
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
    [
        ("1-3d6", "3d6"),
        ("1d8/1d6", "1d8"),
        ("Fue+d6", "1d6"),
        ("1d8 slashing + 1d4 fire", "1d8"),
        ("Special", ""),
    ],
)
def test_damage_that_is_read_in_part_says_so_and_is_kept(cell, notation):
    item = weapon("Damage", cell)
    assert (item.attacks[0].damage, item.description.read("en").splitlines()[1]) == (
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
        (
            "Propiedades",
            "Ráfaga x3 Perforante 2 Silenciosa",
            {"burst": 3, "piercing": 2, "silent": None},
        ),
        ("Propiedades", "Área 5m de radio, alcance 3 m", {"area": 5}),
        ("AP/HP", "6/10", {}),
        ("Shots", "1(–)", {}),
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
    assert [(p.name.read("en"), p.takes_number) for p in found.after.properties] == [
        ("Dispersión", True)
    ]
    assert codes(found) == ["new_property"]


@pytest.mark.parametrize(
    ("header", "cell", "code"),
    [
        ("Daño", "mucho", "bad_damage"),
        ("Daño", "1d8+", "bad_damage"),
        ("Daño", "9999d6", "too_many_dice"),
        ("Peso", "1,500", "ambiguous_number"),
    ],
)
def test_bad_dice_or_an_open_question_are_an_error_with_its_row_and_column(header, cell, code):
    (remark,) = reading(header, cell).remarks
    assert (remark.severity, remark.reason.code, remark.row, remark.column) == (
        "error",
        code,
        2,
        header,
    )


@pytest.mark.parametrize(
    ("header", "cell", "said"),
    [
        ("Peso", "-2", "can't be read"),
        ("Peso", "Pesada", "can't be read"),
        ("Peso", "2 m", "is not a unit"),
        ("Calidad", "7", "is not a quality"),
        ("Integridad", "2,5", "whole number"),
        ("Alcance", "Lejano", "can't be read"),
        ("Alcance", "2026-10-20", "into a date"),
        ("Cargador", "cinta", "can't be read"),
        ("Precio", "a convenir", "can't be read"),
        ("Propiedades", "12", "is not a property"),
    ],
)
def test_an_optional_cell_that_cannot_be_read_goes_to_the_notes(header, cell, said):
    found = reading(header, cell)
    (remark,) = (each for each in found.remarks if each.row)
    assert (remark.severity, remark.column, said in explain(remark.reason)) == (
        "warning",
        header,
        True,
    )
    assert found.entries[0].description.read("en") == f"old\n{header}: {cell}"


def test_a_cell_that_cannot_be_read_leaves_what_the_entry_had():
    first = read("Arma;Daño;Peso\nMaza;1d8;3").after
    assert read("Arma;Daño;Peso\nMaza;1d8;Pesada", first).entries[0].weight == 3


def test_a_damage_column_of_another_game_costs_no_row():
    found = read("Weapon,Damage\nKnife,(STR+1)P\nClub,4S\nPistol,7P")
    assert [each.description.read("en") for each in found.entries] == [
        "Damage: (STR+1)P",
        "Damage: 4S",
        "Damage: 7P",
    ]


@pytest.mark.parametrize(
    ("cell", "kind"),
    [
        ("1d8 slashing + 1d4 fire", "slashing"),
        ("1d6 cortante más 1d6", "cortante"),
        ("2d pi+ 1d", "pi+"),
    ],
)
def test_a_second_damage_is_no_part_of_the_type(cell, kind):
    assert Text(kind).matches(weapon("Damage", cell).attacks[0].damage_type)


def test_of_two_magazines_the_first_counts():
    item = weapon("Cargador", "15/25")
    assert (item.magazine, item.description.read("en")) == (15, "old\nCargador: 15/25")


@pytest.mark.parametrize(
    ("prices", "first"),
    [(["$2,400", "5"], 2400), (["2.400", "5"], 2400), (["2.125", "0.5"], 2.125)],
)
def test_a_price_has_three_decimals_only_among_others_with_decimals(prices, first):
    table = delimited([["Weapon", "Price"], *zip("AB", prices, strict=True)])
    assert read(table).entries[0].price == first


@pytest.mark.parametrize(
    ("other", "mark", "kg"), [("0,5", None, 1.5), ("0.5", None, 1500), ("2", ",", 1.5)]
)
def test_1_500_is_settled_by_the_rest_of_the_file_or_by_the_user(other, mark, kg):
    assert read(f"Arma;Peso\nA;1,500\nB;{other}", mark=mark).entries[0].weight == kg


def test_an_unquoted_decimal_comma_is_not_misread():
    assert codes(read("Arma,Peso,Precio\nDaga,0,5,20\nMaza,2,30"), "error") == ["extra_cells"]


def test_columns_are_recognised_by_their_cells_and_the_rest_are_notes():
    (item,) = read("name,rollstr,Volumen\nClub,1d4,3").entries
    assert (item.attacks[0].damage, item.weight, item.description.read("en")) == (
        "1d4",
        None,
        "Volumen: 3",
    )
    assert codes(read("Club,4,1d4\nAxe,3,1d8")) == [
        "no_header",
        "column_guessed",
        "column_guessed",
        "column_unmapped",
    ]


def test_a_continuation_row_is_another_attack():
    rows = [
        ["Weapon", "Damage", "Weight"],
        ["Laser", "5d(2) burn", "5"],
        ["_overload_", "9d burn", ""],
    ]
    (item,) = read(markdown(rows)).entries
    assert [(a.usage.read("en"), a.damage) for a in item.attacks] == [
        ("", "5d(2)"),
        ("overload", "9d"),
    ]


def test_a_guessed_skill_is_marked_as_a_guess():
    guessed, told = read("Arma,Habilidad\nEscopeta corta,-\nCosa,arco").rows
    assert (guessed.facts.skill_guessed, guessed.entry.attacks[0].skill.es) == (
        True,
        "Arma de Fuego (Escopeta)",
    )
    assert (told.facts.skill_guessed, told.entry.attacks[0].skill.en) == (False, "Bow")


def test_users_text_never_becomes_a_formula():
    weapon = Item(id="a", name=Text("=1+1"), kind="weapon", description=Text("@SUM(A1)"))
    risky = Supplement(name=Text("S"), items=(weapon,))
    assert write_csv(risky, "en").decode().splitlines()[1].startswith("'=1+1,")
    cell = openpyxl.load_workbook(BytesIO(write_xlsx(risky, "en"))).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert read(write_csv(risky, "en")).entries[0].name.read("en") == "=1+1"


@pytest.mark.parametrize(
    "text",
    [
        '[{"name": "Bow", "damage": "1d8", "range": {"normal": 50, "long": 150}}]',
        "Arma;Daño;Alcance;;\n;;Corto;Medio;Largo\nArco;1d6;50;100;150",
        "Arma;Daño;Alcance corto;Alcance largo\nArco;1d6;50;150",
    ],
)
def test_ranges_in_several_places_give_the_longest(text):
    found = read(text)
    assert ([w.attacks[0].max_range for w in found.entries], found.has_errors) == ([150], False)


def test_among_paired_weights_1_2_is_no_fraction():
    assert [w.weight for w in read("Weapon;Weight\nA;2.5/0.4\nB;1/2").entries] == [2.5, 1]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Arma;Daño\nShuriken (5);1d4", "taken_as_footnote"),
        ("Arma;Daño\nGranada;4d [2d] cr ex", "read_in_part"),
        ("Arma;Precio\nNave;1,2M", "read_in_part"),
        ("Arma;Daño;Alcance\nLanza;1d6;20", "taken_as_thrown"),
        ("Arma;Daño\nDaga;1d4\n\nNombre;Peso\nCuerda;2", "kind_guessed"),
        ("Arma;Daño;NT\nDaga;1d4;3", "column_unmapped"),
    ],
)
def test_what_is_assumed_is_said(text, code):
    assert codes(read(text)) == [code]


@pytest.mark.parametrize(
    ("text", "column", "assumed", "chosen"),
    [
        ("Arma;Peso (total)\nDaga;50", 1, 50, 25),
        ("Arma;Peso\nMaza;4\nDaga;1 lb", 1, 2, 2),
        ("Arma;Daño;Peso\nDaga;1d4;4", 2, 4, 2),
    ],
)
def test_an_assumed_unit_is_said_once_and_can_be_changed(text, column, assumed, chosen):
    found, told = read(text), read(text, units={0: {column: "lb"}})
    assert [each.reason.code for each in found.remarks] == ["unit_assumed"]
    assert (found.entries[0].weight, told.entries[0].weight, told.remarks) == (assumed, chosen, [])


def test_the_unit_of_a_range_among_properties_can_be_changed():
    text = "Arma;Daño;Propiedades\nArco;1d8;Munición (alcance 150/600), Área 3"
    assert [(x.column, x.reason.code) for x in read(text).remarks] == [
        ("Propiedades", "unit_assumed")
    ]
    attack = read(text, units={0: {2: "ft"}}).entries[0].attacks[0]
    assert (attack.max_range, attack.number("area")) == (200, 3)


@pytest.mark.parametrize(("other", "warned"), [("Peso", True), ("Integridad", False)])
def test_dice_from_a_level_are_doubted_in_a_table_of_other_rules(other, warned):
    found = read(f"Arma;Nivel;{other}\nAstilla;1;2")
    assert ("dice_from_level" in [each.reason.code for each in found.remarks]) == warned


def test_a_column_of_known_properties_is_read_whatever_its_header():
    found = read("Arma;Daño;Cosas\nTrabuco;2d6;Recarga (3)\nVenablo;1d6;Arrojadiza")
    assert list(map(properties, found.entries)) == [{"reload": 3}, {"thrown": None}]


def test_portuguese_headers():
    (item,) = read("tipo,nome,dano,preço,propriedades\nEspada,Alva,1d8,30,Duas mãos").entries
    assert (item.name.read("en"), item.attacks[0].damage, item.price, item.hands) == (
        "Alva",
        "1d8",
        30,
        2,
    )


@pytest.mark.parametrize(
    ("header", "cell", "field", "value"),
    [
        ("Peso", "3 kg aprox.", "weight", 3),
        ("Peso", "~3", "weight", 3),
        ("Cargador", "6 (tambor)", "magazine", 6),
        ("Integridad", "10 pts", "integrity", 10),
        ("Nivel", "3 (acero)", "quality", 3),
    ],
)
def test_a_figure_among_words_is_read_with_a_warning(header, cell, field, value):
    assert getattr(weapon(header, cell), field) == value
    assert codes(reading(header, cell)) == ["read_in_part"]


def test_a_second_import_can_make_a_weapon_ranged_and_keeps_its_damage_type():
    first = Supplement(name=Text("S"), items=tuple(read("Arma;Daño\nFusil;1d8 perforante").entries))
    (attack,) = read("Arma;Daño;Alcance\nFusil;1d10;300", first).entries[0].attacks
    assert (attack.ranged, attack.damage_type.es) == (True, "perforante")


def test_names_that_differ_only_in_punctuation_get_ids_of_their_own():
    assert (
        len({weapon.id for weapon in read("Name;Damage\nAxe;1d4\nAxe!;1d4\nAxe?;1d4").entries}) == 3
    )


def test_a_fix_stays_with_its_row_when_an_earlier_table_is_mapped_later():
    text = markdown([["Cosa", "Color"], ["Palo", "Rojo"]]) + markdown(
        [["Arma", "Daño"], ["Maza", "?!"]]
    )
    (line,) = read(text).rows
    found = read(text, cells={line.index: {1: "1d8"}}, columns={0: {0: "name"}})
    assert [(w.name.read("en"), w.attacks[0].damage) for w in found.entries] == [
        ("Palo", ""),
        ("Maza", "1d8"),
    ]
