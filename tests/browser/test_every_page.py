"""What must hold on every page: it is accessible, and users' text stays text."""

import re
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from charsheet.hosting import demo
from tests.browser.steps import scrolls_sideways
from tests.hosting.visitors import QUICK_HASHES, Visitor
from tests.pages import form_values, select, shown, texts
from tests.servers import serving

pytestmark = pytest.mark.slow

MARKUP = "<x-bad>\"'><x-bad onclick=1>{{7*7}}%(key)s"


@pytest.fixture
def gm(tmp_path):
    """The demo's GM, as a quick client."""
    with serving(tmp_path, "--demo", **QUICK_HASHES) as server:
        gm = Visitor(server.url)
        gm.log_in(demo.GM, demo.PASSWORD)
        yield gm


@pytest.fixture
def page(browser, gm):
    url = str(gm.client.base_url)
    context = browser.new_context(base_url=url, reduced_motion="reduce")
    cookies = gm.client.cookies.items()
    context.add_cookies([{"name": name, "value": value, "url": url} for name, value in cookies])
    yield context.new_page()
    context.close()


def send(gm, path, form="form.stack", **changes):
    page = gm.get(path)
    action = select(page, form)[0].attributes.get("action") or path
    values = form_values(page, form)
    prefix = next((name.removesuffix("sent") for name in values if name.endswith("-sent")), "")
    response = gm.post(action, **values | {prefix + name: each for name, each in changes.items()})
    assert response.status_code in (200, 302), texts(response, ".field:has(.refusal), .refusal")
    return response.headers.get("HX-Redirect") or response.headers.get("Location")


def press(gm, path, button):
    gm.post(select(gm.get(path), button)[0].attributes["formaction"])


def start_fight(gm, name="Ambush"):
    fight = send(gm, "/campaigns/1/encounters/new/", name=name, count_5="2")
    press(gm, fight, "#begin")
    return fight


def test_axe_finds_nothing_serious_in_light_or_dark(gm, page):
    fight, found = start_fight(gm), []
    preview = gm.post("/import/", htmx=False, pasted="Name,Damage\nAxe,1d6\nBad,x", name="New")
    send(gm, "/campaigns/1/party-roll/")

    def check(where):
        # The schemes differ only in their colours.
        for scheme, rules in (
            ("light", {}),
            ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
        ):
            page.emulate_media(color_scheme=scheme)
            options = {"resultTypes": ["violations"], **rules}
            for each in Axe().run(page, options=options).response["violations"]:
                if each["impact"] in ("serious", "critical"):
                    found.append((where, scheme, each["id"], each["nodes"][0]["html"][:150]))

    paths = """/ /characters/1/ /characters/1/play/ /characters/1/print/ /characters/1/history/
        /characters/1/templates/ /characters/1/catalogue/ /characters/new/ /characters/1/checklist/
        /characters/1/versions/ /characters/2/review/ /characters/import/ /campaigns/ /campaigns/1/
        /campaigns/1/board/ /campaigns/1/table/ /supplements/ /supplements/modern/
        /characters/add/1/ /armory/ /import/ /bestiary/ /campaigns/1/stash/ /campaigns/1/award/
        /characters/1/give/ /campaigns/1/encounters/new/ /supplements/modern/balance/
        /campaigns/1/forecast/?count_1=on&count_5=2 /campaigns/1/contest/
        /campaigns/1/settings/ /campaigns/1/journal/ /campaigns/1/journal/new/
        /campaigns/1/effects/ /campaigns/1/time/ /characters/1/best-buys/ /accounts/tokens/new/
        /rules/ /accounts/ /accounts/sign-up/ /accounts/log-in/ /nowhere/"""
    for path in (*paths.split(), preview.headers["Location"], fight):
        page.goto(path)
        check(path)
        page.set_viewport_size({"width": 360, "height": 740})
        assert not scrolls_sideways(page), path
        page.set_viewport_size({"width": 1280, "height": 800})

    gm.post(fight + "take-over/", on="1")
    send(gm, fight, "#act-form", dice="9")
    for path, opener, opened in (
        (fight, "#waiting", "#defenses"),
        ("/characters/1/play/", "#attribute-rolls a", "dialog[open]"),
        ("/campaigns/1/table/", "a[href$='award/']", "dialog[open]"),
        ("/characters/1/", "#pick-skills input", ".result"),
    ):
        page.goto(path)
        page.click(opener)
        page.wait_for_selector(opened)
        check(f"{path} {opener}")
    assert found == []


def fill_with_markup(gm):
    send(gm, "/campaigns/1/settings/", name=MARKUP, description=MARKUP)
    send(gm, "/campaigns/1/table/", "#at-notes", notes=MARKUP)
    send(gm, "/campaigns/1/award/", points="1", reason=MARKUP)
    table = "\n".join(
        "\t".join(row)
        for row in (
            ("Name", "Damage", "Type", "Properties", "Ammunition", "Magazine", "Notes", MARKUP),
            (MARKUP, "1d6", MARKUP, f"Burst 3, {MARKUP}", MARKUP, "5", MARKUP, MARKUP),
            (f"Bad {MARKUP}", MARKUP, "", "", "", "", "", ""),
        )
    )
    previews = [
        gm.post("/import/", htmx=False, pasted=table, name=MARKUP).headers["Location"]
        for _ in range(2)
    ]
    assert gm.post(previews[0] + "finish/", htmx=False, leave_out_bad_rows="on").status_code == 302

    for sheet in ("/characters/2/", "/characters/5/"):
        gm.post(sheet + "name/", name=MARKUP)
        for prose in ("description", "notes"):
            send(gm, sheet, f"#at-{prose}", **{prose: f"{MARKUP} [link](javascript:alert(1))"})
        for section in ("skills", "traits", "items"):
            path = f"{sheet}define/{section}/"
            blank = select(gm.get(path), "form.stack :is(textarea, [name=name], [name=detail])")
            typed = {
                field.attributes["name"]: MARKUP
                for field in blank
                if "-" not in field.attributes["name"]
            }
            send(gm, path, **typed)
    gm.post(
        select(gm.get("/characters/5/pick/items/?q=onclick"), "button.result")[0].attributes[
            "formaction"
        ]
    )
    comments = {
        name: MARKUP
        for name in form_values(gm.get("/characters/2/review/"))
        if name.startswith("on-")
    }
    send(gm, "/characters/2/review/", **comments)

    fight = start_fight(gm, MARKUP)
    send(gm, fight + "quick-npc/", name=MARKUP, weapon=MARKUP, speed="99")
    press(gm, fight, "#order li:first-child [formaction*=give-turn]")
    send(gm, fight, "#act-form", maneuver="wait", option="attack", note=MARKUP)
    send(gm, "/campaigns/1/party-roll/")
    return [previews[1], *(f"/characters/5/pick/{each}/?q=onclick" for each in ("items", "skills"))]


def test_markup_stays_text_on_every_page(gm):
    waiting, seen, showing = ["/", *fill_with_markup(gm)], set(), 0
    while waiting:
        page = gm.get(waiting.pop(), follow_redirects=True)
        assert not select(page, "x-bad, [onclick], a[href^=javascript]"), page.url
        showing += "<x-bad>" in shown(page, "body")
        for anchor in select(page, "a[href^='/']:not([download])"):
            link, words = anchor.attributes["href"], anchor.text()
            # One of each kind of page, and one more if it is about something with markup in it.
            kind = (re.sub(r"/[^/]*\d[^/]*", "/0", urlsplit(link).path), "<x-bad" in words)
            about_another = re.search(r"/characters/[134]/|/roll/attributes/|export|template", link)
            if kind not in seen and not about_another:
                seen.add(kind)
                waiting.append(link)
    assert showing > 30
