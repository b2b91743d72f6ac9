"""Tables as they are found in the wild: each kind of trap, in several forms."""

import json
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from charsheet.formats import values
from charsheet.formats.character_file import read_character
from charsheet.formats.preview import kind_of
from charsheet.formats.supplement_file import read_supplement
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.vocabulary.fields import HEADERS
from charsheet.wording import explain
from rules.core.refusals import Refusal
from rules.core.text import Text
from tests.formats.tables import delimited, html, markdown, read, xlsx

AXE = "| Weapon | Damage |\n|---|---|\n| Axe | 1d8 |\n"


def titled(title, text):
    return markdown([line.split(";") for line in text.split("\n")]).replace("Armas", title, 1)


def kinds(content, **choices):
    preview = read(content, **choices)
    assert not preview.has_errors
    return " ".join(map(kind_of, preview.entries))


def codes(preview):
    return [each.reason.code for each in preview.remarks]


@pytest.mark.parametrize(
    "text",
    [
        AXE + "\nRoll 2d6 | 3d6, as you like.\n",
        AXE + "Axes are heavy\n",
        AXE + "Use one | or the other\n",
        AXE + '\n[a]: {{ "/b.html" | relative_url }}\n',
        "Home | Rules | Weapons\n\n" + AXE,
        "A line of the story, with commas; and more.\n\n" * 3000 + AXE,
        "---\ntitle: Arms | Rules\n---\n\n" + AXE,
        "- A list\n- of things | and others\n\n" + AXE,
        '<div align="center">Arms</div>\n\n' + AXE,
        "Weapon | Damage\n--- | ---\nAxe | 1d8\n\nThe end | at last\n",
        "# Arms\n\nText.\n\n<table><tr><th>Weapon<th>Damage<tr><td>Axe<td>1d8</table>\n",
        "<p>Axes, 1d6</p>" * 500 + html([["Weapon", "Damage"], ["Axe", "1d8"]]) + "<p>a | b</p>",
        '<table><tr><th><img alt="Name"><th title="Damage"><i></i>'
        '<tr><td><img alt="Weapon">Axe<td>1d8</table>',
        '<table><tr><th>Name<th><svg aria-label="Damage"></svg><tr><td>Axe<td><img alt="1d8">',
    ],
    ids=range(14),
)
def test_only_the_tables_of_a_document_are_read(text):
    preview = read(text)
    assert [(x.name.en, x.attacks[0].damage) for x in preview.entries] == [("Axe", "1d8")]
    assert not preview.has_errors


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (titled("Weapon accessories", "Item;Cost;Weight\nScope;90;1\nBipod;20;1"), "gear gear"),
        (titled("Firearm attachments", "Name;Cost\nRifle sling;9"), "gear"),
        (titled("Munición para armas", "Nombre;Coste\nPostas;9"), "ammunition"),
        *(
            (f"Nombre;{header};Precio\nJubón;1;20\nLoriga;5;300", "armor armor")
            for header in ("Defensa", "Defense Bonus", "Bono de protección", "Defence rating")
        ),
        (titled("Armor", "Name;DB;Cost\nJack;1;20\nLarge shield;3;90"), "armor shield"),
        (titled("Escudos", "Nombre;Bono de defensa\nPelta;1"), "shield"),
        ("Armadura;RD\nCota;4\nEscudo grande;2\nRodela;-", "armor shield shield"),
        ("Name;Type;DR\nMail;Heavy armor;4\nKite shield;Heavy armor;2", "armor shield"),
        ("Item;DR;Covers\nCoat;1;torso\nPelta;2;Shield\nAspis;+2 DB;-", "armor shield shield"),
        ("Armor;DR;DB\nCoat;1;0\nPelta;7;1", "armor shield"),
        ("Armor;DR;Covers\nFace shield;1;face", "armor"),
        ("Name;Damage;Defense\nSword;1d8;1\nNet;-;-\nStaff;1d6;2", "weapon weapon weapon"),
        (
            "Item;Cost\nAmmunition;\nBolts (20);1\n9mm;2\nRope (50 ft);1\nBall bearings;1",
            "ammunition ammunition gear gear",
        ),
        (
            "Objeto;Precio\nMunición;\nBalas;1\nPiedra de afilar;1\nBalanza;2",
            "ammunition gear gear",
        ),
        (titled("Mejoras de armas", "Mejora;Precio\nMira;5"), "gear"),
        (json.dumps([{"name": "Blades", "cost": 0, "items": [{"name": "A", "dr": 1}]}]), "armor"),
        (
            json.dumps([{"name": "Luck", "notes": "", "enhancements": {"Far": {"cost": 1}}}]),
            "trait",
        ),
        (json.dumps([{"name": "Luck", "points": 5, "modifiers": [{"name": "Rare"}]}]), "trait"),
        (json.dumps([{"name": "Luck", "cost": 5, "limitations": {"Rare": {"cost": 1}}}]), "trait"),
    ],
)
def test_the_kind_of_each_row(content, expected):
    assert kinds(content) == expected


def test_where_the_evidence_disagrees_the_row_is_asked_about_until_the_user_answers():
    content = xlsx(Armas=[["Nombre", "RD", "Zonas"], ["Cota", "2", "torso"]])
    (row,) = read(content).rows
    assert (row.kind, row.rival_kind, codes(read(content))) == (
        "armor",
        "weapon",
        ["kind_in_doubt"],
    )
    assert codes(read(content, row_kinds={0: "armor"})) == []


def test_a_shield_among_armor_takes_its_figure_as_a_bonus_unless_that_is_plainly_its_dr():
    _, large, iron = read("Armadura;RD\nCota;4\nEscudo grande;3\nEscudo de hierro;9").entries
    assert (large.shield_bonus, iron.description.es) == (3, "RD: 9")


def test_a_table_can_be_left_out_but_for_a_row_and_a_row_keeps_its_own_kind():
    text = AXE + "\n" + titled("Gear", "Item;Cost\nRope;1\nLamp;2")
    assert kinds(text, table_kinds={1: "ignored"}) == "weapon"
    assert kinds(text, table_kinds={1: "ignored"}, included={2: True}) == "weapon gear"


@pytest.mark.parametrize("header", ["armor_location", "Body locations covered", "Dónde"])
def test_places_are_found_under_any_header(header):
    (armor,) = read(f"Name;DR;{header}\nWraps;1;arms, legs").entries
    assert set(armor.covers) == {"arm", "leg"}


def test_all_but_not_the_head():
    (armor,) = read("Name;DR;Covers\nSuit;1;head, neck but not face").entries
    assert set(armor.covers) == {"skull", "neck"}


@pytest.mark.parametrize(
    "rows",
    [
        "Pike;sw+1 cut;9\n(Set);thr+2 imp;",
        "Pike;sw+1 cut;9\n;thr+2 imp;",
        "Pike;sw+1 cut;9\nPike;thr+2 imp;",
        "Pike;sw+1 cut;9\n↳ Set;thr+2 imp;-",
        "Pike;sw+1 cut;9\nTwo-handed;thr+2 imp;",
        "Pike;sw+1 cut;9\nor thrown;thr+2 imp;",
        "Pike;sw+1 cut / thr+2 imp;9",
        "Pike;sw+1 cut or thr+2 imp;9",
        "Pike;sw+1 cut, thr+2 imp;9",
        'Pike;"sw+1 cut\nthr+2 imp";9',
    ],
)
def test_further_attacks(rows):
    first = read(f"Weapon;Damage;Cost\n{rows}")
    (pike,) = first.entries
    attacks = [(x.damage, x.damage_type.en) for x in pike.attacks]
    assert attacks == [("sw+1", "cut"), ("thr+2", "imp")]
    assert read(f"Weapon;Damage;Cost\n{rows}", first.after).after == first.after


@pytest.mark.parametrize("cell", ["HT-4 aff", "HT-3(0.5) aff", "Will aff", "SAL-2 afl", "Vision-5"])
def test_an_affliction_is_no_slip_in_the_dice(cell):
    preview = read(f"Weapon;Damage\nBomb;{cell}\nGun;2d pi")
    assert (preview.entries[0].description.en, preview.has_errors) == (f"Damage: {cell}", False)


@pytest.mark.parametrize(
    ("text", "kg"),
    [
        ("Weapon;Damage;Weight\nA;sw+2 cut;4", 2),
        ("Weapon;Damage;Weight\nA;2d pi;4", 2),
        ("Weapon;Damage;Weight\nA;3d+1 burn;4", 2),
        ("TL;Item;Weight\n3;A;4", 2),
        ("Weapon;Damage;Weight\nA;2d6;4", 4),
        ("Weapon;Damage;Weight\nA;2d10+1;4", 4),
        ("Arma;Daño;Peso\nA;2d pi;4", 4),
        ("Weapon;Damage;Weight (kg)\nA;2d pi;4", 4),
        ("Weapon;Damage;Weight (lb)\nA;2d pi;/3", None),
        ("Weapon;Weight (cn)\nA;60", None),
        ("Weapon;Weight in coins\nA;60", None),
        ("Weapon;Weight [slots]\nA;2", None),
        ("Weapon;Weight (st)\nA;2", None),
        ("Arma;Peso (arrobas)\nA;2", None),
        ("Arma;Peso\nA;60 monedas de oro", None),
        ("Weapon;Weight\nA;2 stone", None),
        ("Arma;Peso (monedas)\nA;3 kg", 3),
    ],
)
def test_the_unit_of_a_weight(text, kg):
    (item,) = read(text).entries
    assert item.weight == kg
    assert kg or text.rpartition(";")[2] in item.description.read("en")


def test_a_unit_that_is_not_known_is_said_once_and_another_can_be_chosen():
    text = "Arma;Peso (monedas)\nDaga;50\nMaza;30"
    assert codes(read(text)) == ["kept_because"]
    assert [x.weight for x in read(text, units={0: {1: "lb"}}).entries] == [25, 15]


@pytest.mark.parametrize(
    ("text", "quality"),
    [
        ("Arma;Nivel\nEspada;2\nHacha;5", 2),
        ("Arma;Nivel\nEspada;2\nHacha;6", None),
        ("Weapon;Level\nSword;2\nAxe;0", None),
        ("Arma;Nivel;Ataque\nEspada;2;14\nHacha;3;20", None),
        ("Weapon;Tier;Damage\nSword;2;-\nAxe;3;1d8", None),
        ("Arma;Nivel;Daño\nEspada;2;\nHacha;3;", 2),
        ("Arma;Calidad;Daño\nEspada;2;-\nHacha;3;1d8", 2),
    ],
)
def test_when_a_level_gives_dice(text, quality):
    assert read(text).entries[0].quality == quality


@pytest.mark.parametrize(
    ("cell", "price"),
    [("- / 340 $", 340), ("18 $ / 120 $", 18), ("n/a", None), ("— / $1,200", 1200), ("/", None)],
)
def test_the_first_price_that_is_given_counts(cell, price):
    assert read(f"Arma;Daño;Coste\nA;1d6;{cell}").entries[0].price == price


def test_a_weapon_with_its_materials_quality_follows_the_material():
    after = read("Arma;Material;Nivel\nEspada;Acero;3\nTizona;Acero;5").after
    (steel,) = after.materials
    better = replace(after, materials=(replace(steel, quality=4),))
    assert [str(better.complete(x).damage) for x in better.items] == ["1d10", "1d12"]


def test_a_skill_column_does_not_become_the_names():
    preview = read("Skill;Damage;Weight\nKnife;1d4;1\nSword;1d8;2")
    assert (preview.entries, codes(preview)[-1]) == ([], "no_name_column")


@pytest.mark.parametrize("separator", ";\t")
@pytest.mark.parametrize("cell", ["1,5", "a, b, ammo, range, c", "1,5,7"])
def test_67_columns_with_no_header_are_not_more_than_100(separator, cell):
    rows = [[name, "1d6", *[cell] * 65] for name in ("Axe", "Mace", "Pike")]
    preview = read(delimited(rows, separator))
    assert [row.name for row in preview.rows] == ["Axe", "Mace", "Pike"]


@pytest.mark.parametrize("reader", [read, read_supplement, read_character])
@pytest.mark.parametrize(
    ("text", "line"),
    [('// Mine\n{"a": 1}', 1), ('{\n  // Mine\n  "a": 1}', 2), ('/* a\nb */\n{"a": 1}', 1)],
)
def test_a_comment_in_json_is_told_its_line(reader, text, line):
    with pytest.raises(Refusal, match="bad_json") as refused:
        reader(text.encode())
    assert refused.value.arguments["line"] == line


def test_5_0_is_a_whole_number_in_json():
    body = '"name": {"en": "S"}, "materials": [{"name": {"en": "Tin"}, "quality": 5.0}]'
    (tin,) = read(f'{{"format": "charsheet-supplement", "version": 1.0, {body}}}').entries
    assert tin.quality == 5


def test_json_of_another_format_is_told_so():
    with pytest.raises(Refusal, match="unknown_format"):
        read('{"format": "other", "version": 1}')
    assert (
        kinds('{"format": "other", "version": 1, "arms": [{"name": "A", "damage": 1}]}') == "weapon"
    )


PIECES = (
    *"0123456789/-+.,()[]*†½²٣ dx$%#'\"_\n–×:;=eE",
    *("kg", "lb", "sw", "thr", "cut", "1d6", "99999999999", "1,500", " or ", "Burst ", "DB"),
    *("torso", " but ", "DX", "level", "Área", "alcance ", "ﬁ", "İ", "ß"),
)
CELLS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text(
    st.characters(exclude_categories=("Cc", "Cs")), max_size=8
)


@pytest.mark.parametrize(
    ("kind", "field"), [(name, field) for name, kind in KINDS.items() for field in kind.readers]
)
@settings(max_examples=5)
@given(cells=st.lists(CELLS, min_size=20, max_size=20))
@example(cells=["/3", "+", "/", "(", "-/-", "0/0", "x", "1e99", "²", "1/", "*", "(1)", "٣/٤"])
def test_no_cell_crashes_its_reader(kind, field, cells):
    rows = [[f"Thing {at}", cell] for at, cell in enumerate(cells)]
    text = "sep=;\n" + delimited([["Name", HEADERS[field].en], *rows], ";")
    preview = read(text, kind=kind, columns={0: {1: field}}, mark=".")
    assert all(explain(each.reason) for each in preview.remarks)
    assert [values.load(type(x), values.dump(x)) for x in preview.entries] == preview.entries


def test_a_table_is_stored_in_the_language_of_its_headers_or_in_the_one_chosen():
    text = "Nombre;Daño;Peso (kg);Notas\nDaga;1d4 tajante;0,5;Corta."
    (dagger,) = read(text).entries
    assert (dagger.name, dagger.description) == (Text(es="Daga"), Text(es="Corta."))
    assert (dagger.attacks[0].damage_type, dagger.weight) == (Text(es="tajante"), Decimal("0.5"))
    assert read(text, languages={0: "en"}).entries[0].name == Text(en="Daga")


@pytest.mark.parametrize("notes", ["Forjada en Toledo.", ""])
@pytest.mark.parametrize("stored_as", ["en", "es"])
def test_a_shortened_or_emptied_note_is_a_change_for_both_languages(stored_as, notes):
    table = "Nombre;Daño;NT;Notas\nDaga;1d4;;{}"
    first = read(table.format("Forjada en Toledo. Maldita."), languages={0: stored_as}).after
    again = read(table.format(notes), first)
    description = again.entries[0].description
    assert (again.outcomes, description.read("en"), description.read("es")) == (
        {"changed": 1},
        notes,
        notes,
    )


@pytest.mark.parametrize("header", ["Tipo de daño", "NT", "Habilidad", "Propiedades", "Material"])
def test_an_emptied_cell_leaves_the_entry_as_if_it_had_never_been_filled(header):
    full, empty = (f"Nombre;Daño;{header}\nCosa;1d4;{cell}" for cell in ("Rara", ""))
    assert read(empty, read(full).after).entries == read(empty).entries != read(full).entries


def test_translating_one_specialization_changes_one_entry():
    first = read("Skill;Difficulty\nGuns (Pistol);DX/E\nGuns (Rifle);DX/E\nArmoury (Rifle);IQ/A")
    preview = read("English;Español\nGuns (Rifle);Armas (Fusil)", first.after)
    titles = [each.title.read("es") for each in preview.after.skills]
    assert titles == ["Guns (Pistol)", "Armas (Fusil)", "Armoury (Rifle)"]
    assert (preview.outcomes, preview.indirect_changes) == ({"changed": 1}, [])


def test_a_crossbow_or_a_gun_with_no_range_is_still_shot():
    preview = read("Arma;Daño;Longitud\nBallesta;1d10;0,8\nPistola;2d6;0,2\nMaza;1d8;0,8\n")
    assert [each.attacks[0].ranged for each in preview.entries] == [True, True, False]
