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
    assert texts(page, "#by-price .outliers li") == ["Gilded Far less damage for it 3.5 · $9000"]
    assert len(select(page, "#by-weight circle")) == 10
    assert "Gilded: 0.2, $9000" in texts(client.get(url, {"dr": "5"}), "#by-price circle")


def test_a_cannon_does_not_flatten_the_knives(client, user):
    table = "Name,Damage,Price\nKnife,1d4,10\nSword,2d8,100\nCannon,60d6,9000"
    client.post(client.post("/import/", {"pasted": table})["Location"] + "finish/")
    page = client.get(f"{user.supplements.get().get_absolute_url()}balance/")
    assert texts(page, "#by-price text[text-anchor=end]") == ["0", "3", "10", "30", "100", "300"]
