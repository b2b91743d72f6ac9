import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.gm_review import review_five, submit_five
from tests.browser.steps import (
    add,
    add_character,
    enter,
    open_tab,
    past_the_checklist,
    post,
    scrolls_sideways,
    sign_up,
    start_campaign,
)
from tests.pages import form_values

pytestmark = pytest.mark.slow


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
    gm.locator("#its-skills").get_by_text("Architecture").click()
    gm.keyboard.type("A mason needs more")
    gm.get_by_role("button", name="Return with comments").click()
    gm.get_by_role("link", name="Party board").click()
    expect(row.locator(".comment")).to_contain_text("A mason needs more")

    enter(row.locator(".stepper input"), "13")
    past_the_checklist(player, "#submit")
    gm.get_by_role("link", name="Waiting for review").click()
    gm.get_by_role("button", name="Approve").click()
    expect(player.locator(".review-state")).to_have_text("Approved")
    gm.get_by_role("link", name="Party board").click()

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
    enter(row.locator(".stepper input"), "15")
    expect(gm.locator("#matrix td")).to_have_text("15 ★")
    expect(search).to_be_focused()
    expect(search).to_have_value("arquitec")

    past_the_checklist(player, "#submit")
    expect(player.locator(".review-state")).to_have_text("Waiting for review")
    gm.goto("/")
    gm.locator("#waiting a").click()
    expect(gm.locator("#changed label")).to_have_text(["Architecture IQ+3 → IQ+5, +8"])


def test_the_board_keeps_its_scroll_and_prints_six_characters_on_one_page(window):
    gm = window()
    start_campaign(gm)
    home = gm.url
    token = next(each["value"] for each in gm.context.cookies() if each["name"] == "csrftoken")

    def send(url, **form):
        return gm.request.post(url, form={**form, "csrfmiddlewaretoken": token})

    def offered(sheet, section):
        found = gm.request.get(f"{sheet}pick/{section}/").text()
        return re.findall(r'class="result listing" form="act" formaction="([^"]+)"', found)

    for number in range(6):
        sheet = send(home + "characters/add/", name=f"Character number {number}").url
        for section, count in (("skills", 8), ("traits", 4), ("items", 3)):
            for url in offered(sheet, section)[number::6][:count]:
                send(url)
        blank = form_values(SimpleNamespace(text=gm.request.get(f"{sheet}define/skills/").text()))
        for extra in range(3):
            send(f"{sheet}define/skills/", **blank | {"name": f"Lore {number}{extra}"})

    gm.goto(home + "board/")
    assert gm.locator("#matrix tr").count() >= 60
    assert len(re.findall(rb"/Type\s*/Page\b", gm.pdf(format="Letter"))) == 1

    gm.locator("#board").evaluate("board => board.scrollTop = 300")
    send(sheet + "name/", name="Character renamed")
    expect(gm.locator("#board thead")).to_contain_text("renamed")
    assert gm.locator("#board").evaluate("board => board.scrollTop") == 300


def test_five_clean_sheets_take_five_taps(window):
    gm = window()
    invitation = start_campaign(gm)
    players = submit_five(window, invitation, campaign_url(gm))
    review_five(gm)
    for player in players:
        expect(player.locator(".review-state")).to_have_text("Approved")


def test_on_a_phone_a_tap_opens_a_comment_and_a_long_word_fits(window):
    gm, word = window(width=360), "W" * 35
    start_campaign(gm)
    sheet = post(gm, campaign_url(gm) + "characters/add/", name=word)
    blank = form_values(SimpleNamespace(text=gm.request.get(f"{sheet}define/skills/").text()))
    post(gm, f"{sheet}define/skills/", **blank | {"name": word})
    gm.goto(sheet + "review/")
    box = gm.locator("#its-skills .comment-box")
    expect(box).to_have_css("height", "0px")
    gm.locator("#its-skills .words").click()
    gm.keyboard.type(word)
    gm.locator("[for=on-st]").click()
    gm.keyboard.type("Weak")
    expect(box).not_to_have_css("height", "0px")
    assert not scrolls_sideways(gm)

    gm.get_by_role("button", name="Return with comments").click()
    expect(gm.get_by_text("is returned")).to_be_visible()
    gm.goto(sheet + "review/")
    expect(gm.locator("#earlier li")).to_contain_text(["ST · Weak", f"{word} · {word}"])
    assert not scrolls_sideways(gm)


def campaign_url(page):
    """The address of the campaign that the page is in, whatever its tab."""
    return re.search(r"/campaigns/\d+/", page.url)[0]
