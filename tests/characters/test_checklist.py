"""The advice before play, and its fixes."""

import pytest

from charsheet.supplements.models import Entry
from rules.sheet.checklist import checklist
from tests.formats.gcs import gear, library_file, weapon
from tests.pages import import_supplement, select, texts


def advice(builder):
    return [each.kind for each in checklist(builder.sheet)]


def follow(builder, kind):
    (button,) = select(builder.get("checklist/"), f"[id^=advice-{kind}] button")
    return builder.post(button.attributes["hx-post"].removeprefix(builder.url))


def names(lines):
    return {line.name.en for line in lines.values()}


def test_a_bow_with_no_skill_and_no_arrows_is_put_right(builder):
    bow = builder.add("items", "hunting-bow")
    assert advice(builder) == ["no_skill", "no_ammunition", "nothing_in_hand", "unspent"]
    assert texts(builder.get("checklist/"), "#checklist span")[:2] == [
        "Hunting Bow needs the skill Bow.",
        "Hunting Bow has no spare ammunition.",
    ]
    for kind in advice(builder):
        answer = follow(builder, kind)
    sheet = builder.sheet
    assert (names(sheet.skills), names(sheet.items)) == ({"Bow"}, {"Hunting Bow", "Arrows"})
    assert sheet.items[bow].ready
    assert texts(answer, ".notice, #confirm") == ["Nothing is amiss.", "Start play"]


def test_a_gun_gets_its_own_specialization(builder):
    builder.add("skills", "guns", choices="", **{"row-specialization": "Pistol"})
    builder.add("items", "service-pistol")
    assert "no_skill" not in advice(builder)
    builder.add("items", "hunting-rifle")
    follow(builder, "no_skill")
    assert names(builder.sheet.skills) == {"Guns (Pistol)", "Guns (Rifle)"}


def test_armor_is_put_on_and_the_heaviest_thing_is_left(builder):
    mail, railgun = builder.add("items", "mail-hauberk"), builder.add("items", "railgun")
    builder.add("items", "pavise")
    builder.post(f"items/{mail}/put/", value="carried")
    follow(builder, "not_worn")
    # 33 kg is over three times the Basic Lift of ST 10.
    follow(builder, "overloaded")
    items = builder.sheet.items
    assert (items[mail].whereabouts, items[railgun].whereabouts) == ("ready", "left")
    assert "overloaded" not in advice(builder)


def test_advice_that_was_taken_is_not_taken_twice(builder):
    bow = builder.add("items", "hunting-bow")
    for _ in range(2):
        answer = builder.post(f"checklist/no_ammunition-{bow}/")
    assert (answer.status_code, len(builder.sheet.items)) == (200, 2)


def test_a_problem_stops_play_and_advice_does_not(builder):
    assert texts(builder.get("checklist/"), "#confirm") == ["Start play"]
    builder.post("attributes/dx/level/", value=16)
    answer = builder.get("checklist/")
    assert len(select(answer, ".problem")) == 1
    assert not select(answer, "#confirm")


def test_in_a_campaign_it_leads_to_a_review(table):
    assert texts(table.player.get("checklist/"), "#confirm") == ["Submit for review"]


@pytest.mark.parametrize("points", [23, 24, 25, 26, 61, 400])
def test_the_points_are_spent_to_the_last(builder, points):
    builder.post("points/starting/", value=points)
    builder.post("attributes/dx/level/", value=11)
    builder.add("skills", "stealth")
    follow(builder, "unspent")
    assert (builder.sheet.points.spent, builder.sheet.problems) == (points, ())


def test_play_is_offered_only_once_it_has_started(builder):
    assert texts(builder.get(), "#start-play, #play-link") == ["Start play"]
    builder.post("state/", in_play="true")
    assert texts(builder.get(), "#start-play, #play-link") == ["Play"]
    assert "unspent" not in advice(builder)


def test_overspending_is_put_right_by_lowering_levels(builder):
    builder.post("attributes/dx/level/", value=14)
    builder.post("attributes/st/level/", value=12)
    builder.post(f"skills/{builder.add('skills', 'stealth')}/points/", value=8)
    for _ in range(2):
        answer = builder.post("checklist/trim/")
    assert answer.status_code == 200
    assert (builder.sheet.problems, len(builder.sheet.skills)) == ((), 1)
    assert builder.sheet.points.spent > 90


def test_with_no_level_to_lower_it_says_what_else_to_do(builder):
    builder.post("points/starting/", value=5)
    builder.add("traits", "luck")
    assert "Remove something" in texts(builder.post("checklist/trim/"), ".refusal")[0]


def test_gear_that_costs_too_much_is_offered_for_a_refund(table):
    player = table.player
    table.keep_accounts(money=10)
    dagger, _ = player.add("items", "dagger"), player.add("items", "hunting-bow")
    assert player.sheet.items[dagger].item.price == 20

    def fixes():
        return texts(player.get("checklist/"), ".problem button")

    assert fixes() == ["Remove Hunting Bow", "Remove Dagger"]
    (button, _) = select(player.get("checklist/"), ".problem button")
    player.client.post(button.attributes["hx-post"])
    assert (player.sheet.spendable_money, fixes()) == (-10, ["Remove Dagger"])
    player.post(f"checklist/remove-{dagger}/")
    assert (player.sheet.spendable_money, player.sheet.problems) == (10, ())


def test_a_stale_fix_removes_no_gear_once_it_is_paid_for(table):
    table.keep_accounts(money=100)
    dagger = table.player.add("items", "dagger")
    table.player.post(f"checklist/remove-{dagger}/")
    assert dagger in table.player.sheet.items


def test_a_weapon_that_is_too_heavy_is_warned_of(builder):
    builder.post("attributes/st/level/", value=8)
    import_supplement(
        builder.client,
        library_file(
            gear("Maul", weapons=[weapon({"base": "2d"}, strength="12", defaults=[{"type": "dx"}])])
        ),
    )
    builder.add("items", Entry.objects.filter(name_en="maul").latest("pk").key)
    assert texts(builder.get("checklist/"), "[id^=advice-too_heavy] span") == [
        "Maul is too heavy for your ST: you attack with it at -4."
    ]
    follow(builder, "too_heavy")
    assert builder.sheet.attributes["st"].value == 12
    assert "too_heavy" not in advice(builder)
