from playwright.sync_api import expect

from tests.browser.steps import open_tab, scrolls_sideways
from tests.formats.tables import edited, xlsx

WORKBOOK = xlsx(
    Armas=[["Nombre", "Daño", "Peso (kg)", "Precio"], ["Chafarote", "1d8", 1.5, 40]],
    Armaduras=[["Nombre", "RD", "Zonas", "Precio"], ["Coleto de búfalo", 3, "torso, brazos", 90]],
    Equipo=[["Nombre", "Peso (kg)", "Precio"], ["Catalejo", 0.5, 120]],
    Habilidades=[["Nombre", "Atributo", "Dificultad"], ["Cabuyería", "DES", "Fácil"]],
)


def choose(page, content):
    file = {"name": "Corsarios.xlsx", "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Choose a file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()


def test_a_workbook_is_imported_worn_exported_and_changed_in_one_cell(page):
    sheet = page.url
    page.goto("/import/")
    choose(page, WORKBOOK)
    expect(page.locator(".previewed .kind")).to_have_text(["Weapon", "Armor", "Gear", "Skill"])
    page.click("#import")
    page.get_by_role("link", name="Armor 1").click()
    supplement = page.url
    page.get_by_role("link", name="Add to a character: Coleto").click()
    page.locator("dialog").get_by_role("button", name="Add").click()
    page.get_by_role("link", name="Open the sheet").click()
    open_tab(page, "items")
    expect(page.locator("#dr")).to_contain_text("Torso 3 Vitals 3 Arms 3")

    other = page.context.new_page()
    other.goto(supplement)
    other.locator("main .menu summary").click()
    with other.expect_download() as download:
        other.get_by_role("link", name="Download as a spreadsheet").click()
    exported = download.value.path().read_bytes()
    other.get_by_role("link", name="Import").click()
    choose(other, edited(exported, "Armor", "Coleto de búfalo", DR=4))
    expect(other.locator("#outcomes dd")).to_have_text(["0", "1", "3"])
    expect(other.locator(".change")).to_have_text(["DR: 3 → 4"])
    other.click("#import")

    page.bring_to_front()
    expect(page.locator("#updates")).to_have_text("1 update")
    assert page.url == sheet


def test_on_a_phone_the_armory_keeps_its_ticks_its_headings_and_its_chart(page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/armory/")
    for name in ("Dagger", "Siege Maul"):
        page.get_by_label(f"Compare: {name}", exact=True).check()
        expect(page.locator("#comparison")).to_contain_text(name)
    expect(page.locator(".chart")).to_be_in_viewport(ratio=1)
    expect(page.locator(".headings")).to_be_in_viewport()
    page.reload()
    expect(page.locator("polyline")).to_have_count(2)
    assert not scrolls_sideways(page)


def test_the_preview_asks_about_a_row_and_takes_a_run_of_rows(page):
    page.goto("/import/")
    page.get_by_label("Or paste a table").fill(
        "Armadura;RD;Peso\nCota;4;9\nEscudo grande;2;6\nSoga;;1\nFarol;;1\nYesca;;1"
    )
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_label("Written in")).to_have_value("es")
    page.locator("#row-1").get_by_role("button", name="Shield").click()
    expect(page.locator(".answers")).to_have_count(0)
    page.get_by_label("From row").fill("4")
    page.get_by_label("to row").fill("6")
    page.get_by_label("Kind of these rows").select_option("gear")
    page.get_by_role("button", name="Set for these rows").click()
    expect(page.locator(".previewed .kind")).to_have_text(["Armor", "Shield", *["Gear"] * 3])
    assert not scrolls_sideways(page)
