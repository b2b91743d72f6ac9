import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    add,
    add_character,
    enter,
    open_tab,
    past_the_checklist,
    scrolls_sideways,
    sign_up,
    start_campaign,
)
from tests.pages import form_values


@pytest.mark.slow
def test_from_an_invitation_to_a_second_review(window):
    gm, player = window(), window(width=360)
    invitation = start_campaign(gm)
    gm.get_by_role("link", name="Party board").click()

    sign_up(player, start=invitation)
    player.get_by_role("button", name="Join the campaign").click()
    assert not scrolls_sideways(player)
    add_character(player, "Bruna")
    row = add(player, "skills", "Architecture")
    past_the_checklist(player, "#submit")
    expect(gm.locator("#board-review")).to_contain_text("Waiting for review")

    gm.get_by_role("link", name="Waiting for review").click()
    gm.locator("#changed li", has_text="Architecture").get_by_role("textbox").fill(
        "A mason needs more"
    )
    gm.get_by_role("button", name="Return with comments").click()
    expect(row.locator(".comment")).to_contain_text("A mason needs more")

    enter(row.locator(".stepper [name=value]"), "13")
    past_the_checklist(player, "#submit")
    gm.get_by_role("link", name="Waiting for review").click()
    gm.get_by_role("button", name="Approve").click()
    expect(player.locator(".review-state")).to_have_text("Approved")

    open_tab(player, "attributes")
    player.fill("#level-st", "1")
    gm.get_by_role("link", name="Award", exact=True).click()
    gm.fill("#id_points", "8")
    enter(gm.locator("#id_reason"), "The crypt")
    expect(player.locator("#unspent")).to_have_text("96")
    expect(player.locator("#level-st")).to_have_value("1")
    enter(player.locator("#level-st"), "10")

    search = gm.get_by_label("Who is best at…?")
    search.fill("arquitec")
    expect(gm.locator("#summary")).to_have_count(0)
    open_tab(player, "skills")
    enter(row.locator(".stepper [name=value]"), "15")
    expect(gm.locator("#matrix td")).to_have_text("15 ★")
    expect(search).to_be_focused()
    expect(search).to_have_value("arquitec")

    past_the_checklist(player, "#submit")
    expect(player.locator(".review-state")).to_have_text("Waiting for review")
    gm.goto("/")
    gm.locator("#waiting a").click()
    expect(gm.locator("#changed label")).to_have_text(["Architecture IQ+3 → IQ+5, +8"])


@pytest.mark.slow
def test_the_board_keeps_its_scroll_and_prints_six_characters_on_one_page(window):
    gm = window()
    start_campaign(gm)
    home = gm.url
    token = next(each["value"] for each in gm.context.cookies() if each["name"] == "csrftoken")

    def post(url, **form):
        return gm.request.post(url, form={**form, "csrfmiddlewaretoken": token})

    def offered(sheet, section):
        found = gm.request.get(f"{sheet}pick/{section}/").text()
        return re.findall(r'class="result listing" form="act" formaction="([^"]+)"', found)

    for number in range(6):
        sheet = post(home + "characters/add/", name=f"Character number {number}").url
        for section, count in (("skills", 8), ("traits", 4), ("items", 3)):
            for url in offered(sheet, section)[number::6][:count]:
                post(url)
        blank = form_values(SimpleNamespace(text=gm.request.get(f"{sheet}define/skills/").text()))
        for extra in range(3):
            post(f"{sheet}define/skills/", **blank | {"name": f"Lore {number}{extra}"})

    gm.goto(home + "board/")
    assert gm.locator("#matrix tr").count() >= 60
    assert len(re.findall(rb"/Type\s*/Page\b", gm.pdf(format="Letter"))) == 1

    gm.locator("#board").evaluate("board => board.scrollTop = 300")
    post(sheet + "name/", name="Character renamed")
    expect(gm.locator("#board thead")).to_contain_text("renamed")
    assert gm.locator("#board").evaluate("board => board.scrollTop") == 300
