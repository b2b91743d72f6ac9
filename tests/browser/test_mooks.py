"""Five characters against eight bandits, to the end, counting the GM's taps."""

import re
from collections import Counter
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.steps import new_user, post, press, scrolls_sideways, start_campaign
from tests.browser.test_combat import pick, roll, switch_on
from tests.servers import wait_until

pytestmark = pytest.mark.slow

PARTY = {"Aldo": "Knight", "Bruna": "Knight", "Cleo": "Knight", "Dara": "Scout", "Eloy": "Thief"}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
AUTOMATIC_ROLLS = ("#auto-defense", "#auto-damage", "#auto-health")


def add_to_party(page, campaign, name):
    url = campaign + "characters/add/"
    form = page.request.get(url + "?setting=medieval").text()
    archetypes = re.findall(r'name="archetype" value="(\d+)"(.*?)</label>', form, re.DOTALL)
    archetype = next(pk for pk, label in archetypes if PARTY[name] in label)
    post(page, url, name=name, setting="medieval", archetype=archetype)


def ambush(gm, campaign):
    gm.goto(campaign + "table/")
    gm.get_by_role("link", name="New encounter").click()
    gm.get_by_label("Search").fill("bandit")
    gm.locator("[name=creature_medieval-bandit]").fill("8")
    gm.locator("dialog .primary").click()
    expect(gm.locator(".pip")).to_have_count(8)


def round_of(page):
    return int(page.locator("#whose-turn small").text_content().split()[-1])


def awaited(page):
    """Return the first word of the name of whoever the fight waits for."""
    if page.locator("#waiting").count():
        return page.locator("#waiting").text_content().split()[0]
    return re.search(r"Round \d+\s+(\w+)", page.locator("#whose-turn").text_content())[1]


def accept_the_default(page):
    """Press the main button, and return how many taps it took."""
    # With unlucky dice the archer runs out of arrows.
    is_stuck = page.locator("#obstacle").is_visible()
    if is_stuck:
        pick(page, "do_nothing")
        expect(page.locator("#obstacle")).to_have_count(0)
    offered = ("#play-npcs", ".defense", "#go", "#end-turn")
    roll(page, button=next(each for each in offered if page.locator(each).count()))
    return 1 + is_stuck


def catch_up(page, ahead):
    moment = ahead.locator(".moment").get_attribute("id")
    if page.url != ahead.url:
        page.goto(ahead.url)
    expect(page.locator(f"[id='{moment}']")).to_be_attached()


# It scrolls at each try, since a reply that is still settling may scroll the page again.
IS_ON_THE_FIRST_SCREEN = """element => {
  scrollTo(0, 0);
  const { top, bottom, left, right, height } = element.getBoundingClientRect();
  return height > 0 && top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
}"""


def end_the_fight(gm):
    press(gm.locator("#end-now"))
    expect(gm.locator("#panel")).to_contain_text("The fight has ended.")


def test_with_the_players_on_their_phones_the_gm_taps_at_most_twice_a_round(window):
    gm = window()
    invitation, campaign = start_campaign(gm), gm.url
    phones = {name: window(**PHONE) for name in PARTY}
    for name, phone in phones.items():
        new_user(phone)
        post(phone, invitation)
        add_to_party(phone, campaign, name)
    ambush(gm, campaign)
    roll(gm, button="#begin")
    # Aldo makes his own rolls, and the others ask to have theirs made.
    for phone in list(phones.values())[1:]:
        phone.goto(gm.url)
        switch_on(phone, "#auto-defense")
        switch_on(phone, "#auto-damage")
        phone.goto("about:blank")
    taps, page, number = Counter({1: 1}), gm, 1

    while not page.locator("#side-down").count():
        number, last = round_of(page), page
        page = phones.get(awaited(last), gm)
        catch_up(page, last)
        # Five phones that keep polling would only slow the test.
        if last not in (page, gm):
            last.goto("about:blank")
        if page is gm:
            taps[number] += 1
        else:
            wait_until(partial(page.locator("#coming-up").evaluate, IS_ON_THE_FIRST_SCREEN))
            assert not scrolls_sideways(page)
        accept_the_default(page)

    catch_up(gm, page)
    expect(page.locator("#go")).to_be_hidden()
    end_the_fight(gm)
    taps[number] += 1
    assert max(taps.values()) <= 2, taps


def test_tapping_for_everyone_the_gm_taps_at_most_twelve_times_a_round(window):
    gm = window()
    start_campaign(gm)
    campaign = gm.url
    for name in PARTY:
        add_to_party(gm, campaign, name)
    ambush(gm, campaign)
    switches = ("#keep-playing", *AUTOMATIC_ROLLS)
    for switch in switches:
        switch_on(gm, switch)
    roll(gm, button="#begin")
    taps, number = Counter({1: len(switches) + 1}), 1

    while not gm.locator("#side-down").count():
        number = round_of(gm)
        taps[number] += accept_the_default(gm)

    expect(gm.locator("#log .account").first).to_contain_text("The NPCs")
    end_the_fight(gm)
    taps[number] += 1
    assert max(taps.values()) <= 12, taps


def test_fourteen_different_combatants_fit_a_laptop(window):
    gm = window(viewport={"width": 1366, "height": 768})
    start_campaign(gm)
    creatures = """medieval-bandit medieval-poacher medieval-town-guard medieval-robber-knight
        medieval-wolf medieval-brown-bear medieval-skeleton medieval-hill-ogre magic-cinder-imp"""
    for name in PARTY:
        add_to_party(gm, gm.url, name)
    new = gm.url + "encounters/new/"
    party = re.findall(r'name="(count_\d+)"', gm.request.get(new).text())
    lineup = dict.fromkeys([*party, *(f"creature_{each}" for each in creatures.split())], "1")
    gm.goto(post(gm, new, name="Melee", **lineup))
    switch_on(gm, "#keep-playing")
    roll(gm, button="#begin")

    gm.evaluate("scrollTo(0, 0)")
    expect(gm.locator(".combatant")).to_have_count(14)
    expect(gm.locator("#order")).to_be_in_viewport(ratio=1)
