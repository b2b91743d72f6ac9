"""What a change to a supplement does to the sheets that drew on it."""

import pytest

from tests.pages import HTMX, form_values, shown


@pytest.fixture
def supplement(table):
    table.gm.post("/supplements/modern/copy/")
    record = table.gm_member.user.supplements.get()
    table.send("settings/", supplements=[record.pk])
    table.player.add("items", "service-pistol")
    return record


def problems(table):
    return [each.code for each in table.player.sheet.problems]


def test_deleting_a_supplement_blocks_no_sheet(table, supplement):
    table.gm.post(supplement.get_absolute_url() + "delete/")
    table.player.post("submit/")
    table.player.record.refresh_from_db()
    assert (problems(table), table.player.record.review) == ([], "submitted")
    assert "Service Pistol is a custom entry" in table.review().text


def test_what_was_approved_stays_allowed_when_its_supplement_no_longer_is(table, supplement):
    table.approve()
    table.send("settings/", supplements=[])
    assert problems(table) == []


def test_what_was_not_approved_is_then_a_problem(table, supplement):
    table.send("settings/", supplements=[])
    (problem,) = table.player.sheet.problems
    assert (problem.code, problem.arguments["name"].en) == ("supplement_excluded", "Service Pistol")


def test_an_open_sheet_learns_of_an_update(table, supplement, django_capture_on_commit_callbacks):
    player = table.player
    player.record.refresh_from_db()
    poll = {"data": {"seen": player.record.revision}, "headers": HTMX}
    assert player.client.get(player.url, **poll).status_code == 204
    url = supplement.entries.get(key="service-pistol").get_absolute_url() + "edit/"
    with django_capture_on_commit_callbacks(execute=True):
        table.gm.post(url, form_values(table.gm.get(url)) | {"price": "1"})
    assert shown(player.client.get(player.url, **poll), "#updates") == "1 update"
