"""Other people's GCS files stay out of the project, and are tried only where they lie beside it."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from charsheet.formats.character_file import read_character, write_character
from charsheet.formats.decoding import read_json
from charsheet.formats.gcs.read.stored_results import compare_results
from charsheet.formats.gcs.spellings import NO_WEIGHT
from charsheet.formats.gcs.write.sheets import write_sheet
from charsheet.formats.results import sheet_results
from rules.character import Ledger
from rules.sheet import compute
from tests.characters.test_files import imported
from tests.characters.test_templates import Steps, import_templates
from tests.formats.gcs_contract import LETTERS, checked, flatten, without
from tests.formats.tables import read as read_table
from tests.formats.test_gcs_writing import NOW
from tests.formats.test_table_exports import assert_it_comes_back
from tests.pages import HTMX, select, texts
from tests.rules.test_best_buys import TALENTS, assert_same_as_trying_everything

SHARED = Path(__file__).parents[2] / "shared" / "gcs"
LIBRARY = SHARED / "library"
# Each stores one figure that GCS's current rules don't give.
KNOWN = ("Basic Thief", "Swashbuckler", "Kamaitachi")
# Stored results, what only Game Aid reads, and a flag that means nothing on what is not carried.
NOT_COMPARED = ("calc", "level", "adjusted_level", "categories", "container_type", "equipped")
MOST_FIXES = 20


def a_few_always(paths):
    """Every tenth, and with --thorough all."""
    return [
        pytest.param(path, id=path.stem, marks=[pytest.mark.thorough] * bool(at % 10))
        for at, path in enumerate(sorted(paths))
    ]


def rows_of(sheet):
    """With no zeros, which GCS may leave out, nor the old keys that Game Aid needs."""
    for row in (row for listed in LETTERS for row in flatten(sheet.get(listed))):
        kept = {
            key: each for key, each in row.items() if each and key not in ("weight", "children")
        }
        kept["modifiers"] = without(row.get("modifiers", []), "notes")
        kept["defaulted_from"] = without(row.get("defaulted_from"), "points")
        kept["base_weight"] = row.get("base_weight", "").replace(NO_WEIGHT, "").removesuffix(" lb")
        yield without(kept, *NOT_COMPARED)


if LIBRARY.is_dir():

    @pytest.mark.parametrize("path", a_few_always(LIBRARY.rglob("*.gcs")))
    def test_a_sheet_is_the_same_from_the_database_and_from_its_export(client, user, path):
        content = path.read_bytes()
        stored, read = imported(client, content), read_character(content)
        assert stored.get().status_code == 200
        exported = read_character(stored.get("export.json").getvalue()).character
        assert (exported.build, exported.play) == (read.character.build, read.character.play)

    @pytest.mark.parametrize("path", a_few_always(LIBRARY.rglob("*.gcs")))
    def test_a_sheet_goes_through_our_file_and_back_to_gcs_whole(path):
        content = path.read_bytes()
        read = read_character(content)
        sheet = compute(read_character(write_character(read.character, None)).character)
        assert sum(each.differs for each in read.compare_with(sheet)) == (path.stem in KNOWN)
        written = checked(write_sheet(sheet, None, "en", "", NOW))
        assert list(rows_of(written)) == list(rows_of(json.loads(content)))
        ours = compare_results(read_json(json.dumps(written)), sheet_results(sheet))
        assert not any(each.differs for each in ours)

    @pytest.mark.thorough
    @pytest.mark.parametrize("path", sorted(LIBRARY.rglob("*.gcs"))[::20], ids=lambda x: x.stem)
    def test_a_sheets_best_buys_are_what_trying_every_purchase_gives(path):
        character = read_character(path.read_bytes()).character
        budget = max(compute(character).points.spent, 0) + 20
        sheet = compute(replace(character, ledger=Ledger(starting_points=budget)))
        assert_same_as_trying_everything(sheet, {}, TALENTS)

    @pytest.mark.parametrize(
        "path", sorted(SHARED.rglob("*.[aes][dkpq][lmpq]")), ids=lambda path: path.name
    )
    @pytest.mark.slow
    def test_a_library_imports(client, user, path):
        draft = client.post(
            "/import/", {"file": SimpleUploadedFile(path.name, path.read_bytes())}
        ).url
        assert texts(client.get(draft), ".refusal") == []
        assert texts(client.post(draft + "finish/", follow=True), "#entries .listed")

    @pytest.mark.parametrize("path", a_few_always(SHARED.rglob("*.[aes][dkpq][lmpq]")))
    def test_a_library_goes_to_a_workbook_and_back_unchanged(path):
        assert_it_comes_back(
            read_table(path.read_bytes()).after, "es" if path.suffix == ".eqp" else "en"
        )

    @pytest.mark.parametrize("path", a_few_always(SHARED.rglob("*.gct")))
    def test_a_suggested_template_can_start_play_or_says_what_is_left(builder, path):
        builder.post("points/starting/", value=2000)
        import_templates(builder.client, Shared=path.read_bytes())
        steps = Steps(builder, "shared")
        if not select(steps.page, "#apply"):
            steps.press("suggest_all")
        warned = texts(steps.page, "#left-to-do li")
        assert texts(steps.press("apply"), ".refusal") == []
        assert len(builder.sheet.character.build.templates) == 1
        assert builder.get().status_code == 200
        page = builder.get("checklist/")
        assert texts(page, ".problem span") == warned
        for _ in range(MOST_FIXES):
            if not (fixes := select(page, ".problem button")):
                break
            page = builder.client.post(fixes[0].attributes["formaction"], headers=HTMX)
        assert texts(page, "#confirm") == ["Start play"]
        builder.post("state/", in_play="true")
        assert builder.sheet.character.in_play

    def test_the_wizard_meets_its_prerequisites_within_its_250_points(builder):
        path = SHARED / "templates" / "Dungeon Fantasy RPG" / "Classes" / "Wizard.gct"
        import_templates(builder.client, Wizard=path.read_bytes())
        builder.post("points/starting/", value=250)
        wizard = Steps(builder, "wizard")
        wizard.press("suggest_all")
        wizard.press("apply")
        assert (builder.sheet.problems, builder.sheet.points.unspent) == ((), 30)

    def test_an_elf_wizard_has_one_magery_and_the_points_for_its_spells(builder):
        folder = SHARED / "templates" / "Dungeon Fantasy RPG"
        files = {"Elf": folder / "Races/Elf.gct", "Wizard": folder / "Classes/Wizard.gct"}
        import_templates(builder.client, **{name: x.read_bytes() for name, x in files.items()})
        builder.post("points/starting/", value=300)
        Steps(builder, "elf").press("apply")
        wizard = Steps(builder, "wizard")
        wizard.press("suggest_all")
        wizard.press("apply", spends_the_rest="on")
        sheet = builder.sheet
        (magery,) = (line for line in sheet.traits.values() if line.name.en == "Magery")
        assert magery.points.value == 5 + 10 * magery.level
        assert (sheet.problems, sheet.points.unspent) == ((), 30)
