"""A GM's review of a whole party."""

from playwright.sync_api import expect

from tests.browser.steps import new_user, post, press

NAMES = ("Ana", "Bruna", "Ciro", "Dara", "Elio")


def submit_five(window, invitation, campaign_url, names=NAMES):
    """Seat five players on phones, each with a submitted character, and return their pages."""
    pages = []
    for name in names:
        page = window(width=360)
        new_user(page)
        post(page, invitation)
        sheet = post(page, campaign_url + "characters/add/", name=name)
        token = next(x["value"] for x in page.context.cookies() if x["name"] == "csrftoken")
        for path, form in (("attributes/dx/level/", {"value": "12"}), ("submit/", {})):
            assert page.request.post(sheet + path, form={**form, "csrfmiddlewaretoken": token}).ok
        page.goto(sheet)
        pages.append(page)
    return pages


def review_five(gm_page, names=NAMES):
    """Open the first review from the home page, and approve each character with one tap.

    `names` are those of the clean sheets that wait, in the order that they were submitted.
    """
    gm_page.goto("/")
    gm_page.locator("main a[href$='/review/']").first.click()
    for name in names:
        expect(gm_page.locator("#review h1")).to_have_text(name)
        label = "Approve" if name == names[-1] else "Approve and next"
        press(gm_page.get_by_role("button", name=label, exact=True))
    expect(gm_page.get_by_text(f"{names[-1]} is approved.")).to_be_visible()
