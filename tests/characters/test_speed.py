"""The short cuts give what the long way gives, and pages take a fixed number of queries."""

import random
from contextlib import suppress

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.safestring import SafeString
from selectolax.lexbor import LexborHTMLParser

from charsheet import access
from charsheet.characters import models, store
from charsheet.characters.services.catalogues import source_entries
from charsheet.characters.store.campaign_terms import terms_of
from charsheet.characters.store.rows import load_many
from charsheet.hosting import demo
from charsheet.ui.jinja import render_row
from rules.core.refusals import Refusal
from rules.edits import attributes, effects, items, rows, skills, traits
from rules.sheet import compute
from tests.factories import CharacterFactory, UserFactory
from tests.pages import HTMX, Builder, select, shown
from tests.play.fights import EncounterPage, npc
from tests.rules.effects import buff
from tests.rules.fights import fighter
from tests.table import logged_in


@pytest.fixture
def samples(db):
    demo.install()
    return list(models.Character.objects.order_by("pk"))


def any_edit(sheet, chance):
    section, edit, *arguments = chance.choice(
        [
            *[("skills", skills.step, chance.choice((-1, 1, 1)))] * 4,
            ("skills", skills.set_points, 0),
            ("skills", lambda own, key: rows.remove(own, "skills", key)),
            ("attributes", attributes.step, chance.choice((-1, 1))),
            ("attributes", lambda own, _: attributes.step(own, "dx", 1)),
            ("attributes", lambda own, _: attributes.set_current(own, "hp", chance.randint(1, 6))),
            ("attributes", lambda own, id: effects.put_on(own, buff(id, **{id: 2}))),
            ("attributes", lambda own, id: effects.put_on(own, buff(**{id: -1, "dodge": 1}))),
            ("attributes", lambda own, _: effects.end(own, min(own.character.play.effects or "x"))),
            ("traits", traits.step, 1),
            ("items", items.put, chance.choice(("ready", "carried", "left"))),
            ("items", items.step_count, 20),
        ]
    )
    return edit(sheet, chance.choice(list(getattr(sheet, section)) or ["none"]), *arguments)


def test_a_sheet_worked_out_from_the_last_equals_one_from_scratch(samples):
    chance = random.Random(0)
    for sheet in store.load_sheets(samples).values():
        edited = 0
        for _ in range(60):
            with suppress(Refusal):
                before, sheet = sheet, sheet.after(any_edit(sheet, chance))
                edited += sheet.character != before.character
            assert sheet == compute(sheet.character, sheet.terms)
        assert edited > 20


def patched(page, reply):
    """The sheet as a browser has it after the reply."""
    old, new = LexborHTMLParser(page), LexborHTMLParser(reply)
    for stub in new.css("[data-unchanged]"):
        stub.replace_with(old.css_first(f"#{stub.id}"))
    return new.css_first("#sheet").html


def visible(html):
    sheet = LexborHTMLParser(html).css_first("#sheet")
    for each in sheet.css("[name=csrfmiddlewaretoken], title"):
        each.decompose()
    return "".join(sheet.html.split())


def test_a_reply_that_leaves_out_the_unchanged_adds_up_to_the_whole_sheet(samples):
    chance, record, partial_replies = random.Random(1), samples[0], 0
    builder = Builder(logged_in(record.campaign.memberships.get(is_gm=True).user), record)
    builder.post("points/award/", points=300, reason="Training")
    page = builder.get().text
    for _ in range(40):
        parsed = LexborHTMLParser(page)
        button = chance.choice(parsed.css(".stepper button, .use button[formaction]")).attributes
        revision = parsed.css_first("#sheet").attributes.get("data-revision", "")
        reply = builder.client.post(
            button["formaction"],
            {button.get("name", "none"): button.get("value", "")},
            headers={**HTMX, "Shown-Revision": revision},
        )
        page = patched(page, reply.text)
        if reply.status_code == 200:
            partial_replies += "data-unchanged" in reply.text
            assert visible(page) == visible(builder.get().text)
    assert partial_replies > 20
    assert record.changes.count() > 20

    record.refresh_from_db()
    stored = load_many([record])[record.pk]
    assert builder.sheet == compute(stored, terms_of(record, stored))


@pytest.mark.parametrize(
    ("path", "data"),
    [
        ("money/", {"value": "12"}),
        ("name/", {"name": "Bruna the Bold"}),
        ("notes/", {"notes": "Owes the smith"}),
        ("pools/hp/level/", {"value": "-100"}),
        ("attributes/st/level/", {"value": "30"}),
        ("state/", {"in_play": "true"}),
    ],
)
def test_a_reply_holds_every_card_that_its_edit_changed(builder, path, data):
    builder.add("skills", "stealth")
    page = builder.get()
    headers = {**HTMX, "Shown-Revision": select(page, "#sheet")[0].attributes["data-revision"]}
    reply = builder.client.post(builder.url + path, data, headers=headers)
    assert select(reply, "section[data-unchanged]")
    assert visible(patched(page.text, reply.text)) == visible(builder.get().text)
    assert visible(page.text) != visible(builder.get().text)


def test_a_card_reads_nothing_that_it_is_not_given(samples, caplog):
    """Django shows a missing name as nothing, and only logs it."""
    record = samples[0]
    builder = Builder(logged_in(record.owner), record)
    builder.post("attributes/dx/wish/")
    builder.post("play/posture/", value="prone")
    with caplog.at_level("DEBUG", "django.template"):
        assert select(builder.get(), "#states, #wishes .trait")
    missing = {each.args[0] for each in caplog.records if "characters/sheet/" in each.args[1]}
    # Of names that a template tests for, and of texts that were not refused.
    assert missing <= {"prefix", "flag", "on_page", "kind", "inputmode", "description", "notes"}


def test_the_first_upgrade_after_approval_redraws_the_heading_but_not_every_row(table):
    player = table.player
    key = player.add("skills", "stealth")
    player.add("skills", "knife")
    table.approve()
    page = player.get()
    headers = {**HTMX, "Shown-Revision": select(page, "#sheet")[0].attributes["data-revision"]}
    reply = player.client.post(f"{player.url}skills/{key}/step/", {"steps": 1}, headers=headers)
    assert select(reply, ".review-state.changed")
    assert select(reply, "li[data-unchanged]")
    assert visible(patched(page.text, reply.text)) == visible(player.get().text)


def test_a_page_that_is_out_of_date_gets_the_whole_sheet(builder):
    revision = select(builder.get(), "#sheet")[0].attributes["data-revision"]
    builder.post("attributes/st/step/", steps=1)
    headers = {**HTMX, "Shown-Revision": revision}
    reply = builder.client.post(builder.url + "attributes/iq/step/", {"steps": 1}, headers=headers)
    assert shown(reply, "#level-iq") == "11"
    assert not select(reply, "[data-unchanged]")


def test_originals_are_looked_up_by_kind_as_the_index_needs(builder):
    key = builder.add("skills", "stealth")
    row = builder.sheet.character.build.skills[key]
    assert [entry.key for entry in source_entries([("skills", key, row)])] == ["stealth"]
    assert not source_entries([("traits", key, row)])


def test_a_row_keeps_text_as_text():
    name = '<b>"100%s" %(key)s \ue000key\ue001'
    row = render_row("characters/attribute.html", "en", key="st", url="/", name=name)
    assert LexborHTMLParser(row).css_first("#raise-st").attributes["aria-label"] == f"Raise {name}"
    assert LexborHTMLParser(row).css_first(".label").text() == name


def test_a_text_is_not_taken_for_the_safe_html_that_it_equals():
    safe, plain = (
        render_row("characters/attribute.html", "en", key="st", url="/", name=name)
        for name in (SafeString("<i>ST</i>"), "<i>ST</i>")
    )
    assert ("<i>" in safe, "<i>" in plain) == (True, False)


def test_rights_agree_with_the_access_filters(table):
    records = [table.player.record, npc(table, fighter()), CharacterFactory()]
    users = [table.gm_member.user, table.seat().record.owner, UserFactory()]
    filters = {
        "is_gm": access.characters_to_review,
        "manages": access.characters_to_manage,
        "is_player_or_gm": access.characters_to_edit,
    }
    for record in records:
        for user in (*users, *(each.owner for each in records)):
            for name, allowed in filters.items():
                granted = getattr(access.rights_over(user, record), name)
                assert granted == (record in store.records(allowed(user)))


QUERIES = {
    "poll": 1,
    "edit": 14,
    "sheet": 7,
    "picker": 6,
    "history": 6,
    "board": 4,
    "table": 11,
    "fight": 8,
    "roster": 9,
}


@pytest.mark.parametrize("size", [1, 4])
def test_queries_dont_grow_with_rows_or_characters(table, size):
    players = [table.player, *(table.seat(f"Extra {n}") for n in range(1, size))]
    for player in players:
        for name in ("stealth", "knife", "history", "acting")[:size]:
            key = player.add("skills", name)
    fight = EncounterPage(table, *players, npc(table, fighter()), copies=size)
    revision = select(player.get(), "#sheet")[0].attributes["data-revision"]
    headers = {**HTMX, "Shown-Revision": revision}
    requests = {
        "poll": lambda: player.get(seen=revision.partition("-")[0]),
        "edit": lambda: player.client.post(
            f"{player.url}skills/{key}/step/", {"steps": 1}, headers=headers
        ),
        "sheet": player.get,
        "picker": lambda: player.get("pick/skills/", q="s"),
        "history": lambda: player.get("history/"),
        "board": lambda: table.gm.get(table.url + "board/"),
        "table": lambda: table.gm.get(table.url + "table/"),
        "fight": fight.page,
        "roster": lambda: player.client.get("/"),
    }
    counts = {}
    for name, request in requests.items():
        with CaptureQueriesContext(connection) as queries:
            assert request().status_code in (200, 204)
        counts[name] = len(queries)
    assert counts == QUERIES, str(counts)
    assert player.sheet.skills[key].row.points == 2


def test_a_page_in_another_language_gets_the_whole_sheet(builder):
    edition = select(builder.get(), "#sheet")[0].attributes["data-revision"]
    headers = {**HTMX, "Shown-Revision": edition, "Accept-Language": "es"}
    reply = builder.client.post(builder.url + "attributes/iq/step/", {"steps": 1}, headers=headers)
    assert shown(reply, "#level-iq") == "11"
    assert not select(reply, "[data-unchanged]")


def test_an_open_page_asks_every_two_seconds(builder):
    assert select(builder.get(), "#poll")[0].attributes["hx-trigger"].startswith("every 2000ms")
