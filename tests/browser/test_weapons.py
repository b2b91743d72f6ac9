import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, enter, post, press

pytestmark = pytest.mark.slow

TABLE = """Arma\tDaño\tPeso\tCargador\tMunición\tPropiedades
Carabina vieja\t1d8\t9,9 kg\t3\t9 mm rounds\tRáfaga 2
Cachiporra\tmucho\t1\t-\t-\tNo letal
"""


def test_from_a_pasted_table_to_an_empty_magazine_and_back(page):
    sheet = page.url
    page.goto("/import/")
    page.get_by_label("Or paste a table").fill(TABLE)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".failed .refusal")).to_contain_text("Daño: “mucho” is not damage")

    page.get_by_role("link", name="Fix").click()
    enter(page.locator("dialog").get_by_label("Daño"), "1d4")
    expect(page.locator(".failed")).to_have_count(0)
    page.click("#import")
    expect(page.locator("main > .notice")).to_contain_text("New: 2")

    page.goto(sheet)
    gun, rounds = add(page, "items", "Carabina vieja"), add(page, "items", "9 mm rounds")
    for row in (gun, rounds):
        row.locator("summary").click()
    gun.locator("select").select_option("ready")
    enter(rounds.locator(".stepper [name=value]"), "10")
    expect(page.locator("#load")).to_have_text("10.02 kg")
    expect(page.locator("#move")).to_have_text("4")

    page.get_by_role("button", name="Burst").dblclick()
    expect(page.locator(".loaded")).to_have_text("1 / 3")
    press(page.get_by_role("button", name="Burst"))
    expect(page.locator(".loaded")).to_have_text("0 / 3")
    page.get_by_role("button", name="Fire").click()
    expect(page.locator("#attacks .refusal")).to_have_text("The magazine is empty. Reload first.")

    page.get_by_role("button", name="Reload").click()
    expect(page.locator(".loaded")).to_have_text("3 / 3")
    expect(page.locator("#load")).to_have_text("9.984 kg")
    expect(page.locator("#move")).to_have_text("5")


def test_a_weapon_is_previewed_as_it_is_typed_and_its_dot_gives_its_name(page):
    page.goto(post(page, "/supplements/new/", name="Forge"))
    page.get_by_role("link", name="New weapon").click()
    page.fill("#id_material", "Acero")
    expect(page.locator("#entry-preview")).to_contain_text("1d8")
    for field, typed in (("name", "Espada"), ("price", "1"), ("attacks-0-properties", "Rafga 3")):
        page.fill(f"#id_{field}", typed)
    expect(page.locator("#entry-preview")).to_contain_text("Did you mean Ráfaga?")
    enter(page.locator("#id_attacks-0-properties"), "Silenciosa")
    expect(page.locator("main > .notice")).to_have_text("Saved: Espada")

    page.get_by_role("link", name="Weapon balance").click()
    name = page.locator("#by-price .dot-name")
    expect(name).to_be_hidden()
    page.click("#by-price .dot circle")
    page.mouse.move(0, 0)
    name.click()
    expect(page.locator("#dialog-title")).to_have_text("Espada")
