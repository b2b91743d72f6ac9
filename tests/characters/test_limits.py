"""Input that could stall the site, or that could be stored and then not be opened."""

import json
from dataclasses import replace
from decimal import Decimal

import pytest

from charsheet.characters.models import Character
from charsheet.characters.store import rows
from charsheet.formats import values
from charsheet.formats.decoding import read_json
from charsheet.ui.markdown import markdown
from rules import character as game
from rules.core.refusals import Refusal
from rules.core.text import Text
from tests.characters.test_files import ANA, imported, upload
from tests.formats.gcs import modifier, row, sheet_file, skill
from tests.pages import shown
from tests.rules import sheets


def own_file(**body):
    return json.dumps({"format": "charsheet-character", "version": 1, **body}).encode()


def with_item(**entry):
    return own_file(build={"items": {"a": {"entry": {"name": {"en": "Feather"}, **entry}}}})


def group_of(traits, modifiers):
    children = [row("t", "Gift", base_points=1) for _ in range(traits)]
    enhancements = [modifier("+1%") for _ in range(modifiers)]
    return sheet_file(traits=[row("T", "Powers", children=children, modifiers=enhancements)])


def entangled():
    loose = [{"type": "skill_bonus", "selection_type": "skills_with_name", "amount": 1}] * 500
    skills = [skill(f"Lore {n}") for n in range(1000)]
    return sheet_file(traits=[row("t", "Gift", features=loose)], skills=skills)


REFUSED = {
    "up to 10000 modifiers": lambda: group_of(traits=300, modifiers=500),
    "too many bonuses": entangled,
    "bonuses.0": lambda: with_item(bonuses=[{"to": "atribute"}] * 2000),
    "more than 400000 values": lambda: b'{"traits": [' + b"{}," * 400_000 + b"{}]}",
    "up to 1000 characters": lambda: with_item(name={"en": "a" * 200_000}),
    "up to 200 blanks": lambda: sheet_file(
        traits=[row("t", "Gift", local_notes="@a@" * 201, replacements={"a": "b" * 200})]
    ),
    "at most 1000 rows": lambda: sheet_file(traits=[{}] * 190_000),
    "have the id “st”": lambda: own_file(
        wishes={"st": {"section": "skills", "target": 1, "skill": {"entry": {"name": {"en": "a"}}}}}
    ),
    "wishes.w": lambda: own_file(wishes={"w": {"section": "spells"}}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_past_a_limit_is_refused_by_name(client, user, cause):
    assert cause in shown(upload(client, REFUSED[cause]()), ".refusal")
    assert not Character.objects.exists()


def test_a_group_just_within_the_limit_is_worked_out(client, user):
    assert imported(client, group_of(traits=99, modifiers=100)).sheet.points.spent == 99 * 2


def test_a_weight_too_small_to_write_out_is_nothing(client, user):
    feather = imported(client, with_item(weight="1e-99999999"))
    assert feather.sheet.physique.load.value == 0
    assert feather.get().status_code == 200


def test_a_wish_for_nothing_is_dropped(client, user):
    wishing = imported(client, own_file(wishes={"w": {"section": "skills"}}, in_play=True))
    assert (wishing.get().status_code, wishing.sheet.character.wishes) == (200, {})


def test_a_name_that_was_stored_before_the_limit_still_opens_and_changes(builder):
    long = sheets.skill("a" * 200_000, specialization="b")
    stored = game.Character(game.Profile("Bruna"), game.Build(skills={"long": long}))
    rows.save(builder.record, replace(stored, build=game.Build()), stored)
    assert builder.post("skills/long/step/", steps="1").status_code == 200
    assert builder.get("history/").status_code == 200
    assert builder.sheet.skills["long"].row.points == 2


def test_a_long_name_is_refused_as_data_too(builder):
    key = builder.add("skills", "stealth")
    entry = values.dump(replace(builder.sheet.skills[key].row.entry, name=Text("a" * 1001)))
    assert "up to 1000" in builder.post(f"skills/{key}/data/", json=json.dumps(entry)).text


def test_links_by_reference_work_until_they_would_swamp_the_page(builder):
    assert markdown("[a]: /b\n\n[a]") == '<p><a href="/b">a</a></p>\n'
    notes = f"[a]: /{'b' * 160_000}\n\n{'[a]' * 9_000}"
    assert builder.post("notes/", notes=notes).status_code == 200
    assert len(builder.get().content) < 1_000_000


def test_a_table_works_until_its_padding_would_swamp_the_page():
    assert "<td>b</td>" in markdown("|a|\n|-|\n|b|")
    wide = "|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "b\n" * 250 + "\n"
    assert len(markdown(wide * 100)) < 2 * len(wide * 100)


def test_json_is_read_without_what_a_database_would_refuse():
    assert read_json(r'{"a\u0000": ["\ud800b", "\ud83c\udfb2", 1.5]}') == {
        "a": ["b", "🎲", Decimal("1.5")]
    }
    with pytest.raises(Refusal, match="too_deep"):
        read_json("[" * 150 + "1" + "]" * 150)


def test_reloading_a_report_imports_nothing_more(client, user):
    report = upload(client, ANA).redirect_chain[0][0]
    assert shown(client.get(report), ".report h2") == "Ana"
    assert Character.objects.count() == 1
    Character.objects.all().delete()
    assert "since been deleted" in shown(client.get(report), ".report")


def test_too_many_files_are_told_the_limit(client, user):
    assert "up to 100 files and 128 MB" in shown(upload(client, *[b"{}"] * 101), "main")
