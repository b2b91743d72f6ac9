from playwright.sync_api import expect

from tests.browser.steps import add, sign_up
from tests.characters.test_files import ANA
from tests.formats.gcs import library_file, modifier, row


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_an_uploaded_sheet_is_edited_with_a_library_trait(window):
    page = window()
    sign_up(page)
    wings = row("t", "Wings", base_points=40, modifiers=[modifier("-25%", disabled=True)])
    page.goto("/import/")
    page.set_input_files("[name=file]", file("Powers.adq", library_file(wings)))
    page.get_by_role("button", name="Preview").click()
    page.click("#import")
    expect(page.locator("#entries")).to_contain_text("Wings")

    page.goto("/")
    page.get_by_role("link", name="Import characters").click()
    page.set_input_files("#files", file("ana.gcs", ANA))
    page.get_by_role("button", name="Upload").click()
    page.get_by_role("link", name="Open").click()
    expect(page.locator("#unspent")).to_have_text("477")
    expect(page.locator("#load")).to_have_text("1.5 kg")

    page.click("#raise-iq")
    expect(page.locator("#spells .stepper [name=value]")).to_have_value("9")
    add(page, "traits", "Wings").locator("a.label").click()
    expect(page.locator("#unspent")).to_have_text("417")
    page.get_by_role("switch").click()
    expect(page.locator("dialog tfoot")).to_contain_text("30")
    expect(page.get_by_role("switch")).to_be_focused()
    expect(page.locator("#unspent")).to_have_text("427")
