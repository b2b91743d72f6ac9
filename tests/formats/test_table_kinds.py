"""Tables of armor, gear, skills, traits, spells, materials and translations."""

import json
from dataclasses import replace

import pytest

from charsheet.formats import archives
from charsheet.formats.preview import kind_of
from rules.attributes.defaults import Default
from rules.catalogue.supplements import Supplement
from rules.core.text import Text
from rules.gear import Item
from rules.skills import Skill
from rules.traits import initial_cost
from rules.weapons.attacks import Attack
from tests.formats.tables import delimited, markdown, read, xlsx

PRICES = [["Nombre", "Precio"], ["Cosa", "5"]]


def kinds(preview):
    return [
        (row.name, kind_of(row.entry) + "?" * row.kind_guessed)
        for row in preview.rows
        if row.is_imported
    ]


def codes(preview):
    return [each.reason.code for each in preview.remarks]


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("Nombre;Tipo;Precio\nCosa;Armadura ligera;5", "armor"),
        ("Name,Kind\nCosa,Spell", "spell"),
        (xlsx(Escudos=PRICES), "shield"),
        ("## Munición\n\n| Nombre | Precio |\n|---|---|\n| Cosa | 5 |", "ammunition"),
        ("**Adventuring gear**\n\n| Name | Cost |\n|---|---|\n| Cosa | 5 |", "gear"),
        ("<h2>Ventajas</h2><table><tr><td>Nombre<td>Coste<tr><td>Cosa<td>5</table>", "trait"),
        ("Tabla 4: Armaduras;\n;\nNombre;Precio\nCosa;5", "armor"),
        (json.dumps({"spells": [{"name": "Cosa", "cost": 5}]}), "spell"),
        (archives.pack([("escudos.csv", b"Nombre;Precio\nCosa;5")]), "shield"),
        ("Habilidad;Atributo\nCosa;DES", "skill"),
        ("Munición;Precio\nCosa;5", "ammunition"),
        ("Nombre;RD\nCosa;2", "armor"),
        ("Name,Armor,Weight\nCosa,2,3", "armor"),
        ("Name,AC,Cost\nCosa,14,50", "armor"),
        ("Name,DB\nCosa,2", "shield"),
        ("Name,Type\nCosa,IQ/H", "skill"),
        ("Nombre;Puntos\nCosa;15", "trait"),
        ("Name,College\nCosa,Fire", "spell"),
        ("Material;Nivel\nCosa;3", "material"),
        ("Item,Damage\nCosa,1d6", "weapon"),
        (xlsx(Armas=[["Nombre", "RD"], ["Cosa", "2"]]), "armor"),
        ("Por defecto;Atributo;Habilidad\nDES-4;DES;Cosa", "skill"),
        ("Datos;Más datos\nMaterial;Nivel\nCosa;3", "material"),
        ("Material,Calidad,Precio\nCosa,2,10", "material"),
        ("Edge,Requirements\nCosa,Novice", "trait"),
        ("Nombre;Precio\nCosa;5", "gear?"),
        ("Name,Cost\nCosa,2/level", "trait?"),
    ],
)
def test_where_the_kind_comes_from(content, kind):
    preview = read(content)
    assert (kinds(preview), "kind_guessed" in codes(preview)) == ([("Cosa", kind)], "?" in kind)


def test_headings_inside_a_table_and_cells_tell_its_rows_apart():
    preview = read(
        "Name,Damage,DR,Price\nSword,1d8,,10\nMail,,4,50\nRope,,,1\n"
        "Ammunition,,,\nArrows (20),,,1\nMartial weapons,,,\nGlaive,1d10,,20"
    )
    assert kinds(preview) == [
        ("Sword", "weapon"),
        ("Mail", "armor?"),
        ("Rope", "gear?"),
        ("Arrows (20)", "ammunition"),
        ("Glaive", "weapon"),
    ]


def test_the_user_sets_the_kind_of_a_table_or_of_a_row():
    preview = read("Nombre;Coste\nA;5\nB;6", table_kinds={0: "trait"}, row_kinds={1: "gear"})
    trait, gear = preview.entries
    assert (trait.cost, gear.price, codes(preview)) == (5, 6, [])


@pytest.mark.parametrize(
    ("name", "places", "covered"),
    [
        ("Cota", "torso, brazos y piernas", {"torso", "vitals", "arm", "leg"}),
        ("Casque", "Head", {"skull", "face"}),
        ("Campo", "todo el cuerpo", {"all"}),
        ("Guanteletes", "", {"hand"}),
        ("Jubón", "", {"torso", "vitals"}),
    ],
)
def test_armor(name, places, covered):
    preview = read(f"Armadura;RD;Zonas;Integridad\n{name};4/2*;{places};12")
    (armor,) = preview.entries
    assert (armor.dr, set(armor.covers), armor.integrity) == (4, covered, 12)
    assert (armor.hands, armor.attacks, armor.description.read("en")) == (0, (), "RD: 4/2*")
    assert ("places_assumed" in codes(preview)) == (not places)


def test_a_shield_blocks_with_its_bonus():
    (shield,) = read("Escudo;GdC;Peso\nPavés;+3;6 kg").entries
    assert (shield.shield_bonus, shield.attacks[0].block, shield.attacks[0].skill.en) == (
        3,
        0,
        "Shield",
    )


def test_armor_that_came_in_as_weapons_is_put_right_by_importing_it_again():
    mail = Item(id="cota", name=Text("Cota"), kind="weapon", hands=1, attacks=(Attack(parry=0),))
    (armor,) = read("Nombre;RD\nCota;4", Supplement(name=Text("S"), items=(mail,))).after.items
    assert (armor.id, armor.kind, armor.dr, armor.attacks, armor.hands) == (
        "cota",
        "armor",
        4,
        (),
        0,
    )


def test_a_price_list_updates_entries_of_any_kind():
    first = read("Nombre;Daño;RD\nCosa;1d6;\nCota;;4").after
    after = read("Nombre;Precio\nCosa;5\nCota;9", first).after
    assert after.items == (replace(first.items[0], price=5), replace(first.items[1], price=9))


@pytest.mark.parametrize(
    ("cells", "attribute", "difficulty", "defaults"),
    [
        ("DES;Fácil;", "dx", "E", ["DX-4"]),
        ("Percepción;Muy Difícil;", "per", "VH", []),
        ("IQ/H;;None", "iq", "H", []),
        (
            "DX;Average;DX-5, Knife-3 or Guns (Pistol)-2",
            "dx",
            "A",
            ["DX-5", "Knife-3", "Guns (Pistol)-2"],
        ),
        ("SAL;N;-4", "ht", "A", ["HT-4"]),
    ],
)
def test_skills(cells, attribute, difficulty, defaults):
    preview = read(f"Habilidad;Atributo;Dificultad;Por defecto\nCosa;{cells}")
    (skill,) = preview.entries
    assert (skill.attribute, skill.difficulty, codes(preview)) == (attribute, difficulty, [])
    assert [each.label.en for each in skill.defaults] == defaults


def test_a_skill_with_a_specialization_is_updated_by_its_whole_name():
    first = read("Skill,Difficulty\nGuns (Pistol),DX/E\nGuns (Rifle),DX/E").after
    again = read("Skill,Difficulty\nGuns (Rifle),DX/A", first).after
    assert [(x.name.read("en"), x.specialization.en, x.difficulty) for x in again.skills] == [
        ("Guns", "Pistol", "E"),
        ("Guns", "Rifle", "A"),
    ]


@pytest.mark.parametrize(
    ("kind", "cost", "levels", "expected"),
    [
        ("Ventaja", "15", "", (15, None, None)),
        ("Ventaja", "[5]", "", (5, None, None)),
        ("Ventaja", "2/nivel", "5", (0, 2, 5)),
        ("Advantage", "5 + 10 per level", "", (5, 10, None)),
        ("Advantage", "3", "4", (0, 3, 4)),
        ("Desventaja", "−10*", "", (-10, None, None)),
        ("Desventaja", "10 puntos", "", (-10, None, None)),
        ("Quirk", "", "", (-1, None, None)),
    ],
)
def test_traits(kind, cost, levels, expected):
    (trait,) = read(f"Nombre;Tipo;Coste;Niveles\nCosa;{kind};{cost};{levels}").entries
    assert (trait.cost, trait.cost_per_level, trait.max_level) == expected


def test_advantages_and_disadvantages_under_their_headings():
    table = "| Name | Cost |\n|---|---|\n| {} | 5 |\n"
    text = f"# Advantages\n{table.format('Luck')}# Disadvantages\n{table.format('Greed')}"
    assert list(map(initial_cost, read(text).entries)) == [5, -5]


def test_spells():
    (spell,) = read("Hechizo;Escuela;Coste;Tiempo;Duración\nLuz;Luz, Fuego;2/1;1 s;1 min").entries
    assert (spell.kind, spell.attribute, spell.difficulty, spell.colleges) == (
        "spell",
        "iq",
        "H",
        ("Luz", "Fuego"),
    )
    assert spell.facts_by_name == {
        "casting_cost": "2",
        "maintenance_cost": "1",
        "casting_time": "1 s",
        "duration": "1 min",
    }


@pytest.mark.parametrize(("cell", "cost"), [("3.0", "3"), ("1-3", "1-3"), ("#DIV/0!", None)])
def test_a_spells_cost_as_a_spreadsheet_saves_it(cell, cost):
    assert read(f"Spell,Cost\nGlow,{cell}").entries[0].facts_by_name.get("casting_cost") == cost


def test_weapons_use_the_materials_and_skills_of_a_later_tab():
    content = xlsx(
        Armas=[["Nombre", "Material", "Habilidad"], ["Aguja", "Mitril", "Esgrima rúnica"]],
        Materiales=[["Nombre", "Dado"], ["Mitril", "d12"]],
        Habilidades=[["Nombre", "Atributo", "Dificultad"], ["Esgrima rúnica", "IQ", "Difícil"]],
    )
    preview = read(content)
    weapon = preview.after.complete(preview.after.items[0])
    assert (str(weapon.damage), weapon.attacks[0].defaults[1], codes(preview)) == (
        "1d12",
        Default("iq", -6),
        [],
    )


def test_tables_that_share_names_are_joined_and_a_disagreement_is_kept():
    text = markdown([["Arma", "Daño", "Peso"], ["Chuzo", "1d6", "2 kg"]]) + markdown(
        [["Arma", "Daño", "Peso", "Precio"], ["Chuzo", "1d6", "3 kg", "4"]]
    )
    (item,) = read(text).entries
    assert (item.weight, item.price, item.description.read("en")) == (2, 4, "Peso: 3 kg")


def test_a_second_table_with_other_damage_is_another_attack():
    text = markdown([["Weapon", "Damage", "Reach"], ["Pilum", "thr+2 imp", "1"]]) + markdown(
        [["Weapon", "Damage", "Range", "Price"], ["Pilum", "thr+3 imp", "x1/x1.5", "40"]]
    )
    (item,) = read(text).entries
    assert ([(x.damage, x.ranged) for x in item.attacks], item.price) == (
        [("thr+2", False), ("thr+3", True)],
        40,
    )


def test_an_unknown_column_adds_to_a_description_and_replaces_only_its_own_line():
    written = Item(id="axe", name=Text("Axe"), description=Text("Grandfather's.", "Del abuelo."))
    supplement = Supplement(name=Text("S"), items=(written,))
    for level in (3, 4):
        supplement = read(f"Item,TL\nAxe,{level}", supplement).after
    assert supplement.items[0].description == Text("Grandfather's.\nTL: 4", "Del abuelo.\nTL: 4")


ENGLISH = Supplement(
    name=Text("S"),
    items=(
        Item(id="a", name=Text("Colt"), attacks=(Attack(defaults=(Default(skill=Text("Guns")),)),)),
    ),
    skills=(
        Skill(id="b", name=Text("Guns"), specialization=Text("Pistol")),
        Skill(id="c", name=Text("Guns"), specialization=Text("Rifle")),
        Skill(id="d", name=Text("Light"), kind="spell"),
    ),
)


@pytest.mark.parametrize("header", ["English;Español", "Name;Nombre", "name_en;name_es", "EN;ES"])
def test_a_table_of_two_languages_translates(header):
    preview = read(
        f"{header}\nGuns (Pistol);Armas (Pistola)\nLight;Luz\nColt;Colt\nHawk;Halcón", ENGLISH
    )
    after = preview.after
    assert [each.title.read("es") for each in after.skills] == [
        "Armas (Pistola)",
        "Guns (Rifle)",
        "Luz",
    ]
    assert [each.name.read("en") for each in after.skills] == ["Guns", "Guns", "Light"]
    assert (after.items[0].attacks[0].skill.read("es"), codes(preview)) == (
        "Guns",
        ["nothing_to_translate"],
    )
    assert read(f"{header}\nLight;Luz", after).outcomes == {"same": 1}


def test_a_translation_may_be_for_one_kind_and_bring_a_description():
    text = "Inglés;Español;Tipo;Descripción en español\n"
    text += "Light;Luz;Hechizo;Alumbra.\nGuns;Cañones;Equipo;"
    after = read(text, ENGLISH).after
    assert (after.skills[2].description.es, after.skills[:2]) == ("Alumbra.", ENGLISH.skills[:2])


@pytest.mark.parametrize("save", [delimited, markdown])
def test_an_entry_whose_cells_sound_like_headers_is_not_lost(save):
    rows = [
        ["Spell", "College", "Duration"],
        ["Armor", "Protection", "1 min"],
        ["Shield", "Protection", "Special"],
    ]
    assert kinds(read(save([*rows, ["Glow", "Fire", "1 min"]]))) == [
        (x, "spell") for x in ("Armor", "Shield", "Glow")
    ]


def test_tables_side_by_side():
    twice = read("Item,Cost,Item,Cost\nAbacus,2,Ink,10\nAcid,25,,")
    assert [(x.name.read("en"), x.price) for x in twice.entries] == [
        ("Abacus", 2),
        ("Acid", 25),
        ("Ink", 10),
    ]
    assert kinds(read("Arma,Daño,,Armadura,RD\nDaga,1d4,,Cota,4")) == [
        ("Daga", "weapon"),
        ("Cota", "armor"),
    ]


def test_rows_with_no_damage_among_weapons_are_doubted():
    preview = read("Name,Damage\nSword,1d8\nShield,-\nHelmet,-\nNet,-")
    assert [kind for _, kind in kinds(preview)] == ["weapon", "shield?", "armor?", "weapon"]
    assert [each.row for each in preview.remarks if each.reason.code == "no_damage"] == [5]


def test_a_section_of_ammunition_ends_with_what_is_none():
    preview = read("Item,Cost\nAmmunition,\nArrows (20),1\nAntitoxin,50")
    assert [kind for _, kind in kinds(preview)] == ["ammunition", "gear?"]


def test_the_armor_tables_of_other_games():
    _, shield = read("Armor,Armor Class (AC),Price (sp)\nHide,12,100\nShield,+2,+50").entries
    assert (shield.shield_bonus, shield.price) == (2, 5)
    jacket, suit = read(
        "Item;Armor;Covers\nJacket (torso, arms);+1;\nSuit;+3;all except the head"
    ).entries
    assert (jacket.dr, {*jacket.covers}) == (1, {"torso", "vitals", "arm"})
    assert {*suit.covers} == {"neck", "torso", "vitals", "groin", "arm", "hand", "leg", "foot"}
