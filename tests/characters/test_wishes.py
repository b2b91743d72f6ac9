from charsheet.supplements.models import Entry
from tests.pages import shown, texts


def test_wishes_cost_nothing_until_they_are_affordable_and_bought(builder):
    key = builder.add("skills", "architecture")
    builder.post(f"skills/{key}/level/", value="13")
    builder.post("points/starting/", value="20")
    builder.post("state/", in_play="true")
    builder.post(f"skills/{key}/wish/")
    builder.post(f"wishes/{key}/raise/")
    page = builder.post("attributes/st/wish/")
    assert (shown(page, "#wished"), shown(page, "#unspent")) == ("[18]", "8")
    assert texts(page, "#wishes .next") == [
        "Affordable now",
        "2 points short · 10 short with those above",
    ]

    assert shown(builder.post("wishes/all/"), ".refusal") == "Needs 18 points, 8 left."
    page = builder.post(f"wishes/{key}/buy/")
    assert (shown(page, f"#level-{key}"), shown(page, "#wished")) == ("15", "[10]")


def test_wishing_for_something_new_and_to_be_rid_of_something(builder):
    builder.post(f"traits/{builder.add('traits', 'curious')}/rid/")
    page = builder.post(f"pick/skills/{Entry.objects.get(key='stealth').pk}/?wish=1")
    assert (shown(page, "#wished"), builder.sheet.skills) == ("[6]", {})
    builder.post("wishes/all/")
    sheet = builder.sheet
    assert (len(sheet.skills), sheet.traits, sheet.character.wishes) == (1, {}, {})


def test_a_wish_that_was_bought_by_hand_is_gone(builder):
    builder.post("attributes/st/wish/")
    assert texts(builder.post("attributes/st/step/", steps="1"), "#wished") == []
