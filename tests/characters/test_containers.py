"""Removing a row that holds others, and adding a library's modifiers."""

import pytest

from charsheet.supplements.models import Entry
from tests.characters.test_templates import Steps, import_templates
from tests.formats.gcs import library_file, row
from tests.formats.gct import folk
from tests.pages import HTMX, import_supplement, select, shown, texts


@pytest.fixture
def dwarf(builder):
    import_templates(builder.client, Dwarf=folk("Dwarf"))
    Steps(builder, "dwarf").press("apply")
    return next(iter(builder.sheet.traits))


@pytest.mark.parametrize(("answer", "left"), [("remove", []), ("keep", ["Hardy", "Stubborn"])])
def test_removing_a_container_asks_whether_its_contents_go_too(builder, dwarf, answer, left):
    asked = builder.post(f"traits/{dwarf}/remove/")
    assert shown(asked, "#contents") == "Hardy, Stubborn"
    assert len(builder.sheet.traits) == 3
    builder.post(f"traits/{dwarf}/remove/", contents=answer)
    assert [line.name.en for line in builder.sheet.traits.values()] == left
    builder.post("undo/")
    assert len(builder.sheet.traits) == 3


@pytest.fixture
def luck(builder):
    listed = (row("m", name, cost_adj="+50%") for name in ("Lasting", "Subtle"))
    import_supplement(builder.client, library_file(*listed))
    return builder.add("traits", "luck")


def test_a_librarys_modifier_is_added_once(builder, luck):
    lasting = Entry.objects.get(kind="modifiers", name_en="lasting").pk
    add = f"traits/{luck}/modifiers/add/{lasting}/"
    builder.post(add)
    assert shown(builder.post(add), ".refusal") == "It already has the modifier Lasting."
    builder.post(f"traits/{luck}/modifiers/0/")
    builder.post(add)
    assert [each.enabled for each in builder.sheet.traits[luck].row.entry.modifiers] == [True]


def test_typing_redraws_only_the_modifiers_that_are_offered(builder, luck):
    headers = {**HTMX, "HX-Trigger": "modifier-filter"}
    found = builder.client.get(f"{builder.url}traits/{luck}/", {"q": "sub"}, headers=headers)
    assert texts(found, ".result b") == ["Subtle (+50%)"]
    assert not select(found, "input")
