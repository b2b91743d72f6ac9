import pytest

from charsheet.supplements.models import Entry
from tests.factories import CharacterFactory
from tests.pages import select, shown, texts


def test_weapons_are_compared_for_a_wielder_and_a_target(builder):
    builder.post("attributes/dx/level/", value="17")
    query = {"compare": Entry.objects.get(key="long-spear").pk, "wielder": builder.record.pk}
    # Untrained at DX−5, with 1d8: 160 throws of 216 hit, for 4.5 each.
    assert texts(builder.client.get("/armory/", query), "#trials td") == [
        "12",
        "1d8",
        "0",
        "74.1%",
        "3.3",
    ]
    against_a_wolf = builder.client.get("/armory/", query | {"target": "medieval-wolf"})
    assert float(shown(against_a_wolf, ".verdict")) < 3.3


def test_somebody_elses_character_is_no_wielder(builder):
    query = {"compare": Entry.objects.get(key="long-spear").pk, "wielder": CharacterFactory().pk}
    assert not select(builder.client.get("/armory/", query), "#trials")


def test_the_balance_page_names_the_beaten_and_the_outliers(client, user):
    usual = [f"Blade {n},1d6+{n},{100 + 30 * n},1" for n in range(9)]
    table = ["Name,Damage,Price,Weight (kg)", *usual, "Gilded,1d6,9000,1"]
    preview = client.post("/import/", {"pasted": "\n".join(table)})["Location"]
    client.post(preview + "finish/")
    url = f"{user.supplements.get().get_absolute_url()}balance/"
    page = client.get(url)
    assert texts(page, "#beaten li > span") == ["Gilded loses to Blade 8"]
    assert texts(page, "#by-price .outliers li") == ["Gilded Far less damage for it 3.5 · $9,000"]
    assert len(select(page, "#by-weight circle")) == 10
    assert "Gilded: 0.2, $9,000" in texts(client.get(url, {"dr": "5"}), "#by-price circle")


def test_a_cannon_does_not_flatten_the_knives(client, user):
    table = "Name,Damage,Price\nKnife,1d4,10\nSword,2d8,100\nCannon,60d6,9000"
    client.post(client.post("/import/", {"pasted": table})["Location"] + "finish/")
    page = client.get(f"{user.supplements.get().get_absolute_url()}balance/")
    assert texts(page, "#by-price text[text-anchor=end]") == ["0", "3", "10", "30", "100", "300"]


def balance_page(client, user, *rows, **query):
    table = "\n".join(["Name,Damage,Price", *rows])
    client.post(client.post("/import/", {"pasted": table})["Location"] + "finish/")
    return client.get(f"{user.supplements.get().get_absolute_url()}balance/", query)


USUAL = [
    "1d4,20",
    "1d4,5",
    "1d6,40",
    "1d6,60",
    "1d6,200",
    "1d8,50",
    "1d8,500",
    "1d10,600",
    "2d6,900",
]


@pytest.mark.parametrize(("others", "odd", "dr"), [(6, "3d12,1", 0), (9, "2d10,8", 6)])
def test_a_bargain_stands_out_among_few_weapons_or_few_that_get_through(
    client, user, others, odd, dr
):
    rows = [f"Sword {n},{figures}" for n, figures in enumerate(USUAL[:others])]
    page = balance_page(client, user, *rows, f"Bargain,{odd}", dr=dr)
    assert texts(page, "#by-price .outliers a") == ["Bargain"]
    assert "bundled weapons" in shown(page, "#by-price .by-reference")


def test_the_balance_page_labels_its_axes_tells_namesakes_apart_and_says_what_it_skips(
    client, user
):
    page = balance_page(client, user, "Sword,1d6,100", "Sword,1d8,100", "Gift,1d8,0", dr=2)
    assert texts(page, "#by-price .axis") == ["↑ Mean damage against DR 2", "Price →"]
    assert texts(page, "#by-price .dot-name") == [
        "Sword (1d6): 1.7 · $100",
        "Sword (1d8): 2.6 · $100",
    ]
    assert shown(page, "#by-price .unjudged").endswith(": Gift.")


def test_the_armory_takes_any_dr_or_an_armor(builder):
    query = {"compare": Entry.objects.get(key="long-spear").pk}
    armor = Entry.objects.filter(shelf="armor", protection=4, data__icontains="torso").first()

    def verdict(**more):
        return shown(builder.client.get("/armory/", query | more), ".verdict")

    # 1d8 gets 1 through DR 7 once in eight, and 1 to 4 through DR 4 half the time.
    assert verdict(dr=7) == verdict(dr=7, armor=armor.pk) == "0.13"
    assert verdict(armor=armor.pk) == "1.3 DR 4"
    builder.post("attributes/dx/level/", value="17")
    assert verdict(armor=armor.pk, wielder=builder.record.pk) == "0.93"
    assert "not a number" in shown(builder.client.get("/armory/", {"dr": "x"}), ".refusal")
