"""The Best buys dialog."""

from charsheet.play.models import LogEntry
from charsheet.supplements.models import Entry
from tests.pages import HTMX, select, shown, texts
from tests.play.test_rolls import roll

DEXTEROUS = ("stealth", "climbing", "brawling", "knife", "acrobatics", "bow")


def offers(builder, among="#affordable"):
    return texts(builder.get("best-buys/"), f"{among} b")


def url_of(builder, button):
    return select(builder.get("best-buys/"), button)[0].attributes["formaction"]


def press(builder, button):
    return builder.client.post(url_of(builder, button), headers=HTMX)


def learn(builder, *ids, points=4):
    keys = [builder.add("skills", id) for id in ids]
    for key in keys:
        builder.post(f"skills/{key}/points/", value=points)
    return keys


def test_it_is_reached_from_the_points_and_from_the_checklist(builder):
    for path in ("points/", "checklist/"):
        assert select(builder.get(path), f"a[href='{builder.url}best-buys/']")
    assert "Add a skill first" in shown(builder.get("best-buys/"), "#weighed-by")


def test_buying_from_a_stale_list_buys_once_and_says_so(builder):
    (key,) = learn(builder, "stealth", points=1)
    url = url_of(builder, f"#buy-{key}")
    assert offers(builder)[0] == "Stealth 9 → 10"
    assert texts(builder.client.post(url, headers=HTMX), "#affordable b")[0] == "Stealth 10 → 11"
    assert "has changed" in shown(builder.client.post(url, headers=HTMX), ".refusal")
    assert builder.sheet.skills[key].row.points == 2


def test_buying_without_javascript_comes_back_to_the_list(builder):
    learn(builder, "stealth")
    page = builder.client.post(url_of(builder, "#buy-dx"), follow=True)
    assert "DX 11 → 12" in texts(page, "#affordable b")


def test_what_cannot_be_paid_for_can_be_wished_for(builder):
    (key,) = learn(builder, "stealth")
    builder.post("points/starting/", value=5)
    assert not select(builder.get("best-buys/"), "#affordable")
    assert shown(press(builder, f"#wish-for-{key}"), f"#offer-{key} .tag") == "Wished for"
    assert builder.sheet.character.wishes[key].target == 8


def test_an_attribute_is_compared_with_its_skills_and_swapped_for_them(builder):
    learn(builder, *DEXTEROUS, points=8)
    page = builder.get("best-buys/")
    assert "It costs 20, and raising these 6 skills costs 24." in shown(page, "#offer-dx")
    assert texts(page, "#savings button")[0] == "Save 4 points"
    levels = [line.level.value for line in builder.sheet.skills.values()]
    press(builder, "#savings button")
    assert [line.level.value for line in builder.sheet.skills.values()] == levels
    assert builder.sheet.points.spent == 44


def test_only_its_own_open_rolls_weigh(table):
    player, other = table.player, table.seat("Otto")
    stealth, brawling = learn(player, "stealth", "brawling")
    (others,) = learn(other, "stealth")
    assert offers(player)[0].startswith("Stealth")
    for builder, key in ((player, brawling), (other, others), (other, others), (player, stealth)):
        roll(builder, f"skills/{key}")
    LogEntry.objects.filter(pk=LogEntry.objects.latest("pk").pk).update(secret=True)
    assert offers(player)[0].startswith("Brawling")
    assert "by its last roll." in shown(player.get("best-buys/"), "#weighed-by")


def test_its_rolls_outlast_a_new_name_and_are_not_a_namesakes(table):
    player, namesake = table.player, table.seat("Bruna")
    for builder, times in ((player, 2), (namesake, 3)):
        (key,) = learn(builder, "stealth")
        for _ in range(times):
            roll(builder, f"skills/{key}")
    assert "last 2 rolls" in shown(player.get("best-buys/"), "#weighed-by")
    player.post("name/", name="Brunhild")
    assert player.sheet.character.profile.name == "Brunhild"
    assert "last 2 rolls" in shown(player.get("best-buys/"), "#weighed-by")


def test_a_roll_that_was_logged_with_only_a_name_still_weighs(table):
    (key,) = learn(table.player, "stealth")
    roll(table.player, f"skills/{key}")
    entry = LogEntry.objects.latest("pk")
    del entry.events[0]["character"]
    entry.save()
    assert "by its last roll." in shown(table.player.get("best-buys/"), "#weighed-by")


def test_in_play_nothing_is_swapped_even_from_a_page_that_was_left_open(table):
    learn(table.player, *DEXTEROUS[:5], points=12)
    learn(table.player, DEXTEROUS[5], points=8)
    url = url_of(table.player, "#savings button")
    table.approve()
    approved = table.player.sheet.character
    assert not select(table.player.get("best-buys/"), "#savings")
    assert select(table.player.client.post(url, headers=HTMX), ".refusal")
    assert table.player.sheet.character == approved


def test_a_new_talent_is_bought_in_play_unless_it_is_banned(table):
    other = table.seat("Otto")
    for builder in (table.player, other):
        learn(builder, "lockpicking", "pickpocket", "traps")
    table.approve()
    assert offers(table.player)[0] == "Light Fingers 1 (new)"
    press(table.player, "#affordable button")
    assert offers(table.player)[0] == "Light Fingers 1 → 2"
    table.gm.post(table.url + "bans/", {"ban": Entry.objects.get(key="light-fingers").pk})
    assert not any("Light Fingers" in each for each in offers(other))
