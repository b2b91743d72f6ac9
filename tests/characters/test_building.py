import pytest

from tests.pages import shown, texts


def test_raising_dx_moves_all_that_depends_on_it(builder):
    stealth = builder.add("skills", "stealth")
    response = builder.post("attributes/dx/level/", value="14")
    figures = [f"#level-{stealth}", "#level-basic_speed", "#dodge", "#move", "#unspent"]
    assert [shown(response, figure) for figure in figures] == ["13", "6", "9", "6", "19"]
    assert (response["HX-Retarget"], response["HX-Reswap"]) == ("#sheet", "morph")


def test_a_skill_shows_what_the_next_level_buys(builder):
    key = builder.add("skills", "architecture")
    response = builder.post(f"skills/{key}/points/", value="8")
    assert shown(response, ".skill .next") == "+4 points: 74.1% → 83.8%"
    assert shown(response, ".skill .relative") == "IQ+2"


def test_spare_points_are_shown(builder):
    key = builder.add("skills", "architecture")
    assert "1 spare point" in shown(builder.post(f"skills/{key}/points/", value="3"), ".next")


@pytest.mark.parametrize("typed", ["6,25", "6.25", " +6.25 "])
def test_numbers_take_a_comma_or_a_point(builder, typed):
    assert shown(builder.post("attributes/basic_speed/level/", value=typed), "#unspent") == "75"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("abc", "“abc” is not a number."),
        ("NaN", "“NaN” is not a number."),
        ("", "Type a number."),
        ("10,5", "ST moves in steps of 1."),
        ("0", "ST can't go below 1."),
        ("99999", "Type a number from -10000 to 10000."),
        ("1,500", "“1,500” can be read two ways. Type 1500 or 1,5000."),
    ],
)
def test_bad_input_gets_a_message_beside_the_field_and_changes_nothing(builder, typed, message):
    response = builder.post("attributes/st/level/", value=typed)
    assert (response.status_code, shown(response, "#at-st .refusal")) == (422, message)
    assert (builder.sheet.attributes["st"].value, builder.record.changes.count()) == (10, 0)


def test_in_play_a_refusal_says_what_is_missing(builder):
    key = builder.add("skills", "architecture")
    builder.post(f"skills/{key}/level/", value="13")
    builder.post("points/starting/", value="14")
    builder.post("state/", in_play="true")
    response = builder.post(f"skills/{key}/step/", steps="1")
    assert shown(response, f"#at-{key} .refusal") == "Needs 4 points, 2 left."

    builder.post("points/award/", points="2", reason="The crypt")
    assert shown(builder.post(f"skills/{key}/step/", steps="1"), "#unspent") == "0"


def test_overspending_is_shown_and_blocks_play(builder):
    response = builder.post("attributes/dx/level/", value="16")
    assert shown(response, "#problems") == "20 points over the budget."
    assert "20 points over" in shown(builder.post("state/", in_play="true"), ".refusal")
    assert not builder.sheet.character.in_play


def test_a_specialization_is_asked_for_and_known_in_both_languages(builder):
    assert "needs a specialization" in shown(builder.pick("skills", "guns"), ".refusal")
    key = builder.add("skills", "guns", choices="", **{"row-specialization": "pistola"})
    assert builder.sheet.skills[key].name.en == "Guns (Pistol)"
    again = builder.pick("skills", "guns", choices="", **{"row-specialization": "Pistol"})
    assert "already on the sheet" in shown(again, ".refusal")


def test_a_control_number_changes_the_cost(builder):
    key = builder.add("traits", "curious")
    assert shown(builder.post(f"traits/{key}/control/", value="9"), f"#at-{key} .cost") == "[-7]"


def test_the_picker_shows_the_untrained_level(builder):
    assert "Untrained: 5. With 1 point: 9." in texts(builder.get("pick/skills/", q="sig"), "i")


def test_a_skill_of_ones_own(builder):
    builder.edit("define/skills/", name="Juggling", attribute="dx", difficulty="E")
    (line,) = builder.sheet.skills.values()
    assert (line.name.read("es"), line.level.value) == ("Juggling", 10)
    assert (
        shown(builder.post(f"skills/{line.key}/points/", value="0"), ".skill .relative") == "DX-4"
    )


def test_a_trait_of_ones_own_with_a_bonus(builder):
    stealth = builder.add("skills", "stealth")
    bonus = {"target": ":skill", "which": "Sigilo", "amount": "2", "per_level": "on"}
    fields = {f"bonuses-0-{name}": value for name, value in bonus.items()}
    builder.edit("define/traits/", name="Catlike", cost_per_level="4", **fields)
    (key,) = builder.sheet.traits
    response = builder.post(f"traits/{key}/step/", steps="1")
    assert (shown(response, f"#level-{stealth}"), shown(response, "#unspent")) == ("13", "91")


def test_a_bad_entry_keeps_what_was_typed(builder):
    response = builder.edit("define/traits/", name="Catlike", cost="x")
    assert (response.status_code, response["HX-Retarget"]) == (422, "#dialog-body")
    assert (shown(response, "#id_name"), builder.sheet.traits) == ("Catlike", {})


@pytest.mark.parametrize(
    ("section", "id"),
    [
        ("traits", "combat-reflexes"),
        ("skills", "physics"),
        ("items", "pump-shotgun"),
        ("items", "pavise"),
    ],
)
def test_saving_an_untouched_entry_changes_nothing(builder, section, id):
    key = builder.add(section, id)
    before = builder.sheet.character
    assert builder.edit(f"{section}/{key}/edit/").status_code == 200
    assert builder.sheet.character == before


def test_a_figure_opens_to_show_its_parts(builder):
    builder.add("traits", "combat-reflexes")
    builder.post("attributes/dx/step/", steps="1")
    cells = texts(builder.get("dodge/"), ".parts :is(th, td)")
    assert list(zip(cells[::2], cells[1::2], strict=True)) == [
        ("Basic Speed", "5.25"),
        ("Base", "+3"),
        ("Combat Reflexes", "+1"),
        ("Rounding", "-0.25"),
        ("Dodge", "9"),
    ]


def test_a_row_that_another_tab_removed_is_reported(builder):
    key = builder.add("skills", "stealth")
    builder.post(f"skills/{key}/remove/")
    response = builder.post(f"skills/{key}/step/", steps="1")
    assert shown(response, ".refusal") == "That is no longer on the sheet."


def test_losing_hp_is_play_state_and_costs_nothing(builder):
    response = builder.post("pools/hp/level/", value="3")
    assert (shown(response, "#move"), shown(response, "#unspent")) == ("3", "100")
    builder.record.refresh_from_db()
    assert builder.record.play == {"damage": {"hp": 7}}
    assert builder.post("pools/hp/level/", value="11").status_code == 422


def test_forms_work_without_javascript(client, builder):
    response = client.post(builder.url + "attributes/iq/step/", {"steps": "1"})
    assert response.url == builder.url + "#at-iq"
    refused = client.post(builder.url + "attributes/iq/level/", {"value": "x"})
    assert shown(refused, "html main #at-iq .refusal")
    assert shown(client.get(builder.url + "attributes/iq/"), "html h1") == "Intelligence"


def test_markup_stays_text(builder):
    builder.post("name/", name='"><b id="bold">')
    builder.post("notes/", notes='</textarea><b id="bold">')
    for path in ("", "print/", "text/", "history/"):
        assert texts(builder.get(path), "#bold") == []


def test_a_trait_is_taken_twice_only_with_a_detail_to_tell_them_apart(builder):
    builder.add("traits", "ally")
    assert "already on the sheet" in shown(builder.pick("traits", "ally"), ".refusal")
    builder.add("traits", "ally", choices="", **{"row-detail": "Tizón", "row-enabled": "on"})
    assert builder.sheet.points.spent == 10


def test_notes_from_a_stale_tab_do_not_overwrite_newer_ones_unasked(builder):
    stale = shown(builder.get(), "#at-notes [name=seen]")
    builder.post("notes/", notes="From the laptop", seen=stale)
    refused = builder.post("notes/", notes="From the phone", seen=stale)
    assert "changed elsewhere" in shown(refused, "#at-notes .refusal")
    assert shown(refused, "#notes") == "From the phone"
    assert builder.sheet.character.profile.notes == "From the laptop"

    builder.post("notes/", notes="From the phone", seen=shown(refused, "#at-notes [name=seen]"))
    assert builder.sheet.character.profile.notes == "From the phone"


def test_deleting_an_attribute_that_others_need_says_so(builder):
    builder.add("skills", "stealth")
    refused = builder.edit("rules/", **{"attributes-1-DELETE": "on"})
    assert "be deleted while these are based on it: Basic Speed, Stealth." in refused.text
    assert "dx" in builder.sheet.attributes
