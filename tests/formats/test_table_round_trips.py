"""An exported workbook loses no text, and no edit to it is lost."""

import shutil
import subprocess
from dataclasses import fields, replace
from functools import cache
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from charsheet.formats.tables.export import write_csv, write_xlsx
from charsheet.formats.tables.vocabulary.headers import field_of
from charsheet.supplements.services.bundled import read_bundled
from rules.catalogue.supplements import Supplement
from rules.core import limits
from rules.core.text import Text
from rules.entries import EntryModifier
from rules.gear import Item
from tests.formats.tables import edited, read

BUNDLED = {each.id: each for each in read_bundled()}
LONG = ("Una línea larga. " * 900 + "\n\n") * 13
AWKWARD = Supplement(
    name=Text("S"),
    items=tuple(
        Item(id=f"i{at}", name=Text(es=f"Cosa {at}"), description=Text(es=words))
        for at, words in enumerate(
            (
                LONG[: limits.PROSE_LENGTH].strip(),
                "a_x000D_b _x005F_ x005F_ _x0041_ _x41_",
                "a\uffffb\ufffe\x07c\r\nd",
                "=1+1",
                "'quoted",
                "007",
                " two  spaces\tand a tab ",
                "🗡 e\u0301 <b>&amp;</b>",
            )
        )
    ),
)


def converted(content, extension, folder):
    """The workbook as LibreOffice saves it."""
    if not shutil.which("localc"):
        pytest.skip("LibreOffice Calc is not installed")
    (folder / "sent.xlsx").write_bytes(content)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["localc", profile, "--headless", "--convert-to", extension, "--outdir", "saved"]
    subprocess.run([*command, "sent.xlsx"], cwd=folder, check=True, capture_output=True)
    return (folder / "saved" / f"sent.{extension}").read_bytes()


def assert_nothing_changes(content, supplement):
    again = read(content, supplement)
    assert (again.after, again.remarks) == (supplement, [])
    assert set(read(content).after.items) == set(supplement.items)


@pytest.mark.parametrize("language", ["en", "es"])
def test_awkward_text_comes_back(language):
    assert_nothing_changes(write_xlsx(AWKWARD, language), AWKWARD)


def test_the_cells_alone_hold_a_long_text_and_what_looks_like_an_escape():
    workbook, saved = load_workbook(BytesIO(write_xlsx(AWKWARD, "es"))), BytesIO()
    workbook.remove(workbook.worksheets[-1])
    workbook.save(saved)
    long, escaped, *_ = read(saved.getvalue()).entries
    assert [long.description, escaped.description] == [x.description for x in AWKWARD.items[:2]]


def test_awkward_text_changes_nothing_as_csv():
    arms = replace(AWKWARD, items=tuple(replace(x, kind="weapon") for x in AWKWARD.items))
    assert read(write_csv(arms, "es"), arms).after == arms


@pytest.mark.slow
@pytest.mark.parametrize("extension", ["xlsx", "ods"])
def test_the_round_trip_through_libreoffice(extension, tmp_path):
    # LibreOffice takes minutes to lay out the longest description that there may be.
    long = replace(AWKWARD.items[0], description=Text(es=LONG[:32_000].strip()))
    supplement = BUNDLED["medieval"].with_entries(
        (long, *AWKWARD.items[1:], *BUNDLED["magic"].skills, *BUNDLED["core"].traits)
    )
    content = converted(write_xlsx(supplement, "es"), extension, tmp_path)
    assert_nothing_changes(content, supplement)


@pytest.mark.slow
def test_a_supplement_longer_than_a_table_may_be_comes_back():
    items = tuple(Item(id=f"i{at}", name=Text(f"Thing {at}")) for at in range(21_000))
    supplement = Supplement(name=Text("S"), items=items)
    assert read(write_xlsx(supplement, "en"), supplement).outcomes == {"same": 21_000}


@pytest.mark.parametrize("stored", [Text(en="Daga"), Text(es="Daga"), Text("Daga", "Daga")])
@pytest.mark.parametrize(
    ("language", "tab", "header"), [("es", "Objetos", "Nombre"), ("en", "Gear", "Name")]
)
def test_a_name_with_no_translation_is_renamed_for_everyone(stored, language, tab, header):
    supplement = Supplement(name=Text("S"), items=(Item(id="a", name=stored),))
    content = edited(write_xlsx(supplement, language), tab, "Daga", **{header: "Puñal"})
    (item,) = read(content, supplement).after.items
    assert (item.name.read("en"), item.name.read("es")) == ("Puñal", "Puñal")


def test_an_edit_that_can_change_nothing_is_said():
    content = edited(write_xlsx(SMALL, "en"), "Weapons", "Dagger", Hands=None)
    assert [x.reason.code for x in read(content, SMALL).remarks] == ["edit_changes_nothing"]


def small_supplement():
    """An entry of each kind in both languages, and one in a single language."""
    medieval, core = BUNDLED["medieval"], BUNDLED["core"]
    items = {x.kind: x for x in reversed(medieval.items)}.values()
    typed = read("Nombre;Daño;Tipo de daño;Notas\nFaca;1d4;tajante;Forjada. Maldita.").entries
    modifier = EntryModifier(id="fine", name=Text("Fine", "Fina"), cost="+10%")
    learned = (core.skills[0], core.traits[0], modifier, BUNDLED["magic"].skills[0])
    blank = Supplement(name=Text("S"), materials=medieval.materials[:4])
    return blank.with_entries((*items, *typed, *learned)).borrow_from(medieval, [*items])


SMALL = small_supplement()
WORDS = ("Otra cosa", "Something else")
FIGURES = (7, 4)
# For each field, two values that it can take: one is sure to differ from what the cell holds.
VALUES = {
    "damage": ("3d4", "2d8+1d4"),
    "quality": (5, 4),
    "hands": (1, 2),
    "mode": ("melee", "ranged"),
    "places": ("neck", "legs"),
    "attribute": ("HT", "ST"),
    "difficulty": ("VH", "E"),
    "defaults": ("HT-1", "ST-1"),
    "control": ("Frequency", "Self-control"),
    "applies_to": ("Gear", "Traits"),
    "properties": ("Silent", "Burst 2"),
    "takes_number": ("yes", "no"),
    **dict.fromkeys(("integrity", "length", "max_range", "weight", "magazine", "price"), FIGURES),
    **dict.fromkeys(("accuracy", "parry", "minimum_st", "dr", "shield_bonus"), FIGURES),
    **dict.fromkeys(("cost_per_level", "max_level"), FIGURES),
}


@cache
def exported(language):
    content = write_xlsx(SMALL, language)
    cells = [
        (sheet.title, cell.coordinate, field_of(header.value))
        for sheet in load_workbook(BytesIO(content)).worksheets[:-1]
        for header, *column in sheet.iter_cols()
        for cell in column
        if field_of(header.value) != "id"
    ]
    return content, cells


def differences(old, new):
    """The names of the fields that differ between two entries, or between their first attacks."""
    names = [x.name for x in fields(old) if getattr(old, x.name) != getattr(new, x.name)]
    return differences(old.attacks[0], new.attacks[0]) if names == ["attacks"] else names


def is_one_change(language, tab, coordinate, value):
    workbook, saved = load_workbook(BytesIO(exported(language)[0])), BytesIO()
    workbook[tab][coordinate] = value
    workbook.save(saved)
    preview = read(saved.getvalue(), SMALL)
    rows = [row for row in preview.rows if row.outcome not in ("same", "part")]
    if not rows:
        return bool(preview.remarks) and value is None
    # The weapons of a renamed material take its new name.
    (row,) = [row for row in rows if row.kind == "material"] or rows
    if row.failed:
        return value is None
    assert len(differences(row.replaces, row.entry)) == 1
    assert read(saved.getvalue(), preview.after).after == preview.after
    return True


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.slow
@settings(max_examples=60)
@given(data=st.data())
def test_any_one_edit_to_any_cell_is_exactly_one_change(language, data):
    check_cell(language, *data.draw(st.sampled_from(exported(language)[1])))


def check_cell(language, tab, coordinate, field):
    """Give a cell other values, shorten it and empty it. An edit that can't be made is said."""
    old = load_workbook(BytesIO(exported(language)[0]))[tab][coordinate].value
    others = (
        ("+7%", "+4%")
        if tab.startswith("Modifi") and field == "weight"
        else VALUES.get(field, WORDS)
    )
    assert any(is_one_change(language, tab, coordinate, x) for x in others if x != old)
    if old is not None:
        assert is_one_change(language, tab, coordinate, None)
    if field.startswith(("name", "notes")) and old:
        assert is_one_change(language, tab, coordinate, old[:-1].strip())
