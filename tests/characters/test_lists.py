"""A list's one form, and the controls that come with an opened row."""

import pytest
from django.test import Client

from tests.pages import HTMX, form_values, select, shown, texts


def send(builder, section, shown_form, **typed):
    """Send a list as a browser without JavaScript does, with text typed in some rows' fields."""
    fields = {name: typed.get(name.partition("/")[0], value) for name, value in shown_form.items()}
    return builder.client.post(f"{builder.url}{section}/", fields, follow=True)


def test_a_list_saves_what_was_typed_in_it_as_one_action(builder):
    page = send(builder, "attributes", form_values(builder.get(), "#attributes"), st="12", iq="11")
    assert texts(page, "#level-st, #level-iq, #level-will, #level-hp") == ["12", "11", "11", "12"]
    assert shown(builder.post("undo/"), "#unspent") == "100"


def test_a_stale_list_leaves_alone_what_was_not_typed(builder):
    stealth, knife = builder.add("skills", "stealth"), builder.add("skills", "knife")
    stale = form_values(builder.get(), "#skills [data-rows]")
    builder.post(f"skills/{knife}/level/", value="13")
    page = send(builder, "skills", stale, **{stealth: "12"})
    assert (shown(page, f"#level-{stealth}"), shown(page, f"#level-{knife}")) == ("12", "13")


def test_a_list_sets_a_self_control_number(builder):
    key = builder.add("traits", "overconfidence")
    send(builder, "traits", form_values(builder.get(), "#traits [data-rows]"), **{key: "6"})
    assert builder.sheet.traits[key].row.control == 6


def test_a_mistyped_figure_is_refused_in_its_row_and_nothing_is_saved(builder):
    form = form_values(builder.get(), "#attributes")
    page = send(builder, "attributes", form, st="12", dx="lots", iq="12")
    assert shown(page, "#at-dx .refusal") == "“lots” is not a number."
    assert shown(page, "#unspent") == "100"


def test_too_many_typed_figures_are_refused(builder):
    page = builder.post("skills/", **{f"row{n}/level/?was=9": "10" for n in range(51)})
    assert shown(page, ".refusal") == "Change at most 50 figures at once."


@pytest.fixture
def gear(builder):
    return builder.add("items", "torch"), builder.add("items", "mace")


def test_opening_an_item_sends_its_controls_and_no_other_row(builder, gear):
    torch, mace = gear
    page = builder.get()
    assert not select(page, "#item-rows :is(button, input, select)")
    headers = {**HTMX, "Shown-Revision": select(page, "#sheet")[0].attributes["data-revision"]}
    opener = select(page, f"#at-{torch} .opener")[0].attributes["href"]
    reply = builder.client.get(opener.partition("#")[0], headers=headers)
    assert shown(reply, f"[open] #level-{torch}") == "1"
    assert len(select(reply, f":is(#at-{mace}, #attributes)[data-unchanged]")) == 2


def test_an_open_item_keeps_its_controls_through_an_edit(builder, gear):
    torch, mace = gear
    headers = {**HTMX, "Open-Rows": torch}
    reply = builder.client.post(f"{builder.url}items/{torch}/step/", {"steps": 1}, headers=headers)
    assert shown(reply, f"#level-{torch}") == "2"
    assert not select(reply, f"#level-{mace}")


def test_a_row_from_memory_carries_its_own_readers_csrf_token(builder, gear):
    torch, _ = gear
    opened = {"Open-Rows": torch}
    builder.client.get(builder.url, headers=opened)
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(builder.record.owner)
    form = form_values(strict.get(builder.url, headers=opened), f"#at-{torch} .stepper")
    strict.post(f"{builder.url}items/{torch}/level/", form | {"value": "3"})
    assert builder.sheet.items[torch].count == 3
