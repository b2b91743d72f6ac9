"""The same table reads the same however it was saved, and a bad file gets a clear refusal."""

import csv
import re
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from charsheet.formats import archives, values
from charsheet.wording import explain
from rules.core.refusals import Refusal
from tests.formats.tables import (
    delimited,
    html,
    markdown,
    ods,
    ods_cell,
    ods_of,
    read,
    records,
    xlsx,
    zipped,
)

ROWS = [
    ["Arma", "Daño", "Peso", "Cargador", "Propiedades"],
    ["Puñal", "1d4", "0,5", "-", "Arrojadiza, Compacta"],
    ["Cañón de mano", "2d6+1", "12", "1.000", "Recarga 2"],
    ["Garrote", "1d6", "1,25", "-", "No letal"],
]
CLEAN = [
    ("Puñal", "1d4", Decimal("0.5"), None, ["thrown", "compact"]),
    ("Cañón de mano", "2d6+1", 12, 1000, ["reload"]),
    ("Garrote", "1d6", Decimal("1.25"), None, ["nonlethal"]),
]
MESSY = [
    ["Tabla 3: armas, del reino"],
    [],
    ROWS[0],
    ["Armas cortas"],
    *ROWS[1:3],
    [""] * 5,
    *ROWS[::3],
    ["* Solo de noche."],
]
CELLS = [cell for row in ROWS for cell in row]
SAVED = {
    **{f"separator {s!r}": delimited(ROWS, s) for s in ",;\t|"},
    **{
        encoding: delimited(ROWS, ";").encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "cp1252")
    },
    "all quoted": delimited(ROWS, quoting=csv.QUOTE_ALL),
    "old line ends": delimited(ROWS, lineterminator="\r"),
    "separator hint": "sep=;\n" + delimited(ROWS, ";"),
    "titles and sections": delimited(MESSY),
    "reversed columns": delimited([row[::-1] for row in ROWS]),
    "shouted headers": delimited(
        [["NOMBRE", "DANO", "PESO (KG)", "CARGADOR", "PROPIEDADES"], *ROWS[1:]]
    ),
    "English headers": delimited([["Weapon", "Dmg", "Wt.", "Shots", "Properties"], *ROWS[1:]]),
    "footnotes": delimited(
        [ROWS[0], *([f"{r[0]} [1]", f"{r[1]}*", f"{r[2]}†", *r[3:]] for r in ROWS[1:])]
    ),
    "from a chat": f"```csv\n{delimited(ROWS)}```\n",
    "markdown": markdown(ROWS),
    "markdown in a quotation": "".join(f"> {line}\n" for line in markdown(ROWS).splitlines()),
    "markdown, double spaced": markdown(ROWS).replace("\n", "\n\n"),
    "markdown with a gap": markdown(ROWS).replace("| Garrote", "\n| Garrote"),
    "markdown with links": markdown(
        [
            ROWS[0],
            ["[Puñal](https://example.org/a_(b))", "`1d4`", *ROWS[1][2:]],
            ["[[Armas|Ca&ntilde;ón de mano]]<sup>a</sup>", *ROWS[2][1:]],
            ROWS[3],
        ]
    ),
    "a Markdown table in a cell": delimited(
        [[*ROWS[0], "Notas"], *([*row, markdown(ROWS)] for row in ROWS[1:])]
    ),
    "html": html(ROWS),
    "json": records(ROWS),
    "xlsx": xlsx([["Léeme"], ["Nada que ver"]], [["", *row] for row in MESSY]),
    "ods": ods(MESSY),
    "a cell a line": "\n".join(CELLS),
    "a cell a line, spaced": "\n\n".join(CELLS),
    "a cell a line, with bars": "".join(f"{cell} |\n" for cell in CELLS),
    "a weapon in each column": delimited(list(zip(*ROWS, strict=True))),
    "a weapon in each column, in Markdown": markdown(
        [("", *(r[0] for r in ROWS[1:])), *list(zip(*ROWS, strict=True))[1:]]
    ),
    "split in two tables": markdown([row[:3] for row in ROWS])
    + markdown([[row[0], *row[3:]] for row in ROWS]),
    "lined up": "\n".join("".join(cell.ljust(16) for cell in row) for row in ROWS),
}


def summary(reading):
    return [
        (
            w.name.read("en"),
            w.attacks[0].damage,
            w.weight,
            w.magazine,
            [p.id for p in w.attacks[0].properties],
        )
        for w in reading.entries
    ]


@pytest.mark.parametrize("way", SAVED)
def test_the_same_table_saved_in_the_usual_ways(way):
    reading = read(SAVED[way])
    assert (summary(reading), reading.has_errors) == (CLEAN, False)


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850", "utf-16le", "utf-16be"])
def test_a_table_in_an_encoding_that_has_to_be_named(encoding):
    reading = read(delimited(ROWS, ";").encode(encoding), encoding=encoding)
    assert (summary(reading), reading.file_remarks) == (CLEAN, [])


def test_a_windows_file_keeps_its_apostrophe_and_says_how_it_was_read():
    reading = read("Name,Damage\nHunter’s bow,1d6".encode("cp1252"))
    assert [weapon.name.read("en") for weapon in reading.entries] == ["Hunter’s bow"]
    assert [explain(each.reason) for each in reading.remarks] == [
        "The file is not Unicode, and was read as Windows-1252."
    ]


def test_a_quotation_mark_swallows_no_row_silently():
    with pytest.raises(Refusal, match="open_quote"):
        read('Name,Notes\n"Axe,old\nMace,"new, heavy"\nBow,long\n')
    copied = read('Name\tDamage\n"Bessy" rifle\t2d6\n"Old axe\t1d6\n')
    assert [weapon.name.read("en") for weapon in copied.entries] == ['"Bessy" rifle', '"Old axe']


def test_a_markdown_cell_past_the_last_header_is_not_lost():
    (weapon,) = read("| Name | Damage |\n|---|---|\n| Axe | 1d6 | rusty |").entries
    assert "rusty" in weapon.description.read("en")


def test_a_number_in_a_workbook_is_never_taken_for_thousands():
    (weapon,) = read(xlsx([["Name", "Weight"], ["Dart", 1.125]])).entries
    assert weapon.weight == Decimal("1.125")


def formatted(cell, number_format):
    workbook, saved = Workbook(), BytesIO()
    workbook.active.append(["Weapon", "Weight", "Notes"])
    workbook.active.append(["Axe", cell, "Old_x000D_\nand rusty"])
    workbook.active["B2"].number_format = number_format
    workbook.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("number_format", ['0" lb"', r"0.0\ \l\b\s", '#,##0 "lb.";-0'])
def test_a_unit_in_the_number_format_counts(number_format):
    found = read(formatted(4, number_format))
    assert (found.entries[0].weight, found.remarks) == (2, [])


def test_excels_carriage_return_is_a_line_break():
    assert read(formatted(4, "0")).entries[0].description.read("en") == "Old\nand rusty"


def test_a_formula_with_no_stored_result_is_reported():
    (remark,) = read(formatted("=2*2", "0")).remarks
    assert (remark.row, remark.column, remark.reason.code) == (2, "Weight", "formula_not_stored")


def test_a_formula_reads_as_its_stored_result():
    with ZipFile(BytesIO(formatted("=2*2", '0" kg"'))) as saved:
        files = {name: saved.read(name) for name in saved.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    files[sheet] = re.sub(rb"</f><v ?(/>|></v>)", b"</f><v>4</v>", files[sheet])
    assert read(archives.pack(files.items())).entries[0].weight == 4


def test_ods_has_hidden_sheets_units_and_formulas_too():
    def table(style, *cells):
        header = "".join(map(ods_cell, ["Weapon", "Weight", "Price"]))
        rows = "".join(f"<table:table-row>{x}</table:table-row>" for x in (header, "".join(cells)))
        return f'<table:table table:style-name="{style}">{rows}</table:table>'

    hidden = '<style:table-properties table:display="false"/>'
    hiding = f'<style:style style:name="off">{hidden}</style:style>'
    pounds = '<table:table-cell office:value="4"><text:p>4 lb</text:p></table:table-cell>'
    formula = '<table:table-cell table:formula="of:=2*2"/>'
    found = read(
        ods_of(
            hiding
            + table("off", ods_cell("Draft"), pounds)
            + table("on", ods_cell("Axe"), pounds, formula)
        )
    )
    assert [(each.name.read("en"), each.weight) for each in found.entries] == [("Axe", 2)]
    assert [each.reason.code for each in found.remarks] == ["formula_not_stored"]


def test_several_tables_with_their_own_columns():
    text = markdown([["Arma", "Peso"], ["Maza", "2"]]) + markdown(
        [["Daño", "Arma"], ["1d8", "Arco"]]
    )
    assert summary(read(text)) == [("Maza", "", 2, None, []), ("Arco", "1d8", None, None, [])]


@pytest.mark.parametrize(
    "text",
    [
        "Nombre\nDaga\nMaza",
        "Daga\nMaza",
        '["Daga", "Maza"]',
        '{"Daga": {"daño": "1d4"}, "Maza": {"daño": "1d6"}}',
    ],
)
def test_only_the_name_is_required(text):
    assert [weapon.name.read("en") for weapon in read(text).entries] == ["Daga", "Maza"]


REFUSED = {
    "file_empty": b" \n",
    "file_too_large": bytes(10 * 2**20 + 1),
    "table_too_long": b"Name,Damage\n" + b"Axe,1d6\n" * 20_001,
    "too_many_columns": b"Name,Damage" + b",x" * 100,
    "cell_too_long": b"| Name | Damage |\n|---|---|\n|" + b"-" * 100_000 + b"x|",
    "not_text": b"\x89PNG\r\n\x1a\n\x00\x00\x01",
    "pdf_file": b"%PDF-1.7",
    "old_workbook": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "bad_workbook": SAVED["xlsx"][:900],
    "workbook_too_large": zipped("content.xml", bytes(101 * 2**20)),
    "file_truncated": SAVED["json"][:50],
    "too_deep": b"[" * 5000 + b"]" * 5000,
    "open_quote": b'Name,Damage\n"Axe,1d6\nMace,1d8\n',
    "markdown_too_large": b"| Name | Damage |\n|---|---|\n" + (b"|" * 100 + b"\n") * 3_000,
    "ragged_paste": "\n".join(cell for cell in CELLS if cell != "-"),
}


@pytest.mark.parametrize("code", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_by_cause(code):
    with pytest.raises(Refusal, match=code):
        read(REFUSED[code])


@st.composite
def damaged_files(draw):
    saved = draw(st.sampled_from(list(SAVED.values())))
    content = saved.encode() if isinstance(saved, str) else saved
    at, cut = draw(st.integers(0, len(content))), draw(st.integers(0, 9))
    junk = st.binary(max_size=6) | st.text('0123456789d+-x/(),.;|"\n\t½<[{', max_size=9).map(
        str.encode
    )
    return content[:at] + draw(junk) + content[at + cut :]


@settings(max_examples=400)
@given(st.binary() | damaged_files())
def test_any_bytes_give_a_result_or_a_clear_error(content):
    try:
        reading = read(content)
    except Refusal as refusal:
        reasons = [refusal]
    else:
        assert reading.entries or reading.has_errors
        assert [values.load(type(x), values.dump(x)) for x in reading.entries] == reading.entries
        reasons = [remark.reason for remark in reading.remarks]
    assert all(map(explain, reasons))


WILD = Path(__file__).parents[3] / "shared" / "weapon-tables"
WILD_COUNTS = {
    "es_dnd5e.md": 37,
    "es_ose.md": 22,
    "es_savage_ametralladoras.md": 7,
    "es_dnd35_latin1.json": 68,
    "en_dnd5e.csv": 36,
    "en_runequest_noheader.csv": 60,
    "gurps_long_arms.md": 5,
    "gurps_energy.md": 3,
}

# Other people's tables stay out of the project, and are read only where they lie beside it.
if WILD.is_dir():

    @pytest.mark.parametrize(("name", "count"), list(WILD_COUNTS.items()))
    def test_tables_from_the_wild(name, count):
        reading = read((WILD / name).read_bytes())
        assert (len(reading.entries), reading.has_errors) == (count, False)
