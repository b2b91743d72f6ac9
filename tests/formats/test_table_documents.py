"""Documents with prose, headings and several tables."""

import pytest

from charsheet.formats.preview import kind_of
from tests.formats.tables import read


def markdown(header, *rows):
    lines = [header, ",".join("---" for _ in header.split(",")), *rows]
    return "\n" + "".join(f"| {line.replace(',', ' | ')} |\n" for line in lines) + "\n"


def html(header, *rows, tag="th"):
    body = "".join(f"<tr><td>{row.replace(',', '<td>')}" for row in rows)
    return f"<table><tr><{tag}>{header.replace(',', f'<{tag}>')}{body}</table>"


def entries(content):
    return {row.name: row.entry for row in read(content).rows if row.is_imported}


def kinds(content):
    return {name: kind_of(entry) for name, entry in entries(content).items()}


@pytest.mark.parametrize("table", [markdown, html])
@pytest.mark.parametrize(
    "other",
    [
        ("d6,Encounter", "1,Wolves"),
        ("d6,Weather,Wind", "1,Rain,Calm"),
        ("See also,Maps", "Books,Core"),
        ("Yards,10,20,30", "Penalty,1,2,3"),
    ],
)
def test_another_table_is_never_more_rows_of_the_one_above(table, other):
    document = table("Item,Cost,Weight", "Rope,5,2") + table(*other)
    assert kinds(document) == {"Rope": "gear"}
    assert "no_name_column" in [each.reason.code for each in read(document).remarks]


def test_a_first_html_table_with_unknown_headers_is_not_dropped():
    document = html("Trinket,Weight", "Locket,1") + html("Weapon,Damage", "Axe,1d8")
    assert kinds(document) == {"Locket": "gear", "Axe": "weapon"}


def test_an_html_table_with_no_header_goes_on_with_the_one_above():
    document = html("Item,Cost", "Rope,$5") + html("Lamp,$8", "Tent,$40", tag="td")
    assert list(entries(document)) == ["Rope", "Lamp", "Tent"]


@pytest.mark.parametrize(
    ("table", "heading"),
    [(markdown, lambda n, text: f"{'#' * n} {text}\n"), (html, "<h{0}>{1}</h{0}>".format)],
)
def test_a_heading_gives_its_kind_only_until_its_section_ends(table, heading):
    def section(level, title, name):
        return heading(level, title) + table("Name,Cost,Weight", f"{name},5,2")

    armor = section(2, "Armor", "Jerkin") + section(3, "Heavy", "Hauberk")
    assert kinds(armor + section(2, "Camping", "Tent")) == {
        "Jerkin": "armor",
        "Hauberk": "armor",
        "Tent": "gear",
    }
    assert kinds(heading(2, "Spells") + section(2, "Camping", "Tent")) == {"Tent": "gear"}


def test_markdown_images_and_comments_are_no_text():
    shown = markdown("Icon,Weapon,![Damage](d.png)", "![A bow](a.png),![bow](b.png) Bow,1d6")
    ((name, bow),) = entries(f"{shown}<!--{markdown('Weapon,Damage', 'Draft,9d6')}-->").items()
    assert (name, str(bow.damage), bow.description.read("en")) == ("Bow", "1d6", "")


def test_the_gear_beside_gurps_weapons_is_in_pounds_too():
    gear = markdown("Item,Cost,Weight", "Blanket,$20,4")
    weapons = markdown("Weapon,Damage,Weight", "Mace,sw+3 cr,5")
    assert entries(gear + weapons)["Blanket"].weight == 2
    assert entries(gear)["Blanket"].weight == 4


@pytest.mark.parametrize(
    ("header", "figure"),
    [
        ("Bono a la CA", "+2"),
        ("KAC", "+2"),
        ("Stopping Power", "7"),
        ("slash_res", "2"),
        ("PD", "2"),
        ("Resistencia al fuego", "15%"),
    ],
)
def test_a_column_of_protection_under_any_usual_name_makes_armor(header, figure):
    assert kinds(f"Name,{header},Cost\nJerkin,{figure},20") == {"Jerkin": "armor"}


def test_a_column_of_words_headed_as_protection_holds_the_names_of_armor():
    assert kinds("Protección;Peso;Precio\nChaleco;3;100") == {"Chaleco": "armor"}


def test_a_bundle_of_arrows_among_weapons_is_ammunition():
    table = "Weapon,Damage,Cost\nBow,1d6,30\nArrows (20),-,1\nDarts (3),1d4,1\nDart gun,-,9"
    assert list(kinds(table).values()) == ["weapon", "ammunition", "weapon", "weapon"]


def test_a_bare_name_over_a_row_of_that_name_is_its_heading():
    rows = read(html("Armor,DR,Cost", "Mail,4,75", "Shield", "Shield,2,10")).rows
    assert [row.entry.price for row in rows if row.is_imported] == [75, 10]


def test_a_damage_type_cut_from_its_cell_is_a_change():
    first = read("Arma;Daño\nDaga;1d4 cortante\nMaza;1d6 contundente").after
    again = read("Arma;Daño\nDaga;1d4\nMaza;1d6 contundente", first)
    assert [row.outcome for row in again.rows] == ["changed", "same"]
    assert not again.after.items[0].attacks[0].damage_type
    assert read("Arma;Daño\nDaga;1d4\nMaza;1d6", first).after == first


def test_an_attack_cut_from_its_cell_is_a_change():
    first = read("Weapon;Damage\nSword;sw+1 cut / thr+1 imp").after
    again = read("Weapon;Damage\nSword;sw+1 cut", first).after
    assert [len(each.items[0].attacks) for each in (first, again)] == [2, 1]
    assert read("Weapon;Price\nSword;5", first).after.items[0].attacks == first.items[0].attacks
