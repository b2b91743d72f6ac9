import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, new_user, press
from tests.characters.test_files import ANA
from tests.formats.gcs import library_file, modifier, row

pytestmark = pytest.mark.slow


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_an_uploaded_sheet_is_edited_with_a_library_trait(window):
    page = window()
    new_user(page)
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
    expect(page.locator("#spells .stepper input")).to_have_value("9")
    add(page, "traits", "Wings").locator("a.label").click()
    expect(page.locator("#unspent")).to_have_text("417")
    page.get_by_role("switch").click()
    expect(page.locator("dialog tfoot")).to_contain_text("30")
    expect(page.get_by_role("switch")).to_be_focused()
    expect(page.locator("#unspent")).to_have_text("427")


def test_a_character_goes_to_gcs_and_comes_back_changed(page):
    add(page, "skills", "Stealth")
    page.click("#sheet-menu summary")
    page.get_by_role("link", name="Download as a file").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="With names in Spanish").click()
    assert download.value.suggested_filename == "Bruna.gcs"
    sheet = json.loads(download.value.path().read_bytes())
    assert sheet["skills"][0]["name"] == "Sigilo"
    sheet["skills"][0]["points"] = 4

    page.keyboard.press("Escape")
    page.click("#sheet-menu summary")
    page.get_by_role("link", name="Update from a file").click()
    page.set_input_files("[name=file]", file("Bruna.gcs", json.dumps(sheet).encode()))
    press(page.get_by_role("button", name="Preview"))
    expect(page.locator("#differences")).to_have_text("Stealth DX-1 → DX+1, +3")
    press(page.get_by_role("button", name="Update the sheet"))
    expect(page.locator("#unspent")).to_have_text("96")


def test_too_many_files_are_refused_before_they_are_sent(page):
    page.goto("/characters/import/")
    page.set_input_files("#files", [file(f"{each}.gcs", b"{}") for each in range(101)])
    assert "up to 100 files" in page.evaluate("document.querySelector('#files').validationMessage")
