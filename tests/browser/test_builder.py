from playwright.sync_api import expect

from tests.browser.steps import add, create_character, enter, open_tab, scrolls_sideways, sign_up
from tests.factories import PASSWORD


def test_buying_and_raising_architecture_in_spanish(window):
    page = window(locale="es-ES")
    sign_up(page)
    create_character(page)
    row = add(page, "skills", "Arquitectura")
    level, points = row.locator(".stepper input"), row.locator(".cost")

    enter(level, "13")
    expect(points).to_have_text("[12]")
    expect(row).to_contain_text("IQ+3")
    expect(page.locator("#unspent")).to_have_text("88")

    page.get_by_label("Subir Arquitectura").dblclick()
    expect(level).to_have_value("15")
    expect(row).to_contain_text("IQ+5")
    expect(page.locator("#unspent")).to_have_text("80")

    page.get_by_label("Subir IQ").click()
    expect(level).to_have_value("16")

    page.reload()
    expect(level).to_have_value("16")
    expect(points).to_have_text("[20]")
    expect(page.locator("#unspent")).to_have_text("60")


def test_twenty_quick_presses_on_a_slow_server_save_twenty_steps_and_keep_focus(page):
    row = add(page, "skills", "Architecture")
    page.set_extra_http_headers({"Delay-Ms": "80"})
    button = page.get_by_label("Raise Architecture")
    button.focus()
    for _ in range(20):
        page.keyboard.press("Enter")
    expect(row.locator(".stepper input")).to_have_value("29")
    expect(button).to_be_focused()
    page.reload()
    expect(row.locator(".stepper input")).to_have_value("29")


def test_going_over_the_budget_does_not_move_the_button_from_under_the_mouse(page):
    place = page.locator("#raise-dx").bounding_box()
    enter(page.locator("#level-dx"), "16")
    expect(page.locator("#problems")).to_be_visible()
    assert page.locator("#raise-dx").bounding_box() == place


def test_a_late_reply_does_not_erase_typing(page):
    page.set_extra_http_headers({"Delay-Ms": "300"})
    page.click("#raise-st")
    page.fill("#level-iq", "12")
    page.fill("#notes", "Owes the smith")
    expect(page.locator("#unspent")).to_have_text("50")
    expect(page.locator("#notes")).to_have_value("Owes the smith")

    page.get_by_role("link", name="Print").click()
    expect(page.locator(".printout")).to_contain_text("Owes the smith")


def test_a_press_on_a_row_that_is_being_removed_does_not_hold_up_later_ones(page):
    add(page, "items", "Torch").locator("summary").click()
    page.get_by_label("Remove Torch").wait_for()
    page.set_extra_http_headers({"Delay-Ms": "400"})
    for label in ("Remove Torch", "Raise Torch", "Raise ST"):
        page.get_by_label(label, exact=True).dispatch_event("click")
    expect(page.locator("#level-st")).to_have_value("11")


def test_bad_input_is_explained_beside_the_field(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    enter(page.locator("#level-st"), "lots")
    page.click("#raise-will")
    expect(page.locator("#level-will")).to_have_value("11")
    expect(page.locator("#at-st .refusal")).to_have_text("“lots” is not a number.")
    expect(page.locator("#level-st")).to_have_value("10")
    assert len(posts) == 2


def test_an_arrow_key_steps_from_what_was_just_typed(page):
    page.fill("#level-ht", "14")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#level-ht")).to_have_value("15")


def test_a_field_is_sent_without_its_half_typed_neighbour(page):
    page.set_extra_http_headers({"Delay-Ms": "300"})
    page.click("#raise-ht")
    enter(page.locator("#level-st"), "12")
    page.fill("#level-iq", "1")
    expect(page.locator("#unspent")).to_have_text("70")
    expect(page.locator("#level-iq")).to_have_value("1")
    page.keyboard.type("1")
    page.keyboard.press("Enter")
    expect(page.locator("#unspent")).to_have_text("50")


def test_notes_save_at_a_pause(page):
    with page.expect_response("**/notes/") as saved:
        page.fill("#notes", "Owes the smith")
    assert saved.value.ok


def test_a_lost_connection_says_so_and_keeps_the_typing(page):
    page.context.set_offline(True)
    page.fill("#notes", "Owes the smith")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Couldn't confirm")).to_be_visible()

    page.context.set_offline(False)
    expect(page.locator("#saving")).to_have_text("Saved")
    page.reload()
    expect(page.locator("#notes")).to_have_value("Owes the smith")


def test_an_expired_login_says_not_saved_and_can_be_renewed_in_another_tab(window):
    page = window()
    username = sign_up(page)
    create_character(page)
    page.context.clear_cookies(name="sessionid")
    page.click("#raise-st")
    expect(page.get_by_text("Not saved.")).to_be_visible()

    with page.expect_popup() as opened:
        page.get_by_role("link", name="Log in in a new tab").click()
    opened.value.fill("[name=username]", username)
    enter(opened.value.locator("[name=password]"), PASSWORD)
    expect(opened.value.locator("h1")).to_have_text("My characters")
    page.click("#raise-st")
    expect(page.locator("#level-st")).to_have_value("11")


def test_a_specialization_and_a_trait_of_ones_own_go_through_dialogs(page):
    enter(page.locator("#pick-skills input"), "guns")
    page.get_by_role("button", name="Rifle").click()
    expect(page.locator("#skills li")).to_contain_text("Guns (Rifle)")
    expect(page.locator("dialog")).to_be_hidden()

    enter(page.locator("#pick-traits input"), "Catlike")
    page.fill("#id_cost", "7")
    page.get_by_text("Bonuses and DR").click()
    page.get_by_role("button", name="Add a bonus").click()
    page.select_option("#id_bonuses-1-target", "dodge")
    enter(page.locator("#id_bonuses-1-amount"), "2")
    expect(page.locator("#dodge")).to_have_text("10")
    page.click("#dodge")
    expect(page.locator("dialog tr", has_text="Catlike")).to_contain_text("+2")


def test_a_character_is_built_without_javascript(window):
    page = window(java_script_enabled=False)
    sign_up(page)
    create_character(page)
    enter(page.locator("#pick-skills input"), "stealth")
    page.click("button.result")
    page.click("#raise-dx")
    enter(page.locator("#level-iq"), "12")
    expect(page.locator("#unspent")).to_have_text("39")
    enter(page.locator("#skill-rows input"), "11")
    expect(page.locator("#unspent")).to_have_text("38")
    enter(page.locator("#pick-items input"), "torch")
    page.click("button.result")
    page.click("#items summary")
    page.click("#items .opener")
    page.get_by_label("Raise Torch").click()
    expect(page.locator("#items summary")).to_contain_text("×2")


def test_no_page_scrolls_sideways_on_a_phone(window):
    page = window(width=360, locale="es")
    sign_up(page)
    create_character(page, "Maximiliana" * 8)
    add(page, "skills", "Primeros Auxilios")
    add(page, "traits", "Exceso de Confianza")
    add(page, "items", "Fusil de Asalto")
    own = [page.url + path for path in ("", "print/", "history/", "points/")]
    for url in (
        *own,
        "/",
        "/rules/",
        "/campaigns/",
        "/armory/",
        "/import/",
        "/supplements/modern/",
    ):
        page.goto(url)
        assert not scrolls_sideways(page), url


def test_a_poll_does_not_hide_that_notes_were_changed_in_another_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    page.evaluate("window.setTimeout = () => {}")  # No pause is ever long enough to save.
    page.fill("#notes", "From the phone")
    with other.expect_response("**/notes/"):
        other.fill("#notes", "From the laptop")
    page.evaluate("htmx.trigger('#poll', 'refresh')")
    expect(page.locator("#formatted-notes")).to_have_text("From the laptop")
    page.keyboard.press("Tab")
    expect(page.locator("#at-notes .refusal")).to_contain_text("changed elsewhere")


def test_a_field_that_a_poll_passed_over_catches_up(page):
    menu = add(page, "items", "Mace").locator("select")
    other = page.context.new_page()
    other.goto(page.url)
    for each in (page, other):
        each.click("#items summary")
    menu.focus()
    other.locator("#items select").select_option("left")
    expect(page.locator("#load")).to_have_text("0 kg")
    page.click("#raise-iq")
    expect(menu).to_have_value("left")


def test_a_phones_tab_outlasts_an_edit_a_reload_and_back(page):
    page.set_viewport_size({"width": 360, "height": 740})
    add(page, "skills", "Stealth")
    expect(page.locator("#tabs [aria-current]")).to_have_text("Skills")
    open_tab(page, "items")
    page.reload()
    expect(page.locator("#items")).to_be_visible()
    page.go_back()
    expect(page.locator("#skills")).to_be_visible()
    expect(page.locator("#items")).to_be_hidden()


def test_a_hidden_tab_stops_polling_and_catches_up_when_it_is_shown(page):
    def set_hidden(hidden):
        page.evaluate(
            """hidden => {
              Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    other, asked = page.context.new_page(), []
    set_hidden(True)
    other.goto(page.url)
    page.on("request", lambda request: asked.append(request.url))
    other.click("#raise-st")
    expect(other.locator("#level-st")).to_have_value("11")
    # Five of the test server's polls.
    page.wait_for_timeout(2000)
    assert asked == []
    set_hidden(False)
    expect(page.locator("#level-st")).to_have_value("11")
