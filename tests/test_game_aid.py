"""Exports, through the importer and the damage parser of Foundry's GURPS Game Aid.

They stay out of the project, and are run only where they lie beside it. They need Node.
"""

import json
import os
import subprocess

import pytest

from charsheet.characters.services.bestiary import all_creatures
from charsheet.characters.services.files import export_to_gcs
from charsheet.formats.character_file import read_character
from charsheet.formats.gcs.write.sheets import write_sheet
from rules.sheet import compute
from tests.formats.test_gcs_game_aid import LOADS, loaded_with
from tests.formats.test_gcs_writing import NOW, built_of
from tests.supplements.test_archetypes import ARCHETYPES, archetype, create
from tests.test_gcs_library import SHARED

# It finds its modules only by their real paths.
IMPORTER = (SHARED / "foundry" / "import").resolve()
# Game Aid's types that don't multiply injury.
PLAIN_TYPES = {"burn", "cr", "dmg", "pi"}


def export(sheet, language="en"):
    return write_sheet(sheet, None, language, "seed", NOW)


def through_game_aid(folder, files):
    """Return what Game Aid makes of each file, which it must import without an error."""
    paths = [folder / f"{at}.gcs" for at in range(len(files))]
    for path, content in zip(paths, files, strict=True):
        path.write_bytes(content)
    # It installs its tools on first use, so each of pytest's workers gets a folder of its own.
    env = os.environ | {"XDG_CACHE_HOME": str(folder.parent)}
    run = subprocess.run([IMPORTER, *paths], env=env, capture_output=True, text=True, timeout=900)
    actors = [json.loads(line) for line in run.stdout.splitlines()]
    assert [(each["name"], each["errors"]) for each in actors if not each["ok"]] == []
    assert len(actors) == len(files), run.stderr
    return actors


def figures_there(actor):
    system = actor["system"]
    levels = [step["level"] for step in system["encumbrance"].values() if step["current"]]
    return actor["name"], levels[:1], system["currentdodge"]


def figures_here(sheet):
    body = sheet.physique
    return sheet.character.profile.name, [body.encumbrance], body.dodge.value


def assert_game_aid_plays(sheet, actor):
    """It has the sheet's load, Dodge, Parry and attacks, and applies each one's damage."""
    system = actor["system"]
    attacks = [*system["melee"].values(), *system["ranged"].values()]
    assert figures_there(actor) == figures_here(sheet)
    assert system["currentmove"] == sheet.physique.move.value
    assert system["equippedparry"] == (sheet.parry.parry.value if sheet.parry else 0)
    assert sorted(int(each["import"]) for each in attacks) == sorted(
        line.level.value if line.level else 0 for line in sheet.attacks.values()
    )
    applied = [each for each in attacks if actor["damage"][each["damage"]] == "damage"]
    assert len(applied) == sum(bool(line.damage) for line in sheet.attacks.values())
    assert {each["damage"].split()[1] for each in applied} <= PLAIN_TYPES
    assert all(each["rcl"] for each in system["ranged"].values() if int(each["rof"]) > 1)


if IMPORTER.is_file():

    @pytest.mark.slow
    def test_every_bundled_entry_archetype_and_creature_plays(client, user, tmp_path):
        made = [create(client, archetype(*each), starting_points=150) for each in ARCHETYPES]
        others = [compute(built_of()), *(each.bundled for each in all_creatures(user))]
        sheets = [*(sheet for _, sheet in made), *others]
        for language in ("en", "es"):
            files = [export_to_gcs(*each, language) for each in made]
            files += [export(sheet, language) for sheet in others]
            for sheet, actor in zip(sheets, through_game_aid(tmp_path, files), strict=True):
                assert_game_aid_plays(sheet, actor)

    def test_awkward_loads_give_the_right_encumbrance(tmp_path):
        files = [export(loaded_with(equipment)) for equipment, _ in LOADS.values()]
        found = [figures_there(actor)[1:] for actor in through_game_aid(tmp_path, files)]
        assert found == [([level], 8 - level) for _, level in LOADS.values()]

    @pytest.mark.thorough
    def test_every_real_sheet_has_its_load_and_dodge(tmp_path):
        paths = sorted(SHARED.rglob("*.gcs"))
        sheets = [compute(read_character(path.read_bytes()).character) for path in paths]
        actors = through_game_aid(tmp_path, [export(sheet) for sheet in sheets])
        pairs = zip(map(figures_there, actors), map(figures_here, sheets), strict=True)
        # Game Aid calls a sheet with no name by its file.
        assert [(there, here) for there, here in pairs if there[1:] != here[1:]] == []
