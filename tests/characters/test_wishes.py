import pytest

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
    assert texts(builder.post("attributes/st/step/", steps="-1"), "#wished") == []


def test_a_wish_for_something_new_follows_it_onto_the_sheet(builder):
    for section, name in (("skills", "stealth"), ("skills", "knife"), ("traits", "curious")):
        builder.post(f"pick/{section}/{Entry.objects.get(kind=section, key=name).pk}/?wish=1")
    builder.post(f"wishes/{list(builder.sheet.character.wishes)[1]}/raise/")
    builder.add("skills", "stealth")
    knife = builder.add("skills", "knife")
    builder.add("traits", "curious")
    assert list(builder.sheet.character.wishes) == [knife]
    assert builder.post("wishes/all/").status_code == 200
    assert builder.sheet.skills[knife].row.points == 2


@pytest.mark.parametrize(
    "wishes",
    [
        {"s": {"section": "skills"}},
        {"st": {"section": "attributes"}},
        {"st": {"section": "attributes", "target": "0.5"}},
        {"s": {"section": "traits", "target": 5}},
    ],
)
def test_a_wish_that_makes_no_sense_breaks_no_page(builder, wishes):
    key = builder.add("skills", "stealth")
    builder.record.wishes = {key if name == "s" else name: wish for name, wish in wishes.items()}
    builder.record.revision += 1
    builder.record.save()
    assert builder.get().status_code == 200
    assert builder.post("wishes/all/").status_code == 200
